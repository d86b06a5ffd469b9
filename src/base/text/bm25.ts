// The two factors of BM25, with its usual k1 and b.
const SATURATION = 1.2;
export const LENGTH_NORMALISATION = 0.75;

export function inverseFrequency(total: number, matching: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

/** BM25 without its idf: 1 for one use in a text of average length. */
export function saturated(count: number, relativeLength: number): number {
  const half = SATURATION * (1 - LENGTH_NORMALISATION + LENGTH_NORMALISATION * relativeLength);
  return (count * (SATURATION + 1)) / (count + half);
}
