import { compareText } from "../../base/collections.js";
import { realLabels } from "../../index/graph/model.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";

export interface GraphCounts {
  /** Without stubs. */
  nodes: number;
  /** Most first. A code node with a sidecar is one node, and counts under both labels. */
  labels: Record<string, number>;
  /** Unresolved references. */
  stubs: number;
  edges: number;
  asserted_edges: number;
  inferred_edges: number;
}

export function countsOf(graph: StoredGraph): GraphCounts {
  const stubs = graph.stubs().length;
  const labels = [...realLabels(graph)].sort(([a, as], [b, bs]) => bs - as || compareText(a, b));
  const { asserted, inferred } = graph.edgeCounts();
  return {
    nodes: graph.nodeCount - stubs,
    labels: Object.fromEntries(labels),
    stubs,
    edges: asserted + inferred,
    asserted_edges: asserted,
    inferred_edges: inferred,
  };
}
