// The shortest paths between two nodes. Only the part of the graph that lies around the two is loaded.
import { DirectedGraph } from "graphology";
import { bidirectional } from "graphology-shortest-path/unweighted.js";
import { at } from "../../base/collections.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { MAX_WALK_NODES, otherEnd, type Reached } from "../../index/graph/walk.js";

const [START, END] = ["start", "end"];

interface PathOptions {
  /** The most edges that a path may have. */
  depth: number;
  most: number;
  /** Whether a path may leave `from` by this edge. */
  follows: (edge: Edge, from: GraphNode) => boolean;
}

export interface Paths {
  /** Shortest first. Each is its steps, after the start. */
  paths: Reached[][];
  /** No limit kept a path from being found. */
  isComplete: boolean;
}

/** From any of `starts` to any of `ends`. Each further path avoids an edge of one before it. */
export function pathsBetween(graph: Graph, starts: GraphNode[], ends: GraphNode[], options: PathOptions): Paths {
  const { loaded, isComplete } = loadAround(graph, starts, ends, options);
  const shortest = (): string[] | undefined => bidirectional(loaded, START, END)?.slice(1, -1);
  const found = new Map<string, string[]>();
  const keep = (keys: string[] | undefined): void => {
    if (keys && keys.length <= options.depth + 1) found.set(keys.join(), keys);
  };
  keep(shortest());
  for (const keys of found.values()) {
    if (found.size >= 2 * options.most) break;
    keys.slice(1).forEach((key, i) => {
      const attributes = loaded.getEdgeAttributes(keys[i], key);
      loaded.dropEdge(keys[i], key);
      keep(shortest());
      loaded.addEdge(keys[i], key, attributes);
    });
  }
  const stepsOf = (keys: string[]): Reached[] =>
    keys.slice(1).map((key, i) => ({
      node: graph.node(Number(key)),
      hop: i + 1,
      via: loaded.getEdgeAttribute(at(keys, i), key, "edge"),
    }));
  const paths = [...found.values()].sort((a, b) => a.length - b.length).slice(0, options.most);
  return { paths: paths.map(stepsOf), isComplete: isComplete || paths.length > 0 };
}

/** Searches from both ends, always widening the smaller frontier, until one step after the two meet. */
function loadAround(
  graph: Graph,
  starts: GraphNode[],
  ends: GraphNode[],
  { depth, follows }: PathOptions,
): { loaded: DirectedGraph<object, { edge?: Edge }>; isComplete: boolean } {
  const loaded = new DirectedGraph<object, { edge?: Edge }>();
  for (const { index } of starts) loaded.mergeEdge(START, index);
  for (const { index } of ends) loaded.mergeEdge(index, END);
  const forward = { frontier: starts, seen: new Set(starts) };
  const backward = { frontier: ends, seen: new Set(ends) };
  let last = depth;
  for (let length = 1; length <= last && loaded.order < MAX_WALK_NODES; length++) {
    const open = [forward, backward]
      .filter(({ frontier }) => frontier.length)
      .sort((a, b) => a.frontier.length - b.frontier.length);
    const [side] = open;
    if (!side || (open.length === 1 && !hasMet(forward.seen, backward.seen))) break;
    side.frontier = side.frontier.flatMap((node) =>
      graph.edges(node).flatMap((edge) => {
        const other = otherEnd(graph, edge, node);
        const [from, to] = side === forward ? [node, other] : [other, node];
        if (other === node || !follows(edge, from)) return [];
        if (!loaded.hasEdge(from.index, to.index)) loaded.mergeEdge(from.index, to.index, { edge });
        if (side.seen.has(other)) return [];
        side.seen.add(other);
        return other;
      }),
    );
    if (hasMet(forward.seen, backward.seen)) last = Math.min(last, length + 1);
  }
  return { loaded, isComplete: !forward.frontier.length || !backward.frontier.length };
}

function hasMet(one: Set<GraphNode>, other: Set<GraphNode>): boolean {
  return one.size > other.size ? hasMet(other, one) : [...one].some((node) => other.has(node));
}
