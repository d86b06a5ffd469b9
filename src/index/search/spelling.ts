import { LRUCache } from "lru-cache";
import { perObject } from "../../base/collections.js";
import { stemOf } from "../../base/text/terms.js";
import type { TextIndex } from "./text-index.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** A shorter word is one slip away from too many others. */
const MIN_LENGTH = 5;
/** With a stem shorter than this, one letter for another more often makes a different word than a slip. */
const MIN_LENGTH_TO_REPLACE = 6;
const MAX_LENGTH = 40;

/** The commonest term that the word is one slip away from. People seldom mistype a first letter. */
export function correctionOf(index: TextIndex, word: string): string | undefined {
  if (word.length < MIN_LENGTH || word.length > MAX_LENGTH || !/^[a-z]+$/.test(word)) return undefined;
  return corrections(index).memo(word) || undefined;
}

/** A word has hundreds of slips, and every query of a retrieval repeats the question's words. */
const corrections = perObject(
  (index: TextIndex) => new LRUCache<string, string>({ max: 256, memoMethod: (word) => commonestSlip(index, word) }),
);

function commonestSlip(index: TextIndex, word: string): string {
  let best = "";
  let most = 0;
  for (const term of new Set(slipsOf(word).map(stemOf))) {
    // A slip that stems to much less than the word only removed an ending.
    const frequency = term.length >= Math.min(4, word.length - 1) ? index.frequency(term) : 0;
    if (frequency > most) [best, most] = [term, frequency];
  }
  return best;
}

function slipsOf(word: string): string[] {
  const slips: string[] = [];
  const mayReplace = stemOf(word).length >= MIN_LENGTH_TO_REPLACE;
  for (let i = 1; i < word.length; i++) {
    const [head, tail] = [word.slice(0, i), word.slice(i)];
    if (tail.length > 1) slips.push(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    if (word.length > MIN_LENGTH || head.endsWith(tail.charAt(0))) slips.push(head + tail.slice(1));
    for (const letter of LETTERS) {
      slips.push(head + letter + tail);
      if (mayReplace) slips.push(head + letter + tail.slice(1));
    }
  }
  return slips;
}
