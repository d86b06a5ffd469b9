// How much of a question a reading explains.
import { unique } from "../../base/collections.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { stemOf } from "../../base/text/terms.js";
import { fold, wordsOf } from "../../base/text/words.js";

export interface Accounting {
  evidence: number;
  unaccounted: string[];
}

/** Words that make a request or are polite, and say nothing of what is wanted. */
const REQUEST_WORDS = new Set(
  `please pls plz thx cheers yo u lemme btw thanks thank hi hey hello ok okay show give gimme tell list find get got
  fetch see know need want like help
  wonder curious quick question exactly actually currently really basically anyone someone kindly codebase repo
  repository
  project`
    .split(/\s+/)
    .map(stemOf),
);

export function isFunctionWord(word: string): boolean {
  const folded = fold(word);
  return STOP_WORDS.has(folded) || REQUEST_WORDS.has(stemOf(folded));
}

/** For a reading that explains the words of `phrases`: its share of the words that say something, and the rest. */
export function accountFor(question: string, phrases: readonly string[]): Accounting {
  const explained = new Set(phrases.flatMap(wordsOf).map(fold));
  const content = wordsOf(question).filter((word) => explained.has(fold(word)) || !isFunctionWord(word));
  const rest = content.filter((word) => !explained.has(fold(word)));
  return { evidence: content.length ? 1 - rest.length / content.length : 0, unaccounted: unique(rest) };
}
