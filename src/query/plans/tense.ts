// The grammar of a question: which word asks, and whether its verb is in the past.
import { at } from "../../base/collections.js";
import { isFunctionWord } from "./plain-english.js";
import type { Word } from "./words.js";

export type WordClass = (word?: Word) => boolean;

/** A name that is written as code is in no class. */
export function wordClass(words: string): WordClass {
  const members = new Set(words.split(/\s+/));
  return (word) => word !== undefined && !word.isCode && members.has(word.lower);
}

export interface Question {
  /** "Why", "which" and the like. A question of yes or no has none. */
  asker?: string;
  /** The words after that one. */
  rest: Word[];
  isPast: boolean;
}

const isAsker = wordClass("why when who whom what whatever which how where");
const isPresent = wordClass("is are am do does can ca cannot will wo should must may gets");
const isPast = wordClass("was were did had");
const isPerfect = wordClass("has have");
const isAuxiliary: WordClass = (word) => isPresent(word) || isPast(word) || isPerfect(word);
const isIrregular = wordClass(`been became began broke brought built came chose drove gave grew left lost made
  took went wrote rewrote threw undid led put`);
const isDeterminer = wordClass("a an the of for our my its their to");
const isSubordinator = wordClass("that which who where when if whether because after before while until once");
const isConjunction = wordClass("and but so");
/** What may stand in front of the word that asks, besides function words: "any idea why". */
const isKnowing = wordClass(
  "know knows remember remembers recall recalls idea tell wonder wondering curious find figure understand explain",
);

export const isPastForm: WordClass = (word) =>
  isIrregular(word) || (word !== undefined && !word.isCode && /^[a-z]{2,}[^e]ed$|^used$/.test(word.lower));
export const opensRequest: WordClass = (word) =>
  word !== undefined &&
  (isFunctionWord(word.lower) || isKnowing(word) || /^(?:anybody|somebody|since)$/.test(word.lower));
/** As in "what stops", where the word is a verb in the present. */
export const endsInS: WordClass = (word) =>
  word !== undefined && !word.isCode && /[^su]s$/.test(word.lower) && !isFunctionWord(word.lower);

/** The parts between punctuation marks, split again where "and" opens another question. */
export function partsOfQuestion(words: readonly Word[]): Word[][] {
  const parts: Word[][] = [];
  for (const [i, word] of words.entries()) {
    if (word.followsMark || (isConjunction(word) && isAsker(words[i + 1]))) parts.push([]);
    parts.at(-1)?.push(word);
  }
  return parts;
}

/** Nothing for a part that asks nothing, such as "when I saved it". */
export function questionIn(part: Word[]): Question | undefined {
  const start = part.findIndex((word) => isAsker(word) || !opensRequest(word));
  const [lead, word] = [part.slice(0, Math.max(start, 0)), part[start]];
  const isEmbedded = lead.some(isKnowing);
  if (!word || !isAsker(word)) {
    const rest = isConjunction(part[0]) ? part.slice(1) : part;
    return isAuxiliary(rest[0]) ? { rest, isPast: isInThePast(rest) } : undefined;
  }
  const rest = part.slice(start + 1);
  const verb = /^(?:exactly|and)$/.test(rest[0]?.lower ?? "") ? rest[1] : rest[0];
  if (word.lower === "when" && verb && !isAuxiliary(verb) && !isEmbedded) return undefined;
  // "When cached pages expire" opens with an adjective, and "who cached them" with a verb.
  const opensWithVerb = /^wh(?:o|at)/.test(word.lower) || !isPastForm(rest[0]);
  return { asker: word.lower.replace(/ever$/, ""), rest, isPast: isInThePast(opensWithVerb ? rest : rest.slice(1)) };
}

/** By the main clause: its first auxiliary, or else its first verb. */
function isInThePast(words: Word[]): boolean {
  const end = words.findIndex(isSubordinator);
  const main = end < 0 ? words : words.slice(0, end);
  // After "the" or "of", a past form is an adjective.
  const isPastVerb = (word: Word, i: number): boolean => isPastForm(word) && !isDeterminer(main[i - 1]);
  const auxiliary = main.findIndex(isAuxiliary);
  if (auxiliary >= 0)
    return isPast(main[auxiliary]) || (isPerfect(main[auxiliary]) && main.slice(auxiliary).some(isPastVerb));
  const verb = main.findIndex((word, i) => isPastVerb(word, i) || (endsInS(word) && !isDeterminer(main[i - 1])));
  return verb >= 0 && isPastForm(at(main, verb));
}
