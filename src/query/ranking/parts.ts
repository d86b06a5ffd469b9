// Which part of a file answers: its functions, types and sections are ranked among themselves.
import { at, dot, perObject, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate } from "./candidate.js";
import { FIXED_PART_FEATURES, PART_FEATURES, SUPPORT_PART_FEATURES } from "./features/parts.js";
import { type Scored, scalesOf, scored, valuesOf } from "./model.js";
import type { Query } from "./query.js";

/** How many of a file's best matches are ranked: when several may be shown, and when only one is. */
export const PARTS_CONSIDERED = { several: 30, one: 10 };

const fixedValuesOf = perObject((_: Query) => new Map<GraphNode, number[]>());

/** The file itself, its best matches, and whatever in it a lead or the question points at. */
export function partsToRank(query: Query, file: Candidate, matches: number): GraphNode[] {
  const pointedAt = [
    ...file.supports.flatMap(({ part }) => part ?? []),
    ...query.mentions().flatMap(({ nodes }) => nodes),
    ...query.pasted().frames,
  ].filter(({ location }) => location?.path === file.sourcePath);
  const matching = file.matches.slice(0, matches).map((index) => query.graph.node(index));
  return unique([...matching, ...pointedAt, ...file.included, file.node]);
}

export function rankParts(
  query: Query,
  file: Candidate,
  parts: GraphNode[],
  weights: Float64Array,
): Scored<GraphNode>[] {
  const known = fixedValuesOf(query);
  const rows = parts.map((node) => {
    const fixed = known.get(node) ?? valuesOf(FIXED_PART_FEATURES, { node, file }, query);
    known.set(node, fixed);
    return fixed.concat(valuesOf(SUPPORT_PART_FEATURES, { node, file }, query));
  });
  const scales = scalesOf(PART_FEATURES, rows);
  const scaled = rows.map((row) => row.map((value, i) => value / at(scales, i)));
  const scores = scaled.map((values) => dot(weights, values));
  return scored(parts, scaled, scores, (node) => node);
}
