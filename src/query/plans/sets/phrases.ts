// Every meaning that each run of a question's words may have, and the likeliest ways to choose among them.
import { at, unique } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { isCapitalised } from "../../../base/text/words.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../evidence.js";
import { type NodeType, nodeTypesOf, typeBySuffix } from "./node-types.js";
import { nodesNamed, pathNamed, type Referent, resolveName } from "./referents.js";
import { httpMethodsOf, type Value, valuesOf } from "./values.js";
import {
  BOUNDS_AFTER,
  BOUNDS_BEFORE,
  type Bound,
  isNeutral,
  NUMBERS,
  OPERATORS,
  type Operator,
  RANKS,
  type RelationWord,
  relationWords,
} from "./vocabulary.js";
import { lookUp, type Word } from "./words.js";

export interface Count {
  min?: number;
  max?: number;
}

export type Meaning =
  | { is: "type"; type: NodeType }
  /** A `plain` name is an ordinary word too, and is a name only where the sentence needs one. */
  | { is: "name"; referent: Referent; plain: boolean }
  | { is: "value"; options: Value[] }
  | ({ is: "relation" } & RelationWord)
  | { is: "count"; count: Count }
  | { is: "pattern"; glob: string; ofName: boolean }
  | { is: Operator }
  /** `filler` says nothing of the members; what `unknown` says, no other meaning explains. */
  | { is: "filler" | "unknown" };

export type Phrase = Meaning & { words: Word[]; start: number; weight: number };

const MAX_PHRASE_WORDS = 8;
const KEPT_CHOICES = 48;
/** What a word is worth under each meaning. A name written as code is a name before it is anything else. */
const WEIGHTS = {
  code: 3,
  usual: 1,
  weak: 0.8,
  plainName: 0.7,
  lastPlainName: 1.1,
  topic: 0.4,
  filler: 0.3,
  longer: 0.05,
};

const HTTP_METHOD = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;
const FOLDER = /^(?:folder|directory|dir|package|module)$/;
const SELECTS = /^(?:which|what|list|all|every|many|any)$/;
const PATTERNS: [RegExp, glob: string][] = [
  [/^(?:(?:start|begin)\w* with|prefix(?:ed)?(?: with| by)?) (\S+)$/i, "$1*"],
  [/^(?:end(?:s|ing)? (?:with|in)|suffix(?:ed)?(?: with)?) (\S+)$/i, "*$1"],
  [/^(?:contain|includ)\w* (?:the word )?(\S+)$|^(\S+) in (?:its|their|the) (?:name|url|path|route)s?$/i, "*$1$2*"],
  [/^(?:named|matching) (\S+)$|^(\*\w+\*?|[\w-]+\*)$/i, "$1$2"],
];

const keyOf = (words: readonly Word[]): string => words.map(({ key }) => key).join("");
const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

/** The ways to give each word one meaning, the likeliest first. */
export function phrasings(ontology: Ontology, words: Word[]): Phrase[][] {
  const runs = words.flatMap(({ clause }, start) =>
    words.slice(start, start + MAX_PHRASE_WORDS).flatMap((last, i) => {
      return last.clause === clause ? { start, words: words.slice(start, start + i + 1) } : [];
    }),
  );
  const phrasesBy = (meanings: (run: Word[], start: number) => [Meaning, number][]): Phrase[] =>
    runs.flatMap((run) => meanings(run.words, run.start).map(([meaning, weight]) => ({ ...meaning, ...run, weight })));
  const english = phrasesBy((run, start) => vocabularyIn(ontology, run, words.slice(0, start)));
  const names = phrasesBy((run, start) => namesIn(ontology, run, start, words, english));
  const isOpen = (i: number): boolean =>
    !isFunctionWord(at(words, i).text) &&
    ![...english, ...names.filter((name) => name.is === "name" && !name.plain && name.referent.kind !== "text")].some(
      (phrase) => covers(phrase, i),
    );
  // Values are learnt by reading every member of a type, which is only worth it for a word that is still open.
  const types = words.some((_, i) => isOpen(i)) ? typesToAsk(ontology, words, english) : [];
  const values = phrasesBy((run) => valuesIn(ontology, run, types));
  const topics = phrasesBy((run, start) =>
    run.length === 1 && mayBeTopic(words, start, english) ? [[{ is: "unknown" }, WEIGHTS.topic]] : [],
  );
  return choices(words, [...names, ...english, ...values, ...topics]);
}

/** A word that seldom says anything may still name a subject: "the status API", "routes for categories". */
function mayBeTopic(words: Word[], i: number, english: Phrase[]): boolean {
  const { lower, key, clause } = at(words, i);
  if (STOP_WORDS.has(lower) || !(isFunctionWord(lower) || isNeutral(key)) || words[i - 1]?.clause !== clause)
    return false;
  const isGrouped = english.some(
    (phrase) => phrase.is === "type" && phrase.start === i + 1 && phrase.type.family !== "any",
  );
  return (
    !/^(?:every|only|many|list|number)$/.test(lower) &&
    (isGrouped || /^(?:for|of|on|about|managing)$/.test(words[i - 1]?.lower ?? ""))
  );
}

const covers = ({ start, words }: Phrase, i: number): boolean => start <= i && i < start + words.length;

function choices(words: Word[], phrases: Phrase[]): Phrase[][] {
  const upTo: { phrases: Phrase[]; score: number }[][] = [[{ phrases: [], score: 0 }], ...words.map(() => [])];
  const best = (end: number): (typeof upTo)[number] =>
    at(upTo, end)
      .sort((a, b) => b.score - a.score)
      .slice(0, KEPT_CHOICES);
  words.forEach((word, start) => {
    const here = phrases.filter((phrase) => phrase.start === start);
    const isFiller = !word.isCode && (isFunctionWord(word.text) || isNeutral(word.key));
    const itself: Phrase = {
      is: isFiller ? "filler" : "unknown",
      words: [word],
      start,
      weight: isFiller ? WEIGHTS.filler : 0,
    };
    // To pass over a negation would turn the answer into its opposite.
    const options = here.some(({ is }) => is === "not") && isFiller ? here : [...here, itself];
    for (const before of best(start)) {
      for (const phrase of options) {
        const { length } = phrase.words;
        const score = before.score + phrase.weight * length + WEIGHTS.longer * (length - 1);
        at(upTo, start + length).push({ phrases: [...before.phrases, phrase], score });
      }
    }
  });
  return best(words.length).map(({ phrases }) => phrases);
}

function vocabularyIn(ontology: Ontology, run: Word[], before: Word[]): [Meaning, number][] {
  const { byWord, endpoints } = nodeTypesOf(ontology);
  const said = textOf(run).toLowerCase();
  const found: Meaning[] = [];
  const [pattern, glob] = PATTERNS.find(([pattern]) => pattern.test(said)) ?? [];
  if (pattern && glob)
    found.push({ is: "pattern", glob: textOf(run).replace(pattern, glob), ofName: / names?$|^named/.test(said) });
  const types = [...lookUp(byWord, run)];
  if (!run.some(({ isCode }) => isCode)) {
    const isSelected = run.length === 1 && SELECTS.test(before.findLast(({ lower }) => lower !== "the")?.lower ?? "");
    const suffixed = !types.length && isSelected && !isFunctionWord(said) && typeBySuffix(ontology.graph, keyOf(run));
    if (suffixed) types.push(suffixed);
    for (const word of lookUp(relationWords(), run))
      if (!word.spelling || word.spelling === said || (word.spelling.endsWith("s") && said.endsWith("s")))
        found.push({ is: "relation", ...word });
    const operator = OPERATORS.get(said);
    const count = countIn(run);
    if (operator) found.push({ is: operator });
    if (count) found.push({ is: "count", count });
  }
  // "get" and "post" are verbs too, unless they are shouted or stand before a noun.
  const methods =
    endpoints && (said !== "get" || textOf(run) === "GET" || before.length) ? httpMethodsOf(keyOf(run), endpoints) : [];
  const patternWeight = run.some(({ isCode }) => isCode) ? WEIGHTS.code * (2 / 3) : WEIGHTS.usual;
  return [
    ...types.map((type): [Meaning, number] => [{ is: "type", type }, type.weak ? WEIGHTS.weak : WEIGHTS.usual]),
    ...found.map((meaning): [Meaning, number] => [meaning, meaning.is === "pattern" ? patternWeight : WEIGHTS.usual]),
    ...methods.map((value): [Meaning, number] => [{ is: "value", options: [value] }, WEIGHTS.usual]),
  ];
}

/** A bound and what it bounds: "more than 10", "medium or above". */
function bounded(run: Word[]): { bound: Bound; word: Word } | undefined {
  const words = run.filter(({ lower }) => !/^(?:sev|prio)/.test(lower));
  const [first, last] = [words[0], words.at(-1)];
  const before = BOUNDS_BEFORE.get(textOf(words.slice(0, -1)).toLowerCase());
  const after = BOUNDS_AFTER.get(textOf(words.slice(1)).toLowerCase());
  if (!first || !last) return undefined;
  return before
    ? { bound: before, word: last }
    : after || run.length === 1
      ? { bound: after ?? "=", word: first }
      : undefined;
}

function rangeOf(bound: Bound, n: number): Count {
  return { ">": { min: n + 1 }, ">=": { min: n }, "<": { max: n - 1 }, "<=": { max: n }, "=": { min: n, max: n } }[
    bound
  ];
}

function countIn(run: Word[]): Count | undefined {
  if (/^(?:multiple|several)$/i.test(textOf(run))) return { min: 2 };
  const { bound, word } = bounded(run) ?? {};
  const said = word?.lower.replace(/^(?:single|once)$/, "one").replace("twice", "two") ?? "";
  const n = /^\d{1,4}$/.test(said) ? Number(said) : NUMBERS.indexOf(said);
  return bound && n >= 0 ? rangeOf(bound, n) : undefined;
}

/** The types that the question has words for. A rank or a property's name alone asks of every record. */
function typesToAsk(ontology: Ontology, words: Word[], english: Phrase[]): NodeType[] {
  const said = unique(
    english.flatMap((phrase) => (phrase.is === "type" && phrase.type.family !== "any" ? phrase.type : [])),
  );
  const offersValue = words.some(({ lower }) =>
    /^(?:status|priority|severity|category|low|medium|high|critical)$/.test(lower),
  );
  const labels = [...ontology.graph.labels().keys()].filter((label) => !/^(?:CodeNode|Test|Doc)$/.test(label));
  return offersValue && labels.length ? [...said, recordsOf(ontology, labels)] : said;
}

const recordTypes = new WeakMap<Ontology, NodeType>();
function recordsOf(ontology: Ontology, labels: string[]): NodeType {
  const type = recordTypes.get(ontology) ?? { filter: { labels }, family: "any" };
  recordTypes.set(ontology, type);
  return type;
}

function valuesIn(ontology: Ontology, run: Word[], types: NodeType[]): [Meaning, number][] {
  const { bound = "=", word } = bounded(run) ?? {};
  const rank = RANKS.indexOf(word?.text.toUpperCase() ?? "");
  const { min = 0, max = RANKS.length } = rangeOf(bound, rank);
  const options = types
    .flatMap((type) => lookUp(valuesOf(ontology, type), word && rank >= 0 ? [word] : run))
    .map((value) => (rank < 0 ? value : { ...value, values: RANKS.slice(min, max + 1) }));
  if (!options.length || run.every(({ text }) => isFunctionWord(text))) return [];
  return [[{ is: "value", options }, run.some(({ isCode }) => isCode) ? WEIGHTS.code : WEIGHTS.usual]];
}

function namesIn(
  ontology: Ontology,
  run: Word[],
  start: number,
  words: Word[],
  english: Phrase[],
): [Meaning, number][] {
  const { graph } = ontology;
  const [first, second] = run as [Word, Word?];
  const named = (referent: Referent | undefined, weight: number): [Meaning, number][] =>
    referent ? [[{ is: "name", referent, plain: weight !== WEIGHTS.code }, weight]] : [];
  if (run.length === 2 && HTTP_METHOD.test(first.text) && second?.text.startsWith("/"))
    return named(resolveName(ontology, second.text, first.text.toUpperCase()), WEIGHTS.code);
  if (run.length === 2 && second && (FOLDER.test(second.lower) || FOLDER.test(first.lower))) {
    const { text } = FOLDER.test(first.lower) ? second : first;
    const file = isFunctionWord(text) ? undefined : nodesNamed(graph, text);
    return named(
      isFunctionWord(text) ? undefined : (pathNamed(graph, text) ?? (file?.kind === "file" ? file : undefined)),
      WEIGHTS.code,
    );
  }
  if (second)
    return run.some(({ isCode }) => isCode)
      ? []
      : named(nodesNamed(graph, textOf(run)), WEIGHTS.plainName).filter(
          ([m]) => m.is === "name" && m.referent.kind === "record",
        );

  const isEnglish = english.some((phrase) => covers(phrase, start));
  const isShouted = /^[A-Z][A-Z\d]{2,}$/.test(first.text) && !isEnglish && !isNeutral(first.key);
  // A route that is not served with its method is not that route with another.
  if (first.text.startsWith("/") && HTTP_METHOD.test(words[start - 1]?.text ?? "")) return [];
  if (first.isCode || first.text.includes("/")) return named(resolveName(ontology, first.text), WEIGHTS.code);
  // A plain word is a name only as a whole noun phrase, and near a word that wants one.
  const [before, after] = [words[start - 1], words[start + 1]].map((word) =>
    word?.clause === first.clause ? word : undefined,
  );
  const isKnown = (word: Word | undefined, i: number): boolean =>
    !word ||
    word.isCode ||
    isFunctionWord(word.text) ||
    isNeutral(word.key) ||
    word.isEveryday ||
    english.some((phrase) => covers(phrase, i));
  const isWanted = english.some((phrase) => /^(?:type|relation)$/.test(phrase.is) && !covers(phrase, start));
  if (!isWanted || !isKnown(before, start - 1) || !isKnown(after, start + 1)) return [];
  const referent = isShouted
    ? resolveName(ontology, first.text)
    : (nodesNamed(graph, first.text) ?? pathNamed(graph, first.text));
  const isMarked = isCapitalised(first.text) && start > 0 && !isEnglish;
  const weight =
    isMarked || (!after && !isFunctionWord(first.text))
      ? WEIGHTS.lastPlainName
      : isFunctionWord(first.text)
        ? WEIGHTS.filler / 2
        : WEIGHTS.plainName;
  return named(
    referent ?? (isEnglish || isFunctionWord(first.text) ? undefined : { kind: "text", name: first.text, nodes: [] }),
    weight,
  );
}
