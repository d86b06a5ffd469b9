import { type Filter, filterShape, requireProperties, unknownValueWarnings } from "./filter.js";
import { hitOf, walkedEdgeOf } from "./hits.js";
import type { Ontology } from "./ontology.js";
import { type Hit, type Page, pageOf, type WalkedEdge } from "./results.js";
import { describeSelection, type Selection, select } from "./selection.js";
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
  query: (filter) => describeSelection(filter),
  run(ontology, input): ListResult {
    requireProperties(ontology.graph, input);
    return list(ontology, input);
  },
  evidence: ({ results, total, more }) => ({
    outcome: `${total} pass the filter`,
    hits: results,
    walked: results.flatMap(({ path }) => path ?? []),
    exhaustive: !more,
  }),
};

/** `list` as a plan calls it, with links too. Its input never comes from outside. */
export const selectTool: Tool<Selection & Paging & { description: string }, ListResult> = {
  ...listTool,
  input: (z) => z.custom<Selection & { description: string }>(),
  query: ({ description }) => description,
  run: (ontology, { description: _, ...input }) => list(ontology, input),
};

function list(ontology: Ontology, { limit = DEFAULT_LIMIT, offset = 0, ...selection }: Selection & Paging): ListResult {
  const { graph } = ontology;
  const { members, edgesTo } = select(ontology, selection);
  const toRow = (index: number): ListRow => {
    const node = graph.node(index);
    const path = edgesTo(node).map((edge) => walkedEdgeOf(graph, edge));
    return path.length ? { ...hitOf(graph, node, 1), path } : hitOf(graph, node, 1);
  };
  return {
    ...pageOf(members(), offset, limit, toRow),
    filter: describeSelection(selection),
    warnings: [...ontology.warnings, ...(members().length ? [] : unknownValueWarnings(graph, selection))],
  };
}
