// The one place where a node becomes a citation.
import { groupBy } from "../../base/collections.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { routeOf, textProp } from "../../index/graph/names.js";
import { shaOf } from "../../index/history/commit-nodes.js";
import type { Excerpt } from "../../index/search/excerpt.js";
import { evidenceOf } from "../observed/evidence.js";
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
    ...evidenceOf(graph, node),
  };
  if (node.kind) hit.kind = node.kind;
  if (node.location) hit.location = { ...node.location };
  if (route) hit.route = route;
  if (severity) hit.severity = severity;
  if (shaOf(node.id)) Object.assign(hit, { date: textProp(node, "date"), author: textProp(node, "author") });
  if (excerpt) hit.excerpt = excerpt.text;
  if (excerpt && excerpt.cite !== cite) hit.excerpt_cite = excerpt.cite;
  if (node.stub) hit.stub = true;
  return hit;
}

export function walkedEdgeOf(graph: Graph, { source, target, type, inferred, file, line, props }: Edge): WalkedEdge {
  const { id, location } = graph.node(source);
  return {
    source: id,
    target: graph.node(target).id,
    type,
    inferred,
    cite: `${file}:${line}`,
    ...(props?.observed === true && { observed: true }),
    ...(location && props?.line && { source_location: `${location.path}:${props.line}` }),
    ...(props?.ambiguous === true && { ambiguous: true }),
  };
}

/** Groups nodes with identical text, each group in the place of its first. */
export function foldDuplicates(graph: Graph, nodes: readonly GraphNode[]): [GraphNode, ...GraphNode[]][] {
  const repeated = graph.repeated();
  const groups = groupBy(nodes, (node) => (repeated.has(node) ? node.digest : node.index));
  return [...groups.values()] as [GraphNode, ...GraphNode[]][];
}

/** The hits in their order, but for those of a file that already has `most`. */
export function fewPerFile<Row extends Hit>(hits: readonly Row[], most: number): Row[] {
  const files = groupBy(hits, ({ repo, node_id, location }) => `${repo} ${location?.path ?? node_id}`);
  const kept = new Set([...files.values()].flatMap((own) => own.slice(0, most)));
  return hits.filter((hit) => kept.has(hit));
}
