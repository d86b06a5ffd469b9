import { createHash } from "node:crypto";

/** A seeded source of choices: the same seed gives the same sequence on every machine. */
export function seededRandom(seed) {
  let state = createHash("sha256").update(String(seed)).digest().readInt32LE() || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    next,
    between,
    chance: (probability) => next() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    /** Zipf's law: the item at rank r is drawn in proportion to about 1 / (r + flatness). */
    zipf: (items, flatness = 1) => items[Math.floor(flatness * ((items.length / flatness + 1) ** next() - 1))],
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
