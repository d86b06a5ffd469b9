// Filter conditions whose values are node ids. They are worked out from those nodes' edges, and not from every candidate's.
import { edgeTypeOf } from "../graph/edge-types.js";
import type { Edge, Graph, GraphNode } from "../graph/model.js";
import { otherEnd } from "../graph/walk.js";
import { requireNode } from "./lookup.js";

interface Relation {
  hops: 1 | 2;
  follows: (edge: Edge, from: GraphNode) => boolean;
  describe: (ids: string) => string;
}

const asserted = (edge: Edge): boolean => !edge.inferred;
const UNDIRECTED: Record<string, Relation> = {
  linked_to: { hops: 1, follows: asserted, describe: (ids) => `an asserted edge joins it to ${ids}` },
  connected_to: { hops: 1, follows: () => true, describe: (ids) => `an edge or a mention joins it to ${ids}` },
  near: { hops: 2, follows: asserted, describe: (ids) => `it is within two asserted edges of ${ids}` },
};

/** `out:calls` holds for a node that calls one of the ids, and `in:calls|imports` for one that they call or import. */
function relationOf(key: string): Relation | undefined {
  if (Object.hasOwn(UNDIRECTED, key)) return UNDIRECTED[key];
  const [, direction, names] = /^(in|out):(.+)$/.exec(key) ?? [];
  if (!names) return undefined;
  const types = names.toUpperCase().split("|");
  const phrase = types.map((type) => edgeTypeOf(type).phrase).join(" or ");
  return {
    hops: 1,
    follows: (edge, from) =>
      types.includes(edge.type) && (direction === "out" ? edge.target : edge.source) === from.index,
    describe: (ids) => (direction === "out" ? `it ${phrase} ${ids}` : `${ids} ${phrase} it`),
  };
}

/** Each node for which the relation holds, with the edges that lead to it. Nothing when the key names no relation. */
export function relatedNodes(graph: Graph, key: string, ids: readonly string[]): Map<GraphNode, Edge[]> | undefined {
  const relation = relationOf(key);
  if (!relation) return undefined;
  const starts = ids.map((id) => requireNode(graph, id));
  const related = new Map<GraphNode, Edge[]>();
  const stepFrom = (from: GraphNode, path: Edge[]): void => {
    for (const edge of graph.edges(from)) {
      const node = otherEnd(graph, edge, from);
      const turnsBack = node === from || (path.length > 0 && starts.includes(node));
      if (!turnsBack && !related.has(node) && relation.follows(edge, from)) related.set(node, [...path, edge]);
    }
  };
  for (const start of starts) stepFrom(start, []);
  if (relation.hops === 2) for (const [node, path] of [...related]) stepFrom(node, path);
  return related;
}

export function describeRelation(key: string, ids: string, negated: boolean): string | undefined {
  const said = relationOf(key)?.describe(ids);
  return said && negated ? `not (${said})` : said;
}
