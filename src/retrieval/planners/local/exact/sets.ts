import { unique } from "../../../../base/collections.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import type { SetReading } from "../../../../query/plans/sets/read.js";
import { type Conditions, describeFilter, type Filter } from "../../../../query/tools/filter.js";
import { listTool } from "../../../../query/tools/list.js";
import { searchTool } from "../../../../query/tools/search.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

/** Far more than anyone reads, and few enough to cite. A larger set says that it was cut. */
const MAX_SET = 5000;

const NEAR_MISSES = 30;

export function setPlans(context: PlannerContext): Plan[] {
  const { set, unknownNames, anchors } = context.reading;
  if (!set || (unknownNames.length > 0 && !anchors.some(({ deliberate }) => deliberate))) return [];
  const reading = describeFilter(withTitles(context, set.filter));
  return [{ type: "set", reading, evidence: 0.6, unaccounted: [], run: () => enumerate(context, set) }];
}

/** Answers a set question with every node that passes its filter. */
async function* enumerate(context: PlannerContext, { filter, byWords }: SetReading): Moves<Draft | undefined> {
  const ranking = await context.ontology.searcher.rank(context.question, { mode: context.mode });
  const reply = yield* call(
    listTool,
    { ...filter, limit: MAX_SET },
    "the question asks for a set, which is a filter and not a ranking",
  );
  if (!reply.ok) return undefined;
  const { results, total, more } = reply.output;
  const relevance = (id: string): number => ranking.score(context.ontology.graph.byId(id) as GraphNode);
  const ids = results.map(({ node_id }) => node_id);
  const count = total === 1 ? "1 node passes" : `${total || "No"} ${total ? "nodes pass" : "node passes"}`;
  const draft: Draft = {
    answer: (byWords ? ids.sort((a, b) => relevance(b) - relevance(a)) : ids).map((node_id) => ({ node_id, score: 1 })),
    filter: reply.output.filter,
    summary: `${count} the filter: ${describeFilter(withTitles(context, filter))}.${more ? ` The first ${MAX_SET} are here; \`list --offset ${more.offset}\` gives the rest.` : ""}`,
    confidence: byWords || more ? "MEDIUM" : "HIGH",
    confidence_reason: byWords
      ? "part of the filter is words, and a node may say the same in others"
      : "every node was tested against the filter",
  };
  yield { type: "propose", draft };
  const input = {
    text: context.question,
    labels: filter.labels,
    kinds: filter.kinds,
    mode: context.mode,
    limit: NEAR_MISSES,
    excerpts: false,
  };
  const near = yield* call(searchTool, input, "nodes of the same sort that just miss the filter are its context");
  return { ...draft, related: near.ok ? near.output.results.map(({ node_id, score }) => ({ node_id, score })) : [] };
}

/** For people: the long ids of code nodes give way to their titles. */
function withTitles({ ontology: { graph } }: PlannerContext, filter: Filter): Filter {
  const titleOf = (value: unknown): string => {
    const node = String(value).includes(" ") ? graph.byId(String(value)) : undefined;
    return node ? `the ${node.kind ?? "node"} ${node.title}` : String(value);
  };
  const titled = (conditions: Conditions = {}): Conditions =>
    Object.fromEntries(Object.entries(conditions).map(([key, values]) => [key, unique([values].flat().map(titleOf))]));
  return { ...filter, where: titled(filter.where), not: titled(filter.not) };
}
