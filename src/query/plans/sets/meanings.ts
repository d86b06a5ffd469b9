// Every meaning that a run of words may have.
import { isCapitalised } from "../../../base/text/words.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../evidence.js";
import { HTTP_METHOD, joinWords, lookUpWords, type Word } from "../words.js";
import { type NodeType, nodeTypesOf, typeBySuffix } from "./node-types.js";
import { nodesNamed, pathNamed, type Referent, resolveName } from "./referents.js";
import type { Value } from "./values.js";
import { httpMethodsOf, propertyValuesOf } from "./values.js";
import type { Operator, RelationWord } from "./vocabulary.js";
import {
  BOUNDS_AFTER,
  BOUNDS_BEFORE,
  type Bound,
  isFiller,
  NUMBERS,
  OPERATORS,
  RANKS,
  relationWords,
} from "./vocabulary.js";

export interface Count {
  min?: number;
  max?: number;
}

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
export const MEANING_WEIGHTS: Record<
  "code" | "likelyName" | "usual" | "weak" | "plainName" | "filler" | "longer",
  number
> = {
  code: 3,
  likelyName: 1.1,
  usual: 1,
  weak: 0.8,
  plainName: 0.7,
  filler: 0.3,
  longer: 0.05,
};

const FOLDER = /^(?:folder|directory|dir|package|module)$/;
const SELECTS = /^(?:which|what|list|all|every|many|any)$/;
const PATTERNS: [RegExp, glob: string][] = [
  [/^(?:(?:start|begin)\w* with|prefix(?:ed)?(?: with| by)?) (\S+)$/i, "$1*"],
  [/^(?:end(?:s|ing)? (?:with|in)|suffix(?:ed)?(?: with)?) (\S+)$/i, "*$1"],
  [
    /^(?:contain|includ)\w* (?:the word )?(\S+)$|^(\S+) (?:\w+where )?in (?:its|their|the) (?:name|url|path|route)s?$/i,
    "*$1$2*",
  ],
  [/^(?:named|matching) (\S+)$|^(\*\w+\*?|[\w-]+\*)$/i, "$1$2"],
];

/** Types, relations, operators, counts, patterns and HTTP methods. */
export function englishIn(ontology: Ontology, { start, words: run }: WordRun, words: Word[]): WordMeaning[] {
  const { byWord, endpoints } = nodeTypesOf(ontology);
  const [text, weight] = [joinWords(run), MEANING_WEIGHTS.usual];
  const said = text.toLowerCase();
  const hasCode = run.some(({ isCode }) => isCode);
  const types = [...lookUpWords(byWord, run)];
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
    const isSelected =
      SELECTS.test(words.slice(0, start).findLast(({ lower }) => lower !== "the")?.lower ?? "") ||
      (start === 0 && /s$/.test(said) && words.length > 2);
    if (isSelected && run.length === 1 && !types.length && !isFunctionWord(said))
      types.push(...typeBySuffix(ontology.graph, said));
    for (const word of lookUpWords(relationWords(), run))
      if (!word.isPlural || /s\b/.test(said) || /^(?:every|each|any)$/.test(words[start - 1]?.lower ?? ""))
        found.push({ is: "relation", ...word, weight });
    const [operator, count] = [OPERATORS.get(said), countIn(run)];
    if (operator) found.push({ is: operator, weight });
    if (count) found.push({ is: "count", count, weight });
  }
  // A question that opens with "get" asks for something.
  const methods = endpoints && (start > 0 || text === "GET" || said !== "get") ? httpMethodsOf(run, endpoints) : [];
  return [
    ...types.map(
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

/** A bound and what it bounds: "more than 10", "medium or above". */
function bounded(run: Word[]): [Bound, Word] | [] {
  const words = run.filter(({ lower }) => !/^(?:sev|prio)/.test(lower));
  const [first, last] = [words[0], words.at(-1)];
  const before = BOUNDS_BEFORE.get(joinWords(words.slice(0, -1)).toLowerCase());
  const after = run.length === 1 ? "=" : BOUNDS_AFTER.get(joinWords(words.slice(1)).toLowerCase());
  return before && last ? [before, last] : after && first ? [after, first] : [];
}

function rangeOf(bound: Bound, n: number): Count {
  return { ">": { min: n + 1 }, ">=": { min: n }, "<": { max: n - 1 }, "<=": { max: n }, "=": { min: n, max: n } }[
    bound
  ];
}

function countIn(run: Word[]): Count | undefined {
  if (/^(?:multiple|several)$/i.test(joinWords(run))) return { min: 2 };
  const [, min, max] = /^between (\d+) and (\d+)$/i.exec(joinWords(run)) ?? [];
  if (max) return { min: Number(min), max: Number(max) };
  const [bound, word] = bounded(run);
  const said = word?.lower.replace(/^(?:single|once)$/, "one").replace("twice", "two") ?? "";
  const n = /^\d{1,4}$/.test(said) ? Number(said) : NUMBERS.indexOf(said);
  return bound && n >= 0 ? rangeOf(bound, n) : undefined;
}

export function valuesIn(ontology: Ontology, { words: run }: WordRun, types: NodeType[]): WordMeaning[] {
  const [bound = "=", word] = bounded(run);
  const rank = RANKS.indexOf(word?.text.toUpperCase() ?? "");
  const { min = 0, max = RANKS.length } = rangeOf(bound, rank);
  const options = types
    .flatMap((type) => lookUpWords(propertyValuesOf(ontology, type), word && rank >= 0 ? [word] : run))
    .map((value) => (rank < 0 ? value : { ...value, values: RANKS.slice(min, max + 1) }));
  if (!options.length || run.every(({ text }) => isFunctionWord(text))) return [];
  return [
    { is: "value", options, weight: run.some(({ isCode }) => isCode) ? MEANING_WEIGHTS.code : MEANING_WEIGHTS.usual },
  ];
}

const named = (referent: Referent | undefined, weight: number): WordMeaning[] =>
  referent ? [{ is: "name", referent, plain: weight !== MEANING_WEIGHTS.code, weight }] : [];

export function nameMeaningsIn(ontology: Ontology, run: WordRun, words: Word[], english: Phrase[]): WordMeaning[] {
  const [first, second] = run.words as [Word, Word?];
  if (second)
    return longNamesIn(
      ontology,
      run.words,
      english.some(({ is, start }) => is === "type" && start === run.start + run.words.length - 1),
    );
  // A route that is not served with its method is not that route with another.
  if (first.text.startsWith("/") && HTTP_METHOD.test(words[run.start - 1]?.text ?? "")) return [];
  if (first.isCode || first.text.includes("/")) return named(resolveName(ontology, first.text), MEANING_WEIGHTS.code);
  return plainNamesIn(ontology, run.start, words, english);
}

/** "GET /orders", "the billing package", a record's title, and "the order controller" for `OrderController`. */
function longNamesIn(ontology: Ontology, run: Word[], endsInType: boolean): WordMeaning[] {
  const { graph } = ontology;
  const [first, second] = run as [Word, Word];
  if (run.length === 2 && HTTP_METHOD.test(first.text) && second.text.startsWith("/"))
    return named(resolveName(ontology, second.text, first.text.toUpperCase()), MEANING_WEIGHTS.code);
  if (isFunctionWord(first.text) || isFunctionWord(run.at(-1)?.text ?? "")) return [];
  if (run.length === 2 && run.some(({ lower }) => FOLDER.test(lower))) {
    const { text } = FOLDER.test(first.lower) ? second : first;
    const referent = pathNamed(graph, text) ?? nodesNamed(graph, text);
    return named(/file|folder/.test(referent?.kind ?? "") ? referent : undefined, MEANING_WEIGHTS.code);
  }
  const record = run.some(({ isCode }) => isCode) ? undefined : nodesNamed(graph, joinWords(run));
  if (record?.kind === "record") return named(record, MEANING_WEIGHTS.plainName);
  const symbol =
    endsInType && !/^(?:apis?|.*s)$/.test(run.at(-1)?.lower ?? "")
      ? nodesNamed(graph, run.map(({ text }) => text).join(""))
      : undefined;
  return named(
    symbol?.kind === "symbol" ? { ...symbol, shown: symbol.nodes[0]?.title } : undefined,
    first.isCode ? MEANING_WEIGHTS.code : MEANING_WEIGHTS.likelyName,
  );
}

/** An ordinary word is a name only as a whole noun phrase, and in a question that has a word which wants one. */
function plainNamesIn(ontology: Ontology, i: number, words: Word[], english: Phrase[]): WordMeaning[] {
  const { text, key, clause } = words[i] as Word;
  const englishAt = (position: number): Phrase[] =>
    english.filter(({ start, words }) => start <= position && position < start + words.length);
  const isKnown = (position: number): boolean => {
    const word = words[position];
    return (
      word?.clause !== clause ||
      word.isCode ||
      word.isEveryday ||
      isFunctionWord(word.text) ||
      isFiller(word.key) ||
      englishAt(position).length > 0
    );
  };
  const isWanted = english.some((phrase) => /type|relation/.test(phrase.is) && !englishAt(i).includes(phrase));
  const isGrammar = isFunctionWord(text) && (words[i - 1]?.clause !== clause || /^(?:and|or)$/.test(text));
  // In "which services read X", the noun is what is asked for, though something may be called so.
  const isAskedFor = words[i - 1]?.lower === "which";
  if (!isWanted || isGrammar || isAskedFor || !isKnown(i - 1) || !isKnown(i + 1)) return [];
  const isEnglish = englishAt(i).length > 0 || isFunctionWord(text) || isFiller(key);
  const found =
    /^[A-Z][A-Z\d]{2,}$/.test(text) && !isEnglish ? resolveName(ontology, text) : nodesNamed(ontology.graph, text);
  const isLikely = words[i + 1]?.clause !== clause || (isCapitalised(text) && i > 0 && !isEnglish);
  const weight =
    isFunctionWord(text) && !isLikely
      ? MEANING_WEIGHTS.filler / 2
      : isLikely
        ? MEANING_WEIGHTS.likelyName
        : MEANING_WEIGHTS.plainName;
  const folder =
    /^(?:in|inside|under|within)$/.test(words[i - 1]?.lower ?? "") && !isFunctionWord(text)
      ? pathNamed(ontology.graph, text)
      : undefined;
  const written: Referent | undefined = isEnglish ? undefined : { kind: "text", name: text, nodes: [] };
  return [...named(folder, weight), ...named(found ?? written, weight)];
}
