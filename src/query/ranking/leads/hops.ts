// Some questions are answered by a path of several records. This chooses the next to read, and measures what a
// further one would add.
import { sum } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Candidate, Support } from "../candidate.js";
import type { Query } from "../query.js";
import type { Ranker } from "../ranker.js";

/** A question may rest on this many records at once, so each is weighed only against those that rank below them. */
const JOINT_ANSWERS = 4;
/** Below this weight, a record is read only if it is the best. */
const MIN_WEIGHT = 0.2;
/** Added to each link's fill, so that links which add no word are still ordered by their strength. */
const BASE_FILL = 0.01;
/** A record with this much of the question starts a path of its own, unless it adds words to another. */
const STARTING_COVERAGE = 0.5;
/** A long question takes several hops, so one hop need add no more than this many times its best term's value. */
const TERMS_PER_HOP = 2.5;

/** A record that was read. */
export interface Visit {
  candidate: Candidate;
  /** The records by which it was reached, itself last. */
  path: GraphNode[];
  /** How likely it then was to be on the way to the answer. */
  weight: number;
}

/** Marks the best unread record as read, if it is worth reading. */
export function visitNext(ranker: Ranker): Visit | undefined {
  const ranked = ranker.ranked();
  const next = ranked.slice(0, JOINT_ANSWERS + 1).find(({ subject }) => !subject.isCode && !subject.path);
  if (!next) return undefined;
  const rest = sum(ranked.slice(JOINT_ANSWERS).map((other) => (other === next ? 0 : other.probability)));
  const weight = next.probability / (next.probability + rest);
  if (weight < MIN_WEIGHT && next !== ranked[0]) return undefined;
  const candidate = next.subject;
  const worth = ({ strength, fill = 0 }: Support): number => strength * (fill + BASE_FILL);
  const startsPath = ranker.query.coverage(candidate.best) >= STARTING_COVERAGE;
  const [via] = candidate.supports
    .filter((support) => support.from && (support.fill || !startsPath))
    .sort((a, b) => worth(b) - worth(a));
  candidate.path = [...(via?.from?.path ?? []), candidate.node];
  return { candidate, path: candidate.path, weight };
}

/** Gives each node's fill: of the question's value that the path lacks, the share that it has, up to a hop's worth. */
export function fillAfter({ keyTerms }: Query, path: readonly GraphNode[]): (node: number) => number {
  const gaps = keyTerms.map(({ value, uses }) => {
    const held = Math.min(1, Math.max(...path.map(({ index }) => uses.inNode(index))));
    return { uses, value: value * (1 - held) };
  });
  const oneHop = TERMS_PER_HOP * Math.max(...keyTerms.map(({ value }) => value));
  const wanted = Math.min(sum(gaps.map(({ value }) => value)), oneHop) + oneHop / 10;
  return (node) => {
    const added = sum(gaps.map(({ value, uses }) => value * Math.min(1, uses.inNode(node))));
    return Math.min(1, added / wanted) || 0;
  };
}
