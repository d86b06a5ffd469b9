// From evidence to a probability.
import type { Comparison } from "./compare.js";

export type Verdict = "duplicate" | "related" | "new";

export const DUPLICATE_FROM = 0.5;
export const RELATED_FROM = 0.15;

export function likeness({ title, text, titleCover, names, clashes }: Comparison): number {
  return -4 + 2 * title + 5 * text + 2 * titleCover + names - clashes.length;
}

export function probability(own: number, rival: number): number {
  return 1 / (1 + Math.exp(-own - 0.5 * Math.min(2, own - rival)));
}

export function verdictOf(score: number): Verdict {
  return score >= DUPLICATE_FROM ? "duplicate" : score >= RELATED_FROM ? "related" : "new";
}

export function isSameDraft(comparison: Comparison): boolean {
  return !comparison.clashes.length && likeness(comparison) > 0.5;
}

/** Worth a language model's time. */
export function isDoubtful(score: number): boolean {
  return score >= RELATED_FROM && score < 0.9;
}

/** Keeps another judge's probability on the same side of the line as its verdict. */
export function scoreWithin(verdict: Verdict, score: number): number {
  return verdict === "duplicate" ? Math.max(score, DUPLICATE_FROM) : Math.min(score, DUPLICATE_FROM - 0.01);
}
