// Filter conditions whose values are node ids. They are worked out from those nodes' edges, and not from every candidate's.
import { EDGE_TYPES, edgeTypeOf } from "../../index/graph/edge-types.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { otherEnd, type Reached, walk } from "../../index/graph/walk.js";
import { requireNode } from "./lookup.js";

interface Relation {
  hops: 1 | 2;
  types?: string[];
  follows: (edge: Edge, from: GraphNode) => boolean;
  describe: (ids: string) => string;
  /** The named nodes stand for their parts too: to call a class is to call its methods. */
  toParts?: boolean;
  /** It holds of a node when it holds of one of its parts. */
  byParts?: boolean;
}

const asserted = (edge: Edge): boolean => !edge.inferred;
const UNDIRECTED: Record<string, Relation> = {
  linked_to: { hops: 1, follows: asserted, describe: (ids) => `an asserted edge joins it to ${ids}` },
  connected_to: { hops: 1, follows: () => true, describe: (ids) => `an edge or a mention joins it to ${ids}` },
  near: { hops: 2, follows: asserted, describe: (ids) => `it is within two asserted edges of ${ids}` },
};

/**
 * `out:calls` holds for a node that calls one of the ids, and `in:calls|imports` for one that they call or import.
 * `part:out:calls` also holds for the class and the file that contain such a node.
 */
function relationOf(key: string): Relation | undefined {
  if (Object.hasOwn(UNDIRECTED, key)) return UNDIRECTED[key];
  const [, part, direction, names] = /^(part:)?(in|out):(.+)$/.exec(key) ?? [];
  if (!names) return undefined;
  const types = names.toUpperCase().split("|");
  const phrase = types.map((type) => edgeTypeOf(type).phrase).join(" or ");
  const it = part ? "it or a part of it" : "it";
  return {
    hops: 1,
    types,
    follows: (edge, from) =>
      types.includes(edge.type) && (direction === "out" ? edge.target : edge.source) === from.index,
    describe: (ids) => (direction === "out" ? `${it} ${phrase} ${ids}` : `${ids} ${phrase} ${it}`),
    toParts: types.includes("CALLS") || types.includes("COVERS"),
    byParts: part !== undefined,
  };
}

/** Each node for which the relation holds, with the edges that lead to it. Nothing when the key names no relation. */
export function relatedNodes(graph: Graph, key: string, ids: readonly string[]): Map<GraphNode, Edge[]> | undefined {
  const relation = relationOf(key);
  if (!relation) return undefined;
  const named = new Set(ids.map((id) => requireNode(graph, id)));
  const starts = new Set(
    relation.toParts ? alongContainment(graph, [...named], "source").map(({ node }) => node) : named,
  );
  const related = new Map<GraphNode, Edge[]>();
  const stepFrom = (from: GraphNode, path: Edge[]): void => {
    for (const edge of graph.edges(from)) {
      const node = otherEnd(graph, edge, from);
      const turnsBack =
        node === from || (starts.has(node) && (path.length > 0 || !named.has(node) || !named.has(from)));
      if (!turnsBack && !related.has(node) && relation.follows(edge, from)) related.set(node, [...path, edge]);
    }
  };
  for (const start of starts) stepFrom(start, []);
  if (relation.hops === 2) for (const [node, path] of [...related]) stepFrom(node, path);
  if (!relation.byParts) return related;
  for (const { node, parent } of alongContainment(graph, [...related.keys()], "target"))
    if (parent && !starts.has(node)) related.set(node, related.get(parent.node) ?? []);
  return related;
}

/** The nodes, then all that they contain (as the `source` of those edges) or all that contains them. */
function alongContainment(graph: Graph, nodes: GraphNode[], end: "source" | "target"): Reached[] {
  const follow = (edge: Edge, from: Reached): boolean => edge.type === "CONTAINS" && edge[end] === from.node.index;
  return walk(graph, nodes, { depth: Number.POSITIVE_INFINITY, follow }).reached;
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
