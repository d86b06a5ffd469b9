// How much a term says, on a scale that does not depend on the size of the corpus.
import { remembering } from "../../../base/collections.js";
import { termsOfWord } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import type { Boosts } from "../../../index/search/query.js";
import type { TextIndex } from "../../../index/search/text-index.js";

/** In words. A longer draft has enough rare ones to be found by. */
const LONG_DRAFT = 60;
const COMMON_BELOW = 0.3;
/** A title, facts and a text. */
const PASSAGES_PER_NODE = 3;

/** From 0 for a term that every text has to 1 for one that none has. */
export type Rarity = (term: string) => number;

export function rarityAmong(total: number, having: number): number {
  return Math.max(0, 1 - Math.log1p(having) / Math.log(total + 2));
}

const rarities = new WeakMap<TextIndex, Rarity>();

export function rarityIn(index: TextIndex): Rarity {
  const rarity =
    rarities.get(index) ??
    remembering((term) => rarityAmong(PASSAGES_PER_NODE * index.corpus.totals().nodes, index.frequency(term)));
  rarities.set(index, rarity);
  return rarity;
}

/** Boosts that leave a long draft's commonest words out of its search. They take most of its time, and decide little. */
export function withoutCommonWords(rarity: Rarity, text: string): Boosts {
  const words = wordsOf(text);
  if (words.length <= LONG_DRAFT) return {};
  const inTitle = new Set(wordsOf(text.split("\n", 1).join()).slice(0, LONG_DRAFT / 3));
  const isCommon = (word: string): boolean =>
    !inTitle.has(word) && termsOfWord(word).every((term) => rarity(term) < COMMON_BELOW);
  return Object.fromEntries(words.filter(isCommon).map((word) => [word, 0]));
}
