// Text to weighted terms, each with the other ways in which the corpus may have written it.
import { STOP_WORDS } from "../text/stop-words.js";
import { termsOfWord } from "../text/terms.js";
import { wordsOf } from "../text/words.js";
import type { TextIndex } from "./text-index.js";

export interface Variant {
  term: string;
  weight: number;
}

export interface QueryTerm {
  term: string;
  /** The word that it came from, as typed. */
  word: string;
  weight: number;
  variants: Variant[];
}

export type Boosts = Record<string, number>;

export function parseQuery(index: TextIndex, text: string, boosts: Boosts = {}): QueryTerm[] {
  const terms = new Map<string, QueryTerm>();
  for (const word of wordsOf(text)) {
    if (STOP_WORDS.has(word)) continue;
    for (const term of termsOfWord(word)) {
      terms.set(term, {
        term,
        word,
        weight: boosts[word] ?? 1,
        variants: index.has(term) ? [{ term, weight: 1 }] : [],
      });
    }
  }
  return [...terms.values()];
}
