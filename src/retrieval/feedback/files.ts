// Which of the ontology's files a suggestion asks to change.
import type { Graph, GraphNode } from "../../index/graph/model.js";

/** A new sidecar is named after the pieces of its node's id. */
export function sidecarFileFor(id: string): string {
  return `understanding/${id.replace(/[ :]+/g, "__").replace(/[^\p{L}\p{N}_.@-]+/gu, "_")}.md`;
}

/** Where words about the node belong. For code that is its sidecar, whether or not it has one yet. */
export function textFileOf(graph: Graph, node: GraphNode): string {
  const sidecar = graph.edges(node).find(({ type }) => type === "ENRICHED_BY");
  return sidecar?.file ?? (node.labels[0] === "CodeNode" ? sidecarFileFor(node.id) : node.file);
}
