import { DirectedGraph } from "graphology";
import { bfsFromNode } from "graphology-traversal";
import { at } from "../base/collections.js";
import type { Edge, Graph, GraphNode } from "./model.js";

/** A walk stops here, far above any real neighbourhood, so that its memory is bounded. */
export const MAX_WALK_NODES = 200_000;
const ORIGIN = "origin";

export interface Reached {
  node: GraphNode;
  hop: number;
  /** The last edge of a shortest path, and the node before it. Starts have neither. */
  via?: Edge;
  parent?: Reached;
}

export interface WalkOptions {
  depth: number;
  /** Whether to leave `from` by this edge. */
  follow: (edge: Edge, from: Reached) => boolean;
}

export interface Walk {
  /** By hop, the starts first. */
  reached: Reached[];
  /** Nodes at which a limit stopped the walk while there was more to reach. */
  frontier: () => Reached[];
}

export function otherEnd(graph: Graph, edge: Edge, node: GraphNode): GraphNode {
  return at(graph.nodes, edge.source === node.index ? edge.target : edge.source);
}

/** Walks breadth first. Only the part that is walked is loaded into graphology, as the walk arrives at it. */
export function walk(graph: Graph, starts: readonly GraphNode[], { depth, follow }: WalkOptions): Walk {
  const loaded = new DirectedGraph<{ reached?: Reached }>();
  const load = (from: string | number, reached: Reached): void => {
    if (loaded.hasNode(reached.node.index)) return;
    loaded.addNode(reached.node.index, { reached });
    loaded.addEdge(from, reached.node.index);
  };
  const onward = (from: Reached): Edge[] =>
    graph
      .edges(from.node)
      .filter((edge) => !loaded.hasNode(otherEnd(graph, edge, from.node).index) && follow(edge, from));

  loaded.addNode(ORIGIN);
  for (const node of starts) load(ORIGIN, { node, hop: 0 });
  const reached: Reached[] = [];
  const unexpanded: Reached[] = [];
  bfsFromNode(loaded, ORIGIN, (key, { reached: here }) => {
    if (!here) return;
    reached.push(here);
    if (here.hop >= depth || loaded.order > MAX_WALK_NODES) {
      unexpanded.push(here);
      return;
    }
    for (const via of onward(here))
      load(key, { node: otherEnd(graph, via, here.node), hop: here.hop + 1, via, parent: here });
  });
  return { reached, frontier: () => unexpanded.filter((here) => onward(here).length > 0) };
}
