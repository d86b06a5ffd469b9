// What a node is in the code, whether it was extracted or is kept by hand.

import { groupBy } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { bareTitle, fileStemOf, textProp } from "../../../index/graph/names.js";
import { nodesIn } from "../../tools/places.js";

const CALLABLE_KINDS = new Set(["function", "method", "constructor", "variable", "test", "endpoint"]);

export const isCode = (node: GraphNode): boolean => node.labels[0] === "CodeNode" || node.labels[0] === "Sidecar";
export const isFile = (node: GraphNode): boolean => node.kind === "file";
export const mayBeCalled = (node: GraphNode): boolean => CALLABLE_KINDS.has(node.kind ?? "");
export const isTest = (node: GraphNode): boolean => node.labels[0] === "Test" || node.props.test === true;
export const isContract = (node: GraphNode): boolean => node.kind === "openapi-tag";
export const isKeyReader = (node: GraphNode): boolean =>
  node.kind === "config-key-consumer" || node.kind === "config-properties-class";

export function nodesInFileOf(graph: Graph, { location }: GraphNode): GraphNode[] {
  return location ? nodesIn(graph, location.path) : [];
}

/** In a hand-kept graph, a file has no node, and its class stands for it. */
export function standsForFile(graph: Graph, node: GraphNode): boolean {
  if (isFile(node)) return true;
  return (
    !!node.location &&
    bareTitle(node.title) === fileStemOf(node.location.path) &&
    !nodesInFileOf(graph, node).some(isFile)
  );
}

/** The class that a hand-kept row names as its own, with no edge to say so. */
export function enclosingClass(graph: Graph, node: GraphNode): GraphNode | undefined {
  const name = textProp(node, "enclosing_class") ?? textProp(node, "controller");
  const others = name ? nodesInFileOf(graph, node) : [];
  return others.some(isFile) ? undefined : others.find((other) => other !== node && other.title === name);
}

export function encloses(outer: GraphNode, inner: GraphNode): boolean {
  const [a, b] = [outer.location, inner.location];
  if (outer === inner || !a?.line || !a.end_line || !b?.line || a.path !== b.path) return false;
  return a.line <= b.line && (b.end_line ?? b.line) <= a.end_line && !(a.line === b.line && a.end_line === b.end_line);
}

/** Those of the nodes that no other of `among` encloses. */
export function outermost(nodes: readonly GraphNode[], among: readonly GraphNode[] = nodes): GraphNode[] {
  const byFile = groupBy(among, ({ location }) => location?.path);
  return nodes.filter(
    (node) => !node.location || !byFile.get(node.location.path)?.some((other) => encloses(other, node)),
  );
}
