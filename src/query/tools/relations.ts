// How one node may stand to another, by the name that a filter gives it: `out:calls`, `linked_to`, `same_file`.
import { append } from "../../base/collections.js";
import { EDGE_TYPES, edgeTypeOf } from "../../index/graph/edge-types.js";
import { type Edge, type Graph, type GraphNode, indicesOf, nodesAt } from "../../index/graph/model.js";
import { otherEnd, otherIndex } from "../../index/graph/walk.js";
import { requireNode } from "./lookup.js";

interface Relation {
  hops: number;
  types?: string[];
  follows: (edge: Edge, from: Pick<GraphNode, "index">) => boolean;
  describe: (others: string) => string;
  /** Whether the other node stands for its parts too: to call a class is to call its methods. */
  toParts?: (other: GraphNode) => boolean;
  /** It holds of a node when it holds of one of its parts. */
  byParts?: boolean;
}

/** Each related node, with the edges that lead to it. */
export type Related = Map<GraphNode, Edge[]>;

const asserted = (edge: Edge): boolean => !edge.inferred;
const UNDIRECTED: Record<string, Relation> = {
  linked_to: { hops: 1, follows: asserted, describe: (ids) => `an asserted edge joins it to ${ids}` },
  connected_to: { hops: 1, follows: () => true, describe: (ids) => `an edge or a mention joins it to ${ids}` },
  near: { hops: 2, follows: asserted, describe: (ids) => `it is within two asserted edges of ${ids}` },
  same_file: { hops: 0, follows: () => false, describe: (ids) => `it is in the same file as ${ids}` },
};
/** Edges of these types lead to and from the members of a class or file, rather than the whole. */
const MEMBER_EDGE_TYPES = ["CALLS", "USES", "COVERS", "READS"];

export const isCallable = ({ kind = "" }: GraphNode): boolean => /^(?:function|method|constructor)$/.test(kind);

/**
 * `out:calls` holds for a node that calls the other, and `in:calls|imports` for one that the other calls or imports.
 * `part:out:calls` also holds for the class and the file that contain such a node, and `all:out:calls` for one that
 * gets there by any number of calls.
 */
function relationOf(key: string): Relation | undefined {
  if (Object.hasOwn(UNDIRECTED, key)) return UNDIRECTED[key];
  const [, all, part, direction, names] = /^(all:)?(part:)?(in|out):(.+)$/.exec(key) ?? [];
  if (!names) return undefined;
  const types = names.toUpperCase().split("|");
  const phrase = `${types.map((type) => edgeTypeOf(type).phrase).join(" or ")}${all ? ", directly or not," : ""}`;
  const it = part ? "it or a part of it" : "it";
  return {
    hops: all ? Infinity : 1,
    types,
    follows: (edge, from) =>
      types.includes(edge.type) && (direction === "out" ? edge.target : edge.source) === from.index,
    describe: (ids) => (direction === "out" ? `${it} ${phrase} ${ids}` : `${ids} ${phrase} ${it}`),
    // A function does what its closures do, but to call a closure is not to call the function.
    toParts: (other) =>
      types.some((type) => MEMBER_EDGE_TYPES.includes(type)) && (direction === "in" || !isCallable(other)),
    byParts: part !== undefined,
  };
}

export function isRelation(key: string): boolean {
  return relationOf(key) !== undefined;
}

/** The nodes that stand in the relation to `other`. */
export function relatedTo(graph: Graph, key: string, other: GraphNode): Related {
  const relation = relationOf(key) as Relation;
  if (!relation.hops) return new Map(graph.inFile(other.location?.path ?? "").map((node) => [node, []]));
  const starts = relation.toParts?.(other) ? alongContainment(graph, other, "source") : new Set([other]);
  const related: Related = new Map();
  // A function that calls itself is its own caller, but what a class's members do among themselves is no use of it.
  const mayRecurse = relation.types !== undefined && isCallable(other);
  let frontier = [...starts];
  for (let hop = 0; hop < relation.hops && frontier.length; hop++) {
    frontier = frontier.flatMap((from) =>
      graph.edges(from).flatMap((edge) => {
        if (!relation.follows(edge, from)) return [];
        const node = otherEnd(graph, edge, from);
        const isInternal = starts.has(node) && !(mayRecurse && hop === 0 && from === other);
        if (isInternal || related.has(node)) return [];
        related.set(node, [...(hop ? (related.get(from) ?? []) : []), edge]);
        return node;
      }),
    );
  }
  for (const [part, path] of relation.byParts ? [...related] : []) {
    for (const whole of alongContainment(graph, part, "target"))
      if (!starts.has(whole) && !related.has(whole)) related.set(whole, path);
  }
  return related;
}

/** Each node that stands in the relation to some of the others, with one path for each of those. */
export function relatedToAny(graph: Graph, key: string, others: readonly GraphNode[]): Map<GraphNode, Edge[][]> {
  const paths = new Map<GraphNode, Edge[][]>();
  for (const other of others) for (const [node, path] of relatedTo(graph, key, other)) append(paths, node, path);
  return paths;
}

/** In file order: every node that this one stands in the relation to, and some others. */
export function mayBeRelated(graph: Graph, key: string, node: GraphNode): GraphNode[] {
  const { hops, follows, toParts, byParts } = relationOf(key) as Relation;
  if (!hops) return graph.inFile(node.location?.path ?? "");
  const starts = [...(byParts ? alongContainment(graph, node, "source") : [node])];
  const reached = new Set<GraphNode>();
  for (let hop = 0, frontier = starts; hop < hops && frontier.length; hop++) {
    frontier = frontier.flatMap((from) =>
      graph.edges(from).flatMap((edge) => {
        const index = otherIndex(edge, from);
        const other = follows(edge, { index }) ? graph.node(index) : undefined;
        if (!other || reached.has(other)) return [];
        reached.add(other);
        return other;
      }),
    );
  }
  const wholes = [...reached].flatMap((other) =>
    [...alongContainment(graph, other, "target")].filter((whole) => whole === other || toParts?.(whole)),
  );
  return nodesAt(graph, indicesOf(wholes));
}

/** The relation as the other node has it. */
export function reversed(key: string): string {
  return key.replace(/(?:part:)?\b(in|out):/, (_, direction) => (direction === "in" ? "out:" : "in:"));
}

/** The node, then all that it contains (as the `source` of those edges) or all that contains it. */
export function alongContainment(graph: Graph, node: GraphNode, end: "source" | "target"): Set<GraphNode> {
  const reached = new Set([node]);
  for (const from of reached) {
    for (const edge of graph.edges(from))
      if (edge.type === "CONTAINS" && edge[end] === from.index) reached.add(otherEnd(graph, edge, from));
  }
  return reached;
}

/** A class or a file calls, and is called, through what it contains. */
export function withMembers(graph: Graph, nodes: readonly GraphNode[]): Set<GraphNode> {
  return new Set(nodes.flatMap((node) => [...alongContainment(graph, node, "source")]));
}

/** The edge types in a condition's key that neither the format nor the named nodes know. */
export function unknownTypesIn(graph: Graph, key: string, ids: readonly string[]): string[] {
  const held = (type: string): boolean =>
    ids.some((id) => graph.hasEdge(requireNode(graph, id), (edge) => edge.type === type));
  return (relationOf(key)?.types ?? []).filter((type) => !Object.hasOwn(EDGE_TYPES, type) && !held(type));
}

export function describeRelation(key: string, ids: string, negated: boolean): string | undefined {
  const said = relationOf(key)?.describe(ids);
  return said && negated ? `not (${said})` : said;
}
