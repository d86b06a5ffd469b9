// How much a term says, on a scale that does not depend on the size of the corpus.
import { perObject, remembering } from "../../../base/collections.js";
import type { TextIndex } from "../../../index/search/text-index.js";

/** A title, facts and a text. */
const PASSAGES_PER_NODE = 3;

/** From 0 for a term that every text has to 1 for one that none has. */
export type Rarity = (term: string) => number;

export function rarityAmong(total: number, having: number): number {
  return Math.max(0, 1 - Math.log1p(having) / Math.log(total + 2));
}

export const rarityIn = perObject(
  (index: TextIndex): Rarity =>
    remembering((term) => rarityAmong(PASSAGES_PER_NODE * index.corpus.totals().nodes, index.frequency(term))),
);
