import { clip } from "../../../base/wording.js";
import type { Edge, GraphNode } from "../../../index/graph/model.js";
import { scoreLexically } from "../../../index/search/lexical.js";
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

/** What a link is worth when it is one of so many. */
export const oneOf = (count: number): number => 1 / Math.sqrt(Math.max(1, count));

export const quote = (text: string): string => `“${clip(text.trim(), 70)}”`;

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

/** The nodes that best match a further query, one for each document, with their scores. */
export function searchFor(
  { query, candidates }: Ranker,
  text: string,
  count: number,
  boosts?: Record<string, number>,
): { node: GraphNode; score: number }[] {
  const { scores, documentOf } = scoreLexically(query.index, text, boosts);
  const seen = new Set<number>();
  const found: { node: GraphNode; score: number }[] = [];
  for (const index of scores.top(10 * count)) {
    if (found.length === count) break;
    if (seen.has(documentOf(index))) continue;
    seen.add(documentOf(index));
    const { kind = "product" } = candidates.of(query.graph.node(documentOf(index)));
    if (kind === "product") found.push({ node: query.graph.node(index), score: scores.get(index) });
  }
  return found;
}
