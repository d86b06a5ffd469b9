import { clip } from "../../../base/wording.js";
import type { Edge, GraphNode } from "../../../index/graph/model.js";
import type { Candidate } from "../candidate.js";
import type { Ranker } from "../ranker.js";

/** A next step that comes from what has been read. Following it gives supports to candidates. */
export interface Lead {
  /** Present when it is a new query, which opens an iteration. */
  query?: string;
  why: string;
  follow(): Followed;
}

export interface Followed {
  read: GraphNode[];
  walked: Edge[];
  found: GraphNode[];
}

/** What a link is worth when its source has so many. */
export const linkShare = (count: number): number => 1 / Math.sqrt(Math.max(1, count));

export const quote = (text: string): string => `“${clip(text.trim(), 70)}”`;

/** A node that a lead starts from. */
export interface Source {
  node: GraphNode;
  /** From 0 to 1: its match with the question, against the best of any node, squared. */
  weight: number;
}

/** The nodes that match best in the candidates which pass, at most `each` from one candidate. */
export function bestMatches(
  ranker: Ranker,
  passes: (candidate: Candidate) => boolean,
  count: number,
  each: number,
): Source[] {
  const { graph, whole, byRelated } = ranker.query;
  const [most, mostRelated] = [whole.scores.max() || 1, byRelated.scores.max() || 1];
  const match = (node: number): number =>
    (whole.scores.get(node) / most + byRelated.scores.get(node) / mostRelated) / 2;
  return ranker.candidates
    .all()
    .flatMap((candidate) => (passes(candidate) ? candidate.matches.slice(0, each) : []))
    .sort((a, b) => match(b) - match(a) || a - b)
    .slice(0, count)
    .map((node) => ({ node: graph.node(node), weight: match(node) ** 2 }));
}
