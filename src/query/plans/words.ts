// A question as a row of words, each of which knows its clause.
import { distance } from "fastest-levenshtein";
import { partsOf, stemOf } from "../../base/text/terms.js";
import { fold, isIdentifier, wordsOf } from "../../base/text/words.js";
import type { TextIndex } from "../../index/search/text-index.js";
import { isFunctionWord } from "./evidence.js";
import { isPlainEnglish } from "./plain-english.js";

export interface Word {
  text: string;
  lower: string;
  /** See `phraseKey`. */
  key: string;
  /** English that belongs to no subject. */
  isEveryday: boolean;
  /** A noun that most often says nothing, as in "in the system", and sometimes is a subject. */
  isSlight: boolean;
  /** Neither that nor in the graph, or too long to be mistaken, so it may be a slip. */
  isUnseen: boolean;
  clause: number;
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
  [/\b(is|are|do|does|has|have|was|were|did|ca|wo)n['’]?t\b/gi, "$1 not"],
  [/\b([A-Z]{3,})['’]?s\b(?<=(?:GET|POST|PUT|PATCH|DELETE)['’]?s)/g, "$1 endpoints"],
  [/\b(what|who|where|that|it|there)['’]?s\b/gi, "$1 is"],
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
const WORD = String.raw`(?:[/@*]|(?<!\S)\.)?${ATOM}(?:(?:::|->|\/[:*]?|[.#\\-])${ATOM}){0,24}(?:[./-]?\*{1,2}|\/)?`;
const TOKENS = new RegExp(String.raw`(?<=\w)\(\)|(${WORD})|([,;:()?!.—–→\n]|\s-+>?\s)`, "gu");
/** A shorter word is one slip away from too many others. */
const MIN_SLIPPED = 6;
/** More than anyone types to ask an exact question. */
const MAX_WORDS = 80;
const MAX_UNPASTED_WORDS = 120;
const SLIGHT =
  /^(?:system|app|application|project|source|status|categor(?:y|ies)|kinds?|types?|values?|requests?|names?|times)$/;
export const HTTP_METHOD: RegExp = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;
const OPENS_CLAUSE = /^(?:because|since|so|before|after|if|when|while|although|though)$/;

/** Equal for `TestGap`, "test gaps" and `test-gap`. */
export function phraseKey(phrase: string): string {
  return wordsOf(phrase).flatMap(partsOf).map(singular).join("");
}

const singular = (word: string): string =>
  word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=[^s]\w|\w[^s])(?<!s)s$/, "");

/** What a table has under the words' key or, if one of them may be a slip, under a key that is one slip away. */
export function lookUpWords<Entry>(table: ReadonlyMap<string, Entry[]>, words: readonly Word[]): Entry[] {
  const key = words.map((word) => word.key).join("");
  if (table.has(key) || key.length < MIN_SLIPPED || !words.some(({ isUnseen }) => isUnseen))
    return table.get(key) ?? [];
  const letters = (text: string): string => [...text].sort().join("");
  for (const [known, entries] of table) {
    if (known[0] !== key[0] || Math.abs(known.length - key.length) > 1) continue;
    const slips = distance(known, key);
    // Two letters that have changed places are one slip.
    if (slips === 1 || (slips === 2 && letters(known) === letters(key))) return entries;
  }
  return [];
}

export const joinWords = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

/** A title over more text, or more than anyone would type as a question. */
export function isPasted(text: string): boolean {
  return wordsOf(text).length > MAX_UNPASTED_WORDS || (/\n\s*\S/.test(text) && !text.trimEnd().endsWith("?"));
}

/** None for a pasted text, which is ranking's to read. */
export function wordsIn(index: TextIndex, question: string): Word[] {
  if (isPasted(question) || wordsOf(question).length > MAX_WORDS) return [];
  const spelled = SPELLED_OUT.reduce((text, [sign, words]) => text.replace(sign, words), question);
  const words: Word[] = [];
  let [clause, last, outer] = [0, 0, 0];
  for (const { 1: text, 2: mark, index: start } of spelled.matchAll(TOKENS)) {
    const lower = fold(text ?? "");
    // What stands in brackets interrupts a clause, and does not end it.
    if (mark === "(") outer = clause;
    // After a name, "for" tells what the answer is wanted for.
    if (mark || OPENS_CLAUSE.test(lower) || (lower === "for" && words.at(-1)?.isCode))
      clause = mark === ")" ? outer : ++last;
    if (!text) continue;
    const [before, after] = [spelled[start - 1] ?? "", spelled.slice(start + text.length, start + text.length + 2)];
    const isQuoted = after === "()" || (/[`"'“‘]/.test(before) && /^[`"'”’]/.test(after));
    const isCode = isQuoted || isIdentifier(text) || /[_$*@#\\]|::|->|\w\.\p{L}{2}|^[./]/u.test(text);
    const stem = stemOf(lower);
    const isSlight = !isCode && SLIGHT.test(lower);
    const isUnseen = !isCode && !isFunctionWord(text) && !isPlainEnglish(stem) && (!index.has(stem) || text.length > 9);
    words.push({
      text,
      lower,
      key: phraseKey(text),
      isEveryday: isSlight || isPlainEnglish(stem),
      isSlight,
      isUnseen,
      clause,
      isCode,
    });
  }
  return words;
}
