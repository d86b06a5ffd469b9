import { DirectedGraph } from "graphology";
import { kindOfPath } from "../../../base/path-kinds.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { edgesFrom } from "../../tools/edges.js";

const DEPENDENCIES = ["IMPORTS", "CALLS", "EXTENDS", "IMPLEMENTS", "USES", "DEPENDS_ON"];

/** The product's source files by their paths, each with the node that stands for it, and which depends on which. */
export type FileGraph = DirectedGraph<{ node: GraphNode }, { weight: number }>;

export function fileGraphOf(graph: Graph, folder: string): FileGraph {
  const files: FileGraph = new DirectedGraph();
  const sources = new Map<string, GraphNode[]>();
  for (const path of graph.paths()) {
    if (!path.startsWith(folder) || path.endsWith("/") || kindOfPath(path) !== "product") continue;
    // A hand-kept graph has no node for a file, and what is in it stands for it.
    const file = graph.fileAt(path);
    const nodes = file ? [file] : graph.inFile(path).filter(({ labels }) => labels[0] === "CodeNode");
    const [node] = nodes.toSorted((a, b) => graph.degree(b) - graph.degree(a));
    if (!node || (file && !isSource(graph, file))) continue;
    files.addNode(path, { node });
    sources.set(path, nodes);
  }
  for (const [path, nodes] of sources) {
    for (const edge of nodes.flatMap((node) => edgesFrom(graph, node, ...DEPENDENCIES))) {
      const target = graph.node(edge.target).location?.path;
      if (target && target !== path && files.hasNode(target)) files.mergeEdge(path, target, { weight: 1 });
    }
  }
  return files;
}

function isSource(graph: Graph, file: GraphNode): boolean {
  if (file.props.inventory || file.labels[0] === "Doc") return false;
  const isDefinition = ({ kind }: GraphNode): boolean =>
    /^(?:function|method|class|struct|interface|type|module)$/.test(kind ?? "");
  return (
    graph.hasEdge(file, ({ type }) => type === "IMPORTS") || graph.inFile(file.location?.path ?? "").some(isDefinition)
  );
}
