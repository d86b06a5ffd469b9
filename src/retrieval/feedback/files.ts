// Which of the ontology's files a suggestion asks to change.
import type { Graph, GraphNode } from "../../index/graph/model.js";
import type { SourcePlace } from "../loop/retrieval.js";

const MAX_NAME_LENGTH = 60;

/** A new sidecar is named after the pieces of its node's id. */
function sidecarFileFor(id: string): string {
  return `understanding/${id.replace(/[ :]+/g, "__").replace(/[^\p{L}\p{N}_.@-]+/gu, "_")}.md`;
}

/** A sidecar needs a code node, so a subject with no known code is a concept. */
export function conceptFileFor(words: readonly string[]): string {
  const name = words.flatMap((word) => word.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
  return `concepts/detail/entities/${name.slice(0, MAX_NAME_LENGTH)}.yaml`;
}

/** The sidecar for a place in the source, which the ontology may have as a bare code node. */
export function sidecarFileAt(graph: Graph, { title, path }: SourcePlace): string {
  const known = graph.inFile(path).find((node) => `.${title}`.endsWith(`.${node.title}`));
  return known ? textFileOf(graph, known) : sidecarFileFor(title);
}

/** Where words about the node belong. For code that is its sidecar, whether or not it has one yet. */
export function textFileOf(graph: Graph, node: GraphNode): string {
  const sidecar = graph.edges(node).find(({ type }) => type === "ENRICHED_BY");
  return sidecar?.file ?? (node.labels[0] === "CodeNode" ? sidecarFileFor(node.id) : node.file);
}
