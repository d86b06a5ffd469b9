// Why a candidate ranks where it does: in numbers for `--explain`, and in words for everyone.
import { at, sum, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate } from "./candidate.js";
import { FEATURES } from "./features/index.js";
import { quote } from "./leads/lead.js";
import type { Scored } from "./model.js";
import type { Ranker } from "./ranker.js";

const RIVALS = 10;
/** A feature that the rivals have too is a poor reason, so this much of their mean value is taken off. */
const RIVALS_DISCOUNT = 0.8;
const WORDS_SHOWN = 4;

/** One feature's part in a hit's score. */
export interface FeatureShare {
  feature: string;
  value: number;
  weight: number;
  /** Value times weight, as a share of all such products by size. It is negative where the feature counts against. */
  share: number;
}

/** The largest first. */
export function explanationOf(ranker: Ranker, { values }: Scored<Candidate>): FeatureShare[] {
  const weights = ranker.weights();
  const total = sum(values.map((value, i) => Math.abs(value * at(weights, i)))) || 1;
  const rounded = (number: number): number => Math.round(number * 1000) / 1000;
  return FEATURES.map(({ name }, i) => ({
    feature: name,
    value: rounded(at(values, i)),
    weight: rounded(at(weights, i)),
    share: rounded((at(values, i) * at(weights, i)) / total),
  }))
    .filter(({ share }) => share !== 0)
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
}

/** In words, what most sets a candidate above its rivals: at most two things. */
export function reasonsOf(ranker: Ranker, { subject, values }: Scored<Candidate>): string[] {
  const weights = ranker.weights();
  const rivals = ranker
    .ranked()
    .slice(0, RIVALS)
    .filter((other) => other.subject !== subject);
  const gains = new Map<string, number>();
  FEATURES.forEach(({ reason, channel }, i) => {
    if (!(at(values, i) > 0 && at(weights, i) > 0)) return;
    const supports = subject.supports.filter((support) => support.channel === channel);
    const [support] = supports.sort((a, b) => b.strength - a.strength);
    const said = support ? `it ${support.how}` : reason;
    // What has none of the question's words is here only because something led to it.
    if (!said || (!support && !subject.matches.length && subject.supports.length)) return;
    const usual = sum(rivals.map((other) => at(other.values, i))) / (rivals.length || 1);
    gains.set(said, (gains.get(said) ?? 0) + at(weights, i) * (at(values, i) - RIVALS_DISCOUNT * usual));
  });
  const [first, second] = [...gains].map(([said, gain]) => ({ said, gain })).sort((a, b) => b.gain - a.gain);
  if (!first) return [];
  return second && second.gain > first.gain / 3 ? [first.said, second.said] : [first.said];
}

/** The question's words that a node has, the most valuable first, as a phrase. */
export function wordsHeld({ query }: Ranker, { index }: GraphNode): string {
  const held = query.keyTerms.filter(({ uses }) => uses.inNode(index)).sort((a, b) => b.value - a.value);
  return unique(held.map(({ word }) => quote(word)))
    .slice(0, WORDS_SHOWN)
    .join(", ");
}
