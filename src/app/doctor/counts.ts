import { compareText, groupBy } from "../../base/collections.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";

export interface Counts {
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

export function countsOf(graph: StoredGraph): Counts {
  const real = graph.nodes.filter(({ stub }) => !stub);
  const byLabel = groupBy(
    real.flatMap(({ labels }) => labels),
    (label) => label,
  );
  const labels = [...byLabel].sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b));
  const { asserted, inferred } = graph.edgeCounts();
  return {
    nodes: real.length,
    labels: Object.fromEntries(labels.map(([label, { length }]) => [label, length])),
    stubs: graph.nodes.length - real.length,
    edges: asserted + inferred,
    asserted_edges: asserted,
    inferred_edges: inferred,
  };
}
