import type { z } from "zod";
import { unique, uniqueBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { passesControl } from "../../index/graph/edge-types.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { MAX_WALK_NODES, otherEnd, type Reached, walk } from "../../index/graph/walk.js";
import { compileFilter, type Filter, filterShape, hasConditions, unknownValueWarnings } from "./filter.js";
import { hitOf, walkedEdgeOf } from "./hits.js";
import { requireNode } from "./lookup.js";
import type { Paths } from "./paths.js";
import { withMembers } from "./relations.js";
import { type Hit, type Page, pageOf, type WalkedEdge } from "./results.js";
import { type Evidence, type Paging, pagingShape, type Tool, type Zod } from "./tool.js";

const DEFAULT_DEPTH = 2;
const DEFAULT_LIMIT = 50;
export const PATH_DEPTH = 12;
const MOST_PATHS = 3;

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
  /** The node to find paths to. */
  to?: string;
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
  /** With `to`: the shortest paths, each as its edges from the start. `results` are then the nodes on them. */
  paths?: WalkedEdge[][];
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
    "Walks the graph from a node, nearest first; depth 1 gives its neighbours. " +
    "Each result has the edge that leads to it, " +
    "cited and marked asserted or inferred. Filters choose what is shown, not what is walked through.",
  input: (z) =>
    z.strictObject({
      ...edgeShape(z),
      depth: z.int().min(1).optional().describe(`How many edges away; ${DEFAULT_DEPTH} by default.`),
      rank_by: z.string().optional().describe("Within each hop, put the nodes that best match this text first."),
      to: z
        .string()
        .optional()
        .describe(
          `Give the shortest paths to this node, by calls if any lead there; depth is then ${PATH_DEPTH} by default.`,
        ),
      ...filterShape(z),
    }),
  async run(ontology, input): Promise<TraverseResult> {
    const { graph } = ontology;
    const { depth = DEFAULT_DEPTH, limit = DEFAULT_LIMIT, offset = 0 } = input;
    const start = requireNode(graph, input.id);
    if (input.to !== undefined) return traverseTo(graph, start, requireNode(graph, input.to), input);
    const follows = edgeTest(input);
    const passes = hasConditions(input) ? compileFilter(ontology, input) : () => true;
    const ranking = input.rank_by ? await ontology.searcher.rank(input.rank_by, { mode: "lexical" }) : undefined;
    const scoreOf = ({ node, hop }: Reached): number => ranking?.score(node) ?? 1 / (1 + hop);

    const walked = walk(graph, [start], { depth, follow: (edge, from) => follows(edge, from.node) });
    const shown = walked.reached.filter(({ node, hop }) => hop > 0 && passes(node));
    shown.sort((a, b) => a.hop - b.hop || scoreOf(b) - scoreOf(a));
    const frontier = walked.frontier().length;
    return {
      start: hitOf(graph, start, 1),
      ...pageOf(shown, offset, limit, (reached) => rowOf(graph, reached, scoreOf(reached))),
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

function rowOf(graph: Graph, { node, hop, via }: Reached, score: number): WalkRow {
  const direction = via?.target === node.index ? "out" : "in";
  return { ...hitOf(graph, node, score), hop, via: walkedEdgeOf(graph, via as Edge), direction };
}

/** Any two nodes are joined somehow, so unless the edges are chosen, the ways in which code runs are tried first. */
async function traverseTo(
  graph: Graph,
  start: GraphNode,
  end: GraphNode,
  input: TraverseInput,
): Promise<TraverseResult> {
  const { depth = PATH_DEPTH, limit = DEFAULT_LIMIT, offset = 0 } = input;
  if (start === end) throw new InputError("The path would start and end at the same node. Give two.");
  const { pathsBetween } = await import("./paths.js");
  const follows = edgeTest(input);
  const search = (starts: GraphNode[], ends: GraphNode[], test: typeof follows): Paths =>
    pathsBetween(graph, starts, ends, { depth, most: MOST_PATHS, follows: test });
  const takesAnyEdge = !input.direction && !input.edges?.length;
  const ends = withMembers(graph, [end]);
  const starts = [...withMembers(graph, [start])].filter((node) => !ends.has(node));
  const calls =
    takesAnyEdge && starts.length
      ? search(starts, [...ends], (edge, from) => follows(edge, from) && passesControl(edge, from))
      : undefined;
  const { paths, isComplete } = calls?.paths.length ? calls : search([start], [end], follows);
  const steps = uniqueBy(paths.flat(), ({ node }) => node);
  const warnings: string[] = [];
  if (!paths.length) {
    warnings.push(isComplete ? "No path joins the two." : `No path of up to ${depth} edges joins the two.`);
  } else if (takesAnyEdge && !calls?.paths.length && start.location && end.location) {
    warnings.push(
      `No chain of calls leads from ${start.title} to ${end.title}. These paths take edges of any type, either way.`,
    );
  }
  return {
    start: hitOf(graph, start, 1),
    ...pageOf(steps, offset, limit, (step) => rowOf(graph, step, 1 / (1 + step.hop))),
    depth,
    frontier: 0,
    traversal_complete: isComplete,
    paths: paths.map((path) => path.map(({ via }) => walkedEdgeOf(graph, via as Edge))),
    warnings,
  };
}
