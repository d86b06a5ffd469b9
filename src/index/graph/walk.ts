import { DirectedGraph } from "graphology";
import type { BareEdge, Edge, Graph, GraphNode } from "./model.js";

/** A walk stops here, far above any real neighbourhood, so that its memory is bounded. */
export const MAX_WALK_NODES = 200_000;

export interface Reached {
  node: GraphNode;
  hop: number;
  /** The last edge of a shortest path, and the node before it. Starts have neither. */
  via?: Edge;
  parent?: Reached;
}

interface WalkOptions {
  depth: number;
  /** Whether to leave `from` by this edge. */
  follow: (edge: BareEdge, from: Reached) => boolean;
}

export interface Walk {
  /** By hop, the starts first. */
  reached: Reached[];
  /** Nodes at which a limit stopped the walk while there was more to reach. */
  frontier: () => Reached[];
  /** True when `MAX_WALK_NODES`, and not the depth, stopped it. */
  cut: boolean;
}

/** The index of the edge's other end. It reads no node. */
export function otherIndex(edge: Edge, node: GraphNode): number {
  return edge.source === node.index ? edge.target : edge.source;
}

export function otherEnd(graph: Graph, edge: Edge, node: GraphNode): GraphNode {
  return graph.node(otherIndex(edge, node));
}

/** The indices of the other nodes that an asserted edge joins to this one. */
export function linkedIndices(graph: Graph, node: GraphNode): number[] {
  return graph
    .edges(node)
    .flatMap((edge) => (edge.inferred || edge.source === edge.target ? [] : otherIndex(edge, node)));
}

/**
 * Walks breadth first. Only the part that is walked is loaded into graphology, ring by ring.
 * graphology-traversal cannot do this: it sizes its queue by the graph as it was at the start.
 */
export function walk(graph: Graph, starts: readonly GraphNode[], { depth, follow }: WalkOptions): Walk {
  const loaded = new DirectedGraph<Reached>();
  const leadsOn = (edge: BareEdge, from: Reached): boolean =>
    !loaded.hasNode(otherEnd(graph, edge, from.node).index) && follow(edge, from);
  const expand = (here: Reached): Reached[] => {
    for (const via of graph.edges(here.node)) {
      if (!leadsOn(via, here)) continue;
      const node = otherEnd(graph, via, here.node);
      loaded.addNode(node.index, { node, hop: here.hop + 1, via, parent: here });
      loaded.addEdge(here.node.index, node.index);
    }
    return loaded.mapOutEdges(here.node.index, (_edge, _attributes, _source, _target, _from, next) => next);
  };

  for (const node of starts) loaded.mergeNode(node.index, { node, hop: 0 });
  const unexpanded: Reached[] = [];
  for (let ring = loaded.mapNodes((_, start) => start); ring.length; ) {
    ring = ring.flatMap((here) => {
      if (here.hop < depth && loaded.order <= MAX_WALK_NODES) return expand(here);
      unexpanded.push(here);
      return [];
    });
  }
  return {
    reached: loaded.mapNodes((_, here) => here),
    frontier: () => unexpanded.filter((here) => graph.hasEdge(here.node, (edge) => leadsOn(edge, here))),
    cut: unexpanded.some((here) => here.hop < depth),
  };
}
