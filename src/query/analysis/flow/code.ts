// What a flow needs to know of one node.
import { perObject } from "../../../base/collections.js";
import { kindOfPath } from "../../../base/path-kinds.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { type SourceLine, sourceLinesOf } from "../../../index/graph/source-lines.js";
import { predecessorsOf, successorsOf } from "../../tools/edges.js";

const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!\[)|<!--)/;

export const isClassLike = ({ kind }: GraphNode): boolean => /^(?:class|struct|record|module|object)$/.test(kind ?? "");
export const isFunction = ({ kind }: GraphNode): boolean =>
  /^(?:function|method|constructor|endpoint)$/.test(kind ?? "");

const isProduct: (node: GraphNode) => boolean = perObject(
  ({ labels, props, location }: GraphNode) =>
    labels[0] === "CodeNode" && !props.test && !!location && kindOfPath(location.path) === "product",
);

/** Code that runs: a function, or a file or class for the statements and declarations that stand in it. */
export function canRun(node: GraphNode): boolean {
  const isData = /^(?:json|yaml|toml|xml|text|markdown|s?css)$/.test(String(node.props.lang));
  return (
    isProduct(node) &&
    !isData &&
    (isFunction(node) || isClassLike(node) || /^(?:file|variable|constant)$/.test(node.kind ?? ""))
  );
}

export function bodyLinesOf(graph: Graph, node: GraphNode): SourceLine[] {
  const first = node.location?.line ?? 0;
  return sourceLinesOf(graph, node).filter(({ text, line }) => line >= first && text.trim() && !COMMENT.test(text));
}

export const callersOf = (graph: Graph, node: GraphNode): GraphNode[] =>
  predecessorsOf(graph, node, "CALLS").filter(isProduct);

export const classOf = (graph: Graph, node: GraphNode): GraphNode | undefined =>
  predecessorsOf(graph, node, "CONTAINS").find(isClassLike);

/** The methods of a class that no other code calls. If they run at all, a framework runs them. */
export function hooksOf(graph: Graph, type: GraphNode): GraphNode[] {
  return successorsOf(graph, type, "CONTAINS").filter(
    (member) =>
      member.kind === "method" && !isTrivial(graph, member) && callersOf(graph, member).every((one) => one === type),
  );
}

/** It has next to no body, or only returns a value. */
function isTrivial(graph: Graph, method: GraphNode): boolean {
  const { line = 0, end_line = 0 } = method.location ?? {};
  if (end_line <= line + 1) return true;
  const [, ...body] = bodyLinesOf(graph, method);
  return /^\s*return\b/.test(body.find(({ text }) => /\w/.test(text))?.text ?? "");
}
