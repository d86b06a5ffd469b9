import { compileFilter, describeFilter, type Filter, filterShape, unknownValueWarnings } from "./filter.js";
import { hitOf } from "./hits.js";
import { type Hit, type Page, pageOf } from "./results.js";
import { type Paging, pagingShape, type Tool } from "./tool.js";

const DEFAULT_LIMIT = 50;

export interface ListInput extends Filter, Paging {}

export interface ListResult extends Page<Hit> {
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
    return {
      ...pageOf(nodes, offset, limit, (node) => hitOf(graph, node, 1)),
      filter: describeFilter(filter),
      warnings: [...ontology.warnings, ...(nodes.length ? [] : unknownValueWarnings(graph, filter))],
    };
  },
  evidence: ({ results, total, more }) => ({ outcome: `${total} pass the filter`, hits: results, exhaustive: !more }),
};
