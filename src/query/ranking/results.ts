// From ranked candidates to the nodes that are shown: each file by its best part, and then further parts.
import { at, sum, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate } from "./candidate.js";
import { FEATURES } from "./features/index.js";
import { quote } from "./leads/lead.js";
import type { Scored } from "./model.js";
import type { Ranker } from "./ranker.js";

/** Only the best files are shown by more than one part, so that other files are seen too. */
const FILES_WITH_PARTS = 6;
const PARTS_PER_FILE = 6;
const FURTHER_PARTS = 10;
/** No other part can have more than half of a file's probability, so the best one always comes first. */
const BEST_PART_SHARE = 0.5;
const RIVALS = 10;
/** How far what the rivals have too is discounted as a reason. */
const SHARED = 0.8;
const WORDS_SHOWN = 4;

export interface Result {
  node: GraphNode;
  /** From 0 to 1 for the best. */
  score: number;
  of: Scored<Candidate>;
}

/** One feature's part in a hit's score. */
export interface FeatureShare {
  feature: string;
  value: number;
  weight: number;
  /** Value times weight, as a share of all such products by size. It is negative where the feature counts against. */
  share: number;
}

/** The results from the best `count` candidates or more, best first. `shows` may hold some nodes back. */
export function resultsOf(ranker: Ranker, count: number, shows: (node: GraphNode) => boolean = () => true): Result[] {
  const [firsts, further]: [Result[], Result[]] = [[], []];
  for (const of of ranker.ranked()) {
    if (firsts.length === Math.max(count, FILES_WITH_PARTS)) break;
    const parts = ranker.partsOf(of.subject, firsts.length < FILES_WITH_PARTS ? "several" : "one");
    const [best, ...others] = parts.filter(({ subject }) => shows(subject));
    if (!best) continue;
    const score = of.probability / (firsts[0]?.of.probability ?? of.probability);
    if (firsts.push({ node: best.subject, score, of }) > FILES_WITH_PARTS) continue;
    for (const { subject, probability } of others.slice(0, PARTS_PER_FILE - 1))
      further.push({ node: subject, score: (score * probability) / BEST_PART_SHARE, of });
  }
  const byScore = (a: Result, b: Result): number => b.score - a.score;
  return [...firsts, ...further.sort(byScore).slice(0, FURTHER_PARTS)].sort(byScore);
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
    gains.set(said, (gains.get(said) ?? 0) + at(weights, i) * (at(values, i) - SHARED * usual));
  });
  const largest = [...gains].sort((a, b) => b[1] - a[1]);
  return largest.filter(([, gain], i) => i === 0 || (i === 1 && gain > at(largest, 0)[1] / 3)).map(([said]) => said);
}

/** The question's words that a node has, the weightiest first, as a phrase. */
export function wordsHeld({ query }: Ranker, { index }: GraphNode): string {
  const held = query.keyTerms.filter(({ uses }) => uses.inNode(index)).sort((a, b) => b.value - a.value);
  return unique(held.map(({ word }) => quote(word)))
    .slice(0, WORDS_SHOWN)
    .join(", ");
}
