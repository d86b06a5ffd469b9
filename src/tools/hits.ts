// The one place where a node becomes a citation.
import { at } from "../base/collections.js";
import type { Edge, Graph, GraphNode } from "../graph/model.js";
import { routeOf, textProp } from "../graph/names.js";
import type { Excerpt } from "../search/excerpt.js";
import type { Hit, WalkedEdge } from "./results.js";

export function roundScore(score: number): number {
  return Math.round(score * 10_000) / 10_000;
}

export function hitOf(graph: Graph, node: GraphNode, score: number, excerpt?: Excerpt): Hit {
  const cite = `${node.file}:${node.line}`;
  const route = routeOf(node);
  const severity = textProp(node, "severity");
  const hit: Hit = {
    repo: graph.repo,
    node_id: node.id,
    label: node.labels[0],
    title: node.title,
    score: roundScore(score),
    source_file: node.file,
    source_line: node.line,
    cite,
  };
  if (node.kind) hit.kind = node.kind;
  if (node.location) hit.location = { ...node.location };
  if (route) hit.route = route;
  if (severity) hit.severity = severity;
  if (excerpt) hit.excerpt = excerpt.text;
  if (excerpt && excerpt.cite !== cite) hit.excerpt_cite = excerpt.cite;
  if (node.stub) hit.stub = true;
  return hit;
}

export function walkedEdgeOf(graph: Graph, { source, target, type, inferred, file, line }: Edge): WalkedEdge {
  return {
    source: at(graph.nodes, source).id,
    target: at(graph.nodes, target).id,
    type,
    inferred,
    cite: `${file}:${line}`,
  };
}

/** Groups nodes with identical text, each group in the place of its first. Code in two places is two things. */
export function foldDuplicates(graph: Graph, nodes: readonly GraphNode[]): [GraphNode, ...GraphNode[]][] {
  const groups = new Map<string | number, [GraphNode, ...GraphNode[]]>();
  for (const node of nodes) {
    const twins = node.location || node.stub ? undefined : groups.get(node.digest);
    if (twins && graph.sections(node).length) twins.push(node);
    else groups.set(twins || node.location || node.stub ? node.index : node.digest, [node]);
  }
  return [...groups.values()];
}
