// A node's edges of given types, and the nodes at their other ends.
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";

export function edgesFrom(graph: Graph, node: GraphNode, ...types: string[]): Edge[] {
  return graph.edges(node).filter(({ source, type }) => source === node.index && types.includes(type));
}

export function edgesTo(graph: Graph, node: GraphNode, ...types: string[]): Edge[] {
  return graph.edges(node).filter(({ target, type }) => target === node.index && types.includes(type));
}

/** What the node's edges of this type lead to, other than itself. */
export function successorsOf(graph: Graph, node: GraphNode, type: string): GraphNode[] {
  return edgesFrom(graph, node, type).flatMap(({ target }) => (target === node.index ? [] : graph.node(target)));
}

/** What leads to the node by an edge of this type, other than itself. */
export function predecessorsOf(graph: Graph, node: GraphNode, type: string): GraphNode[] {
  return edgesTo(graph, node, type).flatMap(({ source }) => (source === node.index ? [] : graph.node(source)));
}

/** The line of source that makes the call or import, where it is known. */
export function codeLineOf(edge: Edge | undefined): number | undefined {
  return Number(edge?.props?.line) || undefined;
}
