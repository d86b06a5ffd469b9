// How much a term says, on a scale that does not depend on the size of the corpus.
import { LRUCache } from "lru-cache";
import type { TextIndex } from "../../search/text-index.js";
import { termsOfWord } from "../../text/terms.js";
import { wordsOf } from "../../text/words.js";

const REMEMBERED_WORDS = 20_000;

/** From 0 for a term that every text has to 1 for one that none has. */
export type Rarity = (term: string) => number;

export function rarityAmong(total: number, having: number): number {
  return 1 - Math.log1p(having) / Math.log(total + 2);
}

const rarities = new WeakMap<TextIndex, Rarity>();

export function rarityIn(index: TextIndex): Rarity {
  const rarity =
    rarities.get(index) ?? remembering((term) => rarityAmong(index.passageCount, index.source.frequency(term)));
  rarities.set(index, rarity);
  return rarity;
}

/** A check reads twenty candidates, and most of their words were in the last twenty. */
export function remembering<Value extends NonNullable<unknown>>(
  compute: (word: string) => Value,
): (word: string) => Value {
  let known: LRUCache<string, Value> | undefined;
  return (word) => {
    known ??= new LRUCache({ max: REMEMBERED_WORDS });
    const held = known.get(word);
    if (held !== undefined) return held;
    const value = compute(word);
    known.set(word, value);
    return value;
  };
}

const termsOfKnownWord = remembering(termsOfWord);

export function termsIn(text: string): string[] {
  const terms: string[] = [];
  for (const word of wordsOf(text)) for (const term of termsOfKnownWord(word)) terms.push(term);
  return terms;
}
