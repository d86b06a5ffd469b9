// What a flow needs to know of one node.
import { perObject } from "../../../base/collections.js";
import { kindOfPath } from "../../../base/path-kinds.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { type SourceLine, sourceLinesOf } from "../../../index/graph/source-lines.js";
import { otherEnd } from "../../../index/graph/walk.js";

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

function across(graph: Graph, node: GraphNode, passes: (edge: Edge) => boolean): GraphNode[] {
  return graph.edges(node).flatMap((edge) => (passes(edge) ? otherEnd(graph, edge, node) : []));
}

export const nodesInto = (graph: Graph, node: GraphNode, type: string): GraphNode[] =>
  across(graph, node, (edge) => edge.type === type && edge.target === node.index && edge.source !== node.index);

export const nodesOutOf = (graph: Graph, node: GraphNode, type: string): GraphNode[] =>
  across(graph, node, (edge) => edge.type === type && edge.source === node.index && edge.target !== node.index);

export const callersOf = (graph: Graph, node: GraphNode): GraphNode[] =>
  nodesInto(graph, node, "CALLS").filter(isProduct);

export const ownerOf = (graph: Graph, node: GraphNode): GraphNode | undefined =>
  nodesInto(graph, node, "CONTAINS").find(isClassLike);

/** The methods of a class that no other code calls. If they run at all, a framework runs them. */
export function hooksOf(graph: Graph, type: GraphNode): GraphNode[] {
  return nodesOutOf(graph, type, "CONTAINS").filter(
    (member) =>
      member.kind === "method" &&
      (member.location?.end_line ?? 0) > (member.location?.line ?? 0) + 1 &&
      !/^\s*return\b/.test(
        bodyLinesOf(graph, member)
          .slice(1)
          .find(({ text }) => /\w/.test(text))?.text ?? "",
      ) &&
      !callersOf(graph, member).some((caller) => caller !== type),
  );
}
