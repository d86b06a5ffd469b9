// What a node is in the code, whether it was extracted or is kept by hand.
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { bareTitle, fileStemOf, textProp } from "../../../index/graph/names.js";

const CALLABLE_KINDS = new Set(["function", "method", "constructor", "variable", "test", "endpoint"]);

export const isCode = (node: GraphNode): boolean => node.labels[0] === "CodeNode" || node.labels[0] === "Sidecar";
export const isFile = (node: GraphNode): boolean => node.kind === "file";
export const mayBeCalled = (node: GraphNode): boolean => CALLABLE_KINDS.has(node.kind ?? "");
export const isTest = (node: GraphNode): boolean => node.labels[0] === "Test" || node.props.test === true;
export const isContract = (node: GraphNode): boolean => node.kind === "openapi-tag";
export const isKeyReader = (node: GraphNode): boolean =>
  node.kind === "config-key-consumer" || node.kind === "config-properties-class";

/** A finding only borrows the place of its code. */
export function nodesAt(graph: Graph, path: string | undefined): GraphNode[] {
  return path ? graph.inFile(path).filter(({ labels }) => labels[0] !== "Finding") : [];
}

export function fileMates(graph: Graph, node: GraphNode): GraphNode[] {
  return nodesAt(graph, node.location?.path);
}

/** In a hand-kept graph, a file has no node, and its class stands for it. */
export function standsForFile(graph: Graph, node: GraphNode): boolean {
  if (isFile(node)) return true;
  return (
    !!node.location && bareTitle(node.title) === fileStemOf(node.location.path) && !fileMates(graph, node).some(isFile)
  );
}

/** The class that a hand-kept row names as its own, with no edge to say so. */
export function enclosingClass(graph: Graph, node: GraphNode): GraphNode | undefined {
  const name = textProp(node, "enclosing_class") ?? textProp(node, "controller");
  const mates = name ? fileMates(graph, node) : [];
  return mates.some(isFile) ? undefined : mates.find((mate) => mate !== node && mate.title === name);
}

export function encloses(outer: GraphNode, inner: GraphNode): boolean {
  const [a, b] = [outer.location, inner.location];
  if (outer === inner || !a?.line || !a.end_line || !b?.line || a.path !== b.path) return false;
  return a.line <= b.line && (b.end_line ?? b.line) <= a.end_line && !(a.line === b.line && a.end_line === b.end_line);
}
