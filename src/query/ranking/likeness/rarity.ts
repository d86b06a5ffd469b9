// How much a term says, on a scale that does not depend on the size of the corpus.
import { remembering } from "../../../base/collections.js";
import type { TextIndex } from "../../../index/search/text-index.js";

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
