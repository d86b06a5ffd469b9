// The meanings that a run of words may have as English, or as a property's value.
import { at } from "../../../base/collections.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../plain-english.js";
import { joinWords, lookUpWords, type Word } from "../words.js";
import { type Count, countIn, ranksIn } from "./counts.js";
import { type NodeType, nodeTypesOf, typeBySuffix } from "./node-types.js";
import type { Referent } from "./referents.js";
import { httpMethodsOf, propertyValuesOf, type Value } from "./values.js";
import { isFiller, OPERATORS, type Operator, type RelationWord, relationWords } from "./vocabulary.js";

export type WordMeaning = { weight: number } & (
  | { is: "type"; type: NodeType }
  /** A `plain` name is an ordinary word too, and is a name only where the sentence needs one. */
  | { is: "name"; referent: Referent; plain: boolean }
  | { is: "value"; options: Value[] }
  | ({ is: "relation" } & RelationWord)
  | { is: "count"; count: Count }
  | { is: "pattern"; glob: string; ofName: boolean }
  | { is: Operator }
  /** `filler` says nothing of the members; what `unknown` says, no other meaning explains. */
  | { is: "filler" | "unknown" }
);

export type Phrase = WordMeaning & WordRun;

export interface WordRun {
  start: number;
  words: Word[];
}

/** What a word is worth under each meaning. A name written as code is a name before it is anything else. */
export const MEANING_WEIGHTS = {
  code: 3,
  likelyName: 1.1,
  usual: 1,
  weak: 0.8,
  plainName: 0.7,
  filler: 0.3,
  /** For each further word of a phrase, so that it goes before its words one by one. */
  longer: 0.05,
} as const;

const SELECTS = /^(?:list|all|every|many|any)$/;
const FOLLOWS_NOUN = /^(?:do|does|are|have|has|exist|in|of|with|without|that|which|we)$/;
const PATTERNS: [RegExp, glob: string][] = [
  [/^(?:(?:start|begin)\w* with|prefix(?:ed)?(?: with| by)?) (\S+)$/i, "$1*"],
  [/^(?:end(?:s|ing)? (?:with|in)|suffix(?:ed)?(?: with)?) (\S+)$/i, "*$1"],
  [/^(?:contain(?:s|ing)?|includ(?:es?|ing)) (?:the word )?(\S+)$/i, "*$1*"],
  [/^(\S+) (?:\w+where )?in (?:its|their|the) (?:name|url|path|route)s?$/i, "*$1*"],
  [/^(?:named|matching) (\S+)$|^(\*\w+\*?|[\w-]+\*)$/i, "$1$2"],
];

/** Types, relations, operators, counts, patterns and HTTP methods. */
export function englishIn(ontology: Ontology, { start, words: run }: WordRun, words: Word[]): WordMeaning[] {
  const { byWord, endpoints } = nodeTypesOf(ontology);
  const [text, weight] = [joinWords(run), MEANING_WEIGHTS.usual];
  const said = text.toLowerCase();
  const hasCode = run.some(({ isCode }) => isCode);
  // In "who calls", the word is a verb.
  const types = words[start - 1]?.lower === "who" ? [] : [...lookUpWords(byWord, run)];
  const found: WordMeaning[] = [];
  for (const [pattern, glob] of PATTERNS.filter(([pattern]) => pattern.test(said))) {
    const ofName = / names?$|^named/.test(said) || /^names?$/.test(words[start - 1]?.lower ?? "");
    found.push({
      is: "pattern",
      glob: text.replace(pattern, glob),
      ofName,
      weight: hasCode ? MEANING_WEIGHTS.code - 1 : weight,
    });
  }
  if (!hasCode) {
    if (run.length === 1 && !types.length && !isFunctionWord(said) && isAskedNoun(words, start))
      types.push(...typeBySuffix(ontology, said));
    for (const word of lookUpWords(relationWords(), run))
      if (!word.isPlural || /s\b/.test(said) || /^(?:every|each|any)$/.test(words[start - 1]?.lower ?? ""))
        found.push({ is: "relation", ...word, weight });
    const [operator, count] = [OPERATORS.get(said), countIn(run)];
    if (operator) found.push({ is: operator, weight });
    if (count) found.push({ is: "count", count, weight });
  }
  // In front of a name, "call" is a verb, and no word for an endpoint.
  const next = words[start + run.length];
  const hasObject = next?.isCode && next.clause === run[0]?.clause && found.some(({ is }) => is === "relation");
  // A question that opens with "get" asks for something.
  const methods = endpoints && (start > 0 || text === "GET" || said !== "get") ? httpMethodsOf(run, endpoints) : [];
  return [
    ...types
      .filter(({ weak }) => !(weak && hasObject))
      .map(
        (type): WordMeaning => ({
          is: "type",
          type,
          weight: hasCode && run.length > 1 ? MEANING_WEIGHTS.code : type.weak ? MEANING_WEIGHTS.weak : weight,
        }),
      ),
    ...found,
    ...methods.map((value): WordMeaning => ({ is: "value", options: [value], weight })),
  ];
}

const opensRequest = ({ lower, key }: Word): boolean => isFunctionWord(lower) || isFiller(key);

/** True for "which gates" and "what gates are there", and false for "what opens the gate". */
function isAskedNoun(words: Word[], i: number): boolean {
  const { lower, clause } = at(words, i);
  const earlier = words.slice(0, i).filter((word) => word.clause === clause && word.lower !== "the");
  const previous = earlier.at(-1)?.lower ?? "";
  const { lower: next = "", key = "" } = words[i + 1] ?? {};
  const isMany = previous === "every" || lower.endsWith("s");
  // One of them is a set only if a name or a superlative picks it.
  const picks = (word: Word): boolean =>
    word.clause === clause && (word.isCode || /^(?:most|fewest)$/.test(word.lower));
  if (!isMany && !words.some(picks)) return false;
  if (previous !== "what" && i > 0)
    return previous === "which" || (SELECTS.test(previous) && earlier.every(opensRequest));
  return FOLLOWS_NOUN.test(next) || (relationWords().has(key) && isMany !== next.endsWith("s"));
}

export function valuesIn(ontology: Ontology, { words: run }: WordRun, types: NodeType[]): WordMeaning[] {
  const ranks = ranksIn(run);
  const options = types
    .flatMap((type) => lookUpWords(propertyValuesOf(ontology, type), ranks ? [ranks.word] : run))
    .map((value) => (ranks ? { ...value, values: ranks.values } : value));
  if (!options.length || run.every(({ text }) => isFunctionWord(text))) return [];
  return [
    { is: "value", options, weight: run.some(({ isCode }) => isCode) ? MEANING_WEIGHTS.code : MEANING_WEIGHTS.usual },
  ];
}
