import type { z } from "zod";
import { unique } from "../../base/collections.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { MAX_WALK_NODES, otherEnd, type Reached, walk } from "../../index/graph/walk.js";
import { compileFilter, type Filter, filterShape, hasConditions, unknownValueWarnings } from "./filter.js";
import { hitOf, walkedEdgeOf } from "./hits.js";
import { requireNode } from "./lookup.js";
import { type Hit, type Page, pageOf, type WalkedEdge } from "./results.js";
import { type Evidence, type Paging, pagingShape, type Tool, type Zod } from "./tool.js";

const DEFAULT_DEPTH = 2;
const DEFAULT_LIMIT = 50;

export interface NeighboursInput extends Paging {
  id: string;
  direction?: "in" | "out" | "both";
  edges?: string[];
  /** False leaves out the edges that are inferred from mentions. */
  inferred?: boolean;
}

export interface TraverseInput extends NeighboursInput, Filter {
  depth?: number;
  rank_by?: string;
}

export interface WalkRow extends Hit {
  hop: number;
  /** The edge that leads to it, and whether that points away from the node before it. */
  via: WalkedEdge;
  direction: "in" | "out";
}

export interface NeighboursResult extends Page<WalkRow> {
  start: Hit;
  warnings: string[];
}

export interface TraverseResult extends NeighboursResult {
  depth: number;
  /** How many nodes at the depth limit have edges to nodes beyond it. */
  frontier: number;
  traversal_complete: boolean;
}

function edgeShape(z: Zod): { [Key in keyof Required<NeighboursInput>]: z.ZodType<NeighboursInput[Key]> } {
  return {
    id: z.string().describe("The exact node_id to start from."),
    direction: z
      .enum(["in", "out", "both"])
      .optional()
      .describe('An edge reads "source TYPE target"; both by default.'),
    edges: z.array(z.string()).optional().describe("Only these edge types, such as EXPOSES."),
    inferred: z.boolean().optional().describe("False leaves out edges inferred from one node's text naming another."),
    ...pagingShape(z, DEFAULT_LIMIT),
  };
}

function edgeTest({
  direction = "both",
  edges = [],
  inferred = true,
}: NeighboursInput): (edge: Edge, from: GraphNode) => boolean {
  const types = new Set(edges.map((type) => type.toUpperCase()));
  return (edge, from) =>
    (inferred || !edge.inferred) &&
    (!types.size || types.has(edge.type)) &&
    (direction === "both" || (direction === "out" ? edge.source : edge.target) === from.index);
}

/** Explains an empty result that a mistyped edge type may have caused. */
function absentTypeWarnings(graph: Graph, start: GraphNode, { edges = [] }: NeighboursInput): string[] {
  const held = unique(graph.edges(start).map(({ type }) => type)).sort();
  if (!edges.length || edges.some((type) => held.includes(type.toUpperCase()))) return [];
  return [`${start.id} has no ${edges.join(" or ")} edge. Its edge types are: ${held.join(", ") || "none"}.`];
}

function evidenceOf({ start, results, total, more }: NeighboursResult): Evidence {
  return {
    outcome: more ? `${results.length} of ${total} reached` : `${total} reached`,
    hits: [start, ...results],
    walked: results.map(({ via }) => via),
  };
}

export const neighboursTool: Tool<NeighboursInput, NeighboursResult> = {
  name: "neighbours",
  description: "Every edge of a node, asserted ones first, each with the node at its other end and its citation.",
  input: (z) => z.strictObject(edgeShape(z)),
  run({ graph }, input): NeighboursResult {
    const start = requireNode(graph, input.id);
    const follows = edgeTest(input);
    const toRow = (edge: Edge): WalkRow => ({
      ...hitOf(graph, otherEnd(graph, edge, start), 1),
      hop: 1,
      via: walkedEdgeOf(graph, edge),
      direction: edge.source === start.index ? "out" : "in",
    });
    const edges = graph.edges(start).filter((edge) => follows(edge, start));
    return {
      start: hitOf(graph, start, 1),
      ...pageOf(edges, input.offset ?? 0, input.limit ?? DEFAULT_LIMIT, toRow),
      warnings: absentTypeWarnings(graph, start, input),
    };
  },
  evidence: evidenceOf,
};

export const traverseTool: Tool<TraverseInput, TraverseResult> = {
  name: "traverse",
  description:
    "Walks the graph from a node, nearest first; depth 1 gives its neighbours. Each result has the edge that leads to it, " +
    "cited and marked asserted or inferred. Filters choose what is shown, not what is walked through.",
  input: (z) =>
    z.strictObject({
      ...edgeShape(z),
      depth: z.int().min(1).optional().describe(`How many edges away; ${DEFAULT_DEPTH} by default.`),
      rank_by: z.string().optional().describe("Within each hop, put the nodes that best match this text first."),
      ...filterShape(z),
    }),
  async run(ontology, input): Promise<TraverseResult> {
    const { graph } = ontology;
    const { depth = DEFAULT_DEPTH, limit = DEFAULT_LIMIT, offset = 0 } = input;
    const start = requireNode(graph, input.id);
    const follows = edgeTest(input);
    const passes = hasConditions(input) ? compileFilter(ontology, input) : () => true;
    const ranking = input.rank_by ? await ontology.searcher.rank(input.rank_by, { mode: "lexical" }) : undefined;
    const scoreOf = ({ node, hop }: Reached): number => ranking?.score(node) ?? 1 / (1 + hop);

    const walked = walk(graph, [start], { depth, follow: (edge, from) => follows(edge, from.node) });
    const shown = walked.reached.filter(({ node, hop }) => hop > 0 && passes(node));
    shown.sort((a, b) => a.hop - b.hop || scoreOf(b) - scoreOf(a));
    const toRow = (reached: Reached): WalkRow => {
      const via = reached.via as Edge;
      const direction = via.target === reached.node.index ? "out" : "in";
      const hit = hitOf(graph, reached.node, scoreOf(reached));
      return Object.assign(hit, { hop: reached.hop, via: walkedEdgeOf(graph, via), direction } as const);
    };
    const frontier = walked.frontier().length;
    return {
      start: hitOf(graph, start, 1),
      ...pageOf(shown, offset, limit, toRow),
      depth,
      frontier,
      traversal_complete: !frontier,
      warnings: [
        ...(shown.length ? [] : [...absentTypeWarnings(graph, start, input), ...unknownValueWarnings(graph, input)]),
        ...(walked.cut ? [`The walk stopped after ${MAX_WALK_NODES} nodes. Choose edge types, or a lower depth.`] : []),
      ],
    };
  },
  evidence: evidenceOf,
};
