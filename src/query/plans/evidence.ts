// How much of a question a reading explains.
import { unique } from "../../base/collections.js";
import { fold, wordsOf } from "../../base/text/words.js";
import { isFunctionWord } from "./plain-english.js";

export interface Accounting {
  evidence: number;
  unaccounted: string[];
}

/** For a reading that explains the words of `phrases`: its share of the words that say something, and the rest. */
export function accountFor(question: string, phrases: readonly string[]): Accounting {
  const explained = new Set(phrases.flatMap(wordsOf).map(fold));
  const content = wordsOf(question).filter((word) => explained.has(fold(word)) || !isFunctionWord(word));
  const rest = content.filter((word) => !explained.has(fold(word)));
  return { evidence: content.length ? 1 - rest.length / content.length : 0, unaccounted: unique(rest) };
}
