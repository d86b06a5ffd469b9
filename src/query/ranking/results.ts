// From ranked candidates to the nodes that are shown: each file by its best part, and then further parts.
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate } from "./candidate.js";
import type { Scored } from "./model.js";
import type { Ranker } from "./ranker.js";

/** Only the best files are shown by more than one part, so that other files are seen too. */
const FILES_WITH_PARTS = 6;
const PARTS_PER_FILE = 6;
const FURTHER_PARTS = 10;
/** A further part is scored against this probability, which it cannot exceed, so it never passes the best part. */
const BEST_PART_SHARE = 0.5;

export interface Result {
  node: GraphNode;
  /** Up to 1, which the best has. */
  score: number;
  /** The candidate that the node is, or is part of. */
  of: Scored<Candidate>;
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
    firsts.push({ node: best.subject, score, of });
    if (firsts.length > FILES_WITH_PARTS) continue;
    for (const { subject, probability } of others.slice(0, PARTS_PER_FILE - 1))
      further.push({ node: subject, score: (score * probability) / BEST_PART_SHARE, of });
  }
  const byScore = (a: Result, b: Result): number => b.score - a.score;
  return [...firsts, ...further.sort(byScore).slice(0, FURTHER_PARTS)].sort(byScore);
}
