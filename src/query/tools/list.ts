import type { GraphNode } from "../../index/graph/model.js";
import {
  compileFilter,
  describeFilter,
  type Filter,
  filterShape,
  joiningEdges,
  unknownValueWarnings,
} from "./filter.js";
import { hitOf, walkedEdgeOf } from "./hits.js";
import { type Hit, type Page, pageOf, type WalkedEdge } from "./results.js";
import { type Paging, pagingShape, type Tool } from "./tool.js";

const DEFAULT_LIMIT = 50;

export interface ListInput extends Filter, Paging {}

export interface ListRow extends Hit {
  /** Where the filter names nodes: the edges that join this one to them. */
  path?: WalkedEdge[];
}

export interface ListResult extends Page<ListRow> {
  /** The filter, in words. */
  filter: string;
  warnings: string[];
}

export const listTool: Tool<ListInput, ListResult> = {
  name: "list",
  description:
    "Every node that passes a filter, in file order, with the total. Use it for a set: all, which, how many.",
  input: (z) => z.strictObject({ ...filterShape(z), ...pagingShape(z, DEFAULT_LIMIT) }),
  query: describeFilter,
  run(ontology, { limit = DEFAULT_LIMIT, offset = 0, ...filter }): ListResult {
    const { graph } = ontology;
    const nodes = graph.nodes.filter(compileFilter(ontology, filter));
    const edgesTo = joiningEdges(graph, filter);
    const toRow = (node: GraphNode): ListRow => {
      const path = edgesTo(node).map((edge) => walkedEdgeOf(graph, edge));
      return path.length ? { ...hitOf(graph, node, 1), path } : hitOf(graph, node, 1);
    };
    return {
      ...pageOf(nodes, offset, limit, toRow),
      filter: describeFilter(filter),
      warnings: [...ontology.warnings, ...(nodes.length ? [] : unknownValueWarnings(graph, filter))],
    };
  },
  evidence: ({ results, total, more }) => ({
    outcome: `${total} pass the filter`,
    hits: results,
    walked: results.flatMap(({ path }) => path ?? []),
    exhaustive: !more,
  }),
};
