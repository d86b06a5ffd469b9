// A question as a row of words, each of which knows its clause.
import { distance } from "fastest-levenshtein";
import { partsOf, stemOf } from "../../base/text/terms.js";
import { fold, isIdentifier, wordsOf } from "../../base/text/words.js";
import type { Graph } from "../../index/graph/model.js";
import type { Ontology } from "../tools/ontology.js";
import { isFunctionWord, isPlainEnglish } from "./plain-english.js";

export interface Word {
  text: string;
  lower: string;
  /** See `phraseKey`. */
  key: string;
  /** English that belongs to no subject. */
  isEveryday: boolean;
  /** A noun that most often says nothing, as in "in the system", and sometimes is a subject. */
  isGeneric: boolean;
  /** Neither common English nor in the graph, or so long that one wrong letter cannot make it another word. */
  mayBeTypo: boolean;
  clause: number;
  /** It is the first word, or follows a mark such as a comma or a full stop. */
  followsMark: boolean;
  /** Written as code is: `camelCase`, `a.b`, `/path`, `call()`, or in quotes. */
  isCode: boolean;
}

/** What a pasted URL has in front of its route. */
export const URL_HOST: RegExp = /(?:https?:\/\/[\w.-]{1,100}(?::\d+)?|\b[\w.-]{1,100}:\d{2,5})(?=\/\w)/g;
/** Signs and contractions, as the words that they stand for. */
const SPELLED_OUT: [RegExp, string][] = [
  [URL_HOST, ""],
  [/^\s*(?:[A-Z]+ )?\/\S*\*\s*$/g, "endpoints $&"],
  [/(?<=\/[\w-]{1,60})\?\S+/g, ""],
  [/\b(is|are|do|does|has|have|had|was|were|did|ca|wo)n['’]?t\b/gi, "$1 not"],
  [/\b([A-Z]{3,})['’]?s\b(?<=(?:GET|POST|PUT|PATCH|DELETE)['’]?s)/g, "$1 endpoints"],
  [/\b(what|who|where|how|that|it|there)['’]?s\b/gi, "$1 is"],
  [/\b(why|when|how|where)['’]d\b/gi, "$1 did"],
  [/\b(non|un)-(?=\w)/gi, "not "],
  [/\b(low|medium|high|critical)-(?=sev|prio)/gi, "$1 "],
  [/\b(never|not)-(?=\w)/gi, "$1 "],
  [/\b(?:wich|whcih|whihc|whic|whch)\b/gi, "which"],
  [/\b(?:wat|wht|waht|whta)\b/gi, "what"],
  [/\bw\/o\b/g, "without"],
  [/\bw\/(?= )/g, "with"],
  [/ [+&] /g, " and "],
  [/(?<![\w/.-])([A-Z]{3,}|who|what)[/|](?=(?:[A-Z]{3,}[/|]?)+(?![\w/.])|what\b)/g, "$1 or "],
  [/(?<= or [A-Z]{3,8})[/|](?=[A-Z]{3})/g, " or "],
  [/\b(\d+|LOW|MEDIUM|HIGH)\+/gi, "at least $1"],
  [/(?:>=|≥) ?/g, " at least "],
  [/(?:<=|≤) ?/g, " at most "],
  [/(?<![-=])> ?(?=\d)/g, " more than "],
  [/< ?(?=\d)/g, " less than "],
  [/!=/g, " not "],
  [/(?<=\w)\([\w\s,.]{0,60}\)/g, "()"],
];
const ATOM = String.raw`(?:[\p{L}\p{N}\p{M}_$]{1,120}|\{[^\s{}]{1,60}\}|<[\w:]{1,60}>|\[[\w.]{1,60}\])`;
const WORD = String.raw`(?:[/@*]|(?<!\S)\.)?${ATOM}(?:(?:::?|->|\/[:*]?|[.#\\-])${ATOM}){0,24}(?:[./-]?\*{1,2}|\/)?`;
const TOKENS = new RegExp(String.raw`(?<=\w)\(\)|(${WORD})|([,;:()?!.—–→\n]|\s-+>?\s)`, "gu");
/** A shorter word is one typo away from too many others, and the tables have few longer phrases. */
const CORRECTED = { minLetters: 6, maxWords: 3 };
/** More than anyone types to ask an exact question. */
const MAX_WORDS = 80;
const MAX_UNPASTED_WORDS = 120;
const GENERIC =
  /^(?:system|app|application|project|source|status|categor(?:y|ies)|kinds?|types?|values?|requests?|names?|times)$/;
export const HTTP_METHOD: RegExp = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;
export const OPENS_CLAUSE: RegExp =
  /^(?:because|since|so|before|after|if|unless|when|while|until|during|(?:al)?though)$/;

/** Equal for `TestGap`, "test gaps" and `test-gap`. */
export function phraseKey(phrase: string): string {
  // The tables are keyed at every start, and most of their phrases need no splitting by case.
  const parts = /^[a-z ]+$/.test(phrase) ? phrase.split(" ") : wordsOf(phrase).flatMap(partsOf);
  return parts.map(singular).join("");
}

const singular = (word: string): string =>
  word.endsWith("s") ? word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=\w[^s])s$/, "") : word;

/** What a table has under the words' key or, if one of them may be a typo, under a key that is one typo away. */
export function lookUpWords<Entry>(table: ReadonlyMap<string, Entry[]>, words: readonly Word[]): Entry[] {
  const key = words.map((word) => word.key).join("");
  const isCorrected = key.length >= CORRECTED.minLetters && words.length <= CORRECTED.maxWords;
  if (table.has(key) || !isCorrected || !words.some(({ mayBeTypo }) => mayBeTypo)) return table.get(key) ?? [];
  const letters = (text: string): string => [...text].sort().join("");
  for (const known of table.keys()) {
    if (known[0] !== key[0] || Math.abs(known.length - key.length) > 1) continue;
    const edits = distance(known, key);
    // Two letters that have changed places are one typo.
    if (edits === 1 || (edits === 2 && letters(known) === letters(key))) return table.get(known) ?? [];
  }
  return [];
}

export const joinWords = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

/** A title over more text, or more than anyone would type as a question. */
export function isPasted(text: string): boolean {
  return wordsOf(text).length > MAX_UNPASTED_WORDS || (/\n\s*\S/.test(text) && !text.trimEnd().endsWith("?"));
}

/** A colon is part of a word only in an id, such as `flow:place-order`. In `severity:high` it is punctuation. */
function withColonsSpaced(graph: Graph, text: string): string {
  return text.replace(/(?<![\w.:<{-])[\w.-]+(?::[\w-]+)+(?![\w>}])/g, (joined) => {
    const [prefix = "", name = ""] = joined.split(":");
    const isId = graph.byId(joined) || (/^[a-z_]+$/.test(prefix) && name.includes("-") && !graph.props().has(prefix));
    return isId ? joined : joined.replaceAll(":", ": ");
  });
}

/** None for a pasted text, which is ranking's to read. */
export function wordsIn({ graph, searcher: { index } }: Ontology, question: string): Word[] {
  if (isPasted(question) || wordsOf(question).length > MAX_WORDS) return [];
  const written = SPELLED_OUT.reduce((text, [sign, words]) => text.replace(sign, words), question);
  const spelled = withColonsSpaced(graph, written);
  const words: Word[] = [];
  let [clause, last, outer] = [0, 0, 0];
  let followsMark = true;
  for (const { 1: text, 2: mark, index: start } of spelled.matchAll(TOKENS)) {
    const lower = fold(text ?? "");
    // What stands in brackets interrupts a clause, and does not end it.
    if (mark === "(") outer = clause;
    // After a name, "for" tells what the answer is wanted for.
    if (mark || OPENS_CLAUSE.test(lower) || (lower === "for" && words.at(-1)?.isCode))
      clause = mark === ")" ? outer : ++last;
    if (mark) followsMark = true;
    if (!text) continue;
    const [before, after] = [spelled[start - 1] ?? "", spelled.slice(start + text.length, start + text.length + 2)];
    const isQuoted = after === "()" || (/[`"'“‘]/.test(before) && /^[`"'”’]/.test(after));
    const isCode = isQuoted || isIdentifier(text) || /[_$*@#:\\]|->|\w\.\p{L}{2}|^[./]/u.test(text);
    const stem = stemOf(lower);
    const isGeneric = !isCode && GENERIC.test(lower);
    const isEveryday = isGeneric || isPlainEnglish(stem);
    const mayBeTypo = !isCode && !isFunctionWord(text) && !isEveryday && (text.length > 9 || !index.has(stem));
    words.push({ text, lower, key: phraseKey(text), isEveryday, isGeneric, mayBeTypo, clause, followsMark, isCode });
    followsMark = false;
  }
  return words;
}
