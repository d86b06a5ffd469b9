import { type GraphNode, isExtracted } from "../../../../index/graph/model.js";
import { roleOf } from "../../../../index/graph/roles.js";
import { readSet, type SetReading } from "../../../../query/plans/sets/read.js";
import { type ListRow, selectTool } from "../../../../query/tools/list.js";
import { searchTool } from "../../../../query/tools/search.js";
import { type Claim, call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import { complete } from "./completeness.js";
import type { Plan } from "./plan.js";

/** Far more than anyone reads, and few enough to cite. A larger set says that it was cut. */
const MAX_SET = 5000;
const NEAR_MISSES = 30;
const MAYBE_MISREAD = "nothing passes, and a question of several steps may have been misread";

export function setPlans(context: PlannerContext): Plan[] {
  const set = readSet(context.ontology, context.reading.words);
  if (!set) return [];
  const { description: reading, evidence, unaccounted } = set;
  return [{ type: "set", reading, evidence, unaccounted, run: () => enumerate(context, set) }];
}

/** Answers with every node that passes the filter. */
async function* enumerate(context: PlannerContext, set: SetReading): Moves<Draft | undefined> {
  const { ontology, question, mode } = context;
  const { selection, description, unaccounted } = set;
  const why = "the question asks for a set, which is a filter and not a ranking";
  const reply = yield* call(selectTool, { ...selection, description, limit: MAX_SET }, why);
  if (!reply.ok) return undefined;
  const { more, filter } = reply.output;
  const nodeOf = ({ node_id }: Claim): GraphNode => ontology.graph.byId(node_id) as GraphNode;
  // Calls stand in where the graph has no edge of coverage, and then product code that calls is no test of it.
  const isOfTests = set.ties.some(({ relation, outgoing }) => relation?.name === "cover" && outgoing);
  const isMember = (row: ListRow): boolean => !isOfTests || !isExtracted(nodeOf(row)) || roleOf(nodeOf(row)) === "test";
  const results = reply.output.results.filter(isMember);
  const total = reply.output.total - (reply.output.results.length - results.length);
  const { likely, possible, ...check } = yield* complete(context, set, results.map(nodeOf));
  const isUnresolved = set.ties.some(({ names }) => names.length > 0 && names.every(({ kind }) => kind === "text"));
  if (isUnresolved && !total && !likely.length) return undefined;

  const members = results.map(claimOf);
  if (set.doubts.length || unaccounted.length) {
    const ranking = await ontology.searcher.rank(question, { mode });
    members.sort((a, b) => ranking.score(nodeOf(b)) - ranking.score(nodeOf(a)));
  }
  // Product code comes before the tests that use the same thing.
  members.sort((a, b) => Number(nodeOf(a).props.test === true) - Number(nodeOf(b).props.test === true));
  const { order } = set;
  if (order) members.sort((a, b) => order(nodeOf(b)) - order(nodeOf(a)));
  const isGuessed = results.some(({ path }) => path?.some((edge) => edge.ambiguous));
  const doubts = [
    ...set.doubts,
    ...check.doubts,
    ...(isGuessed ? ["some of the edges are guesses"] : []),
    ...(!total && hasSeveralSteps(set) ? [MAYBE_MISREAD] : []),
    ...(more ? ["the set was cut"] : []),
    ...ontology.losses,
  ];
  const summary = [
    `${description.charAt(0).toUpperCase()}${description.slice(1)}: ${total || "none"}.`,
    more && `The first ${MAX_SET} are here.`,
    likely.length > 0 && `The source shows ${likely.length} more, which the graph has no edge for.`,
    possible.length > 0 && `The name may mean the same in ${possible.length} more; see \`related\`.`,
  ];
  const draft: Draft = {
    answer: [...members, ...likely],
    related: possible,
    filter,
    summary: summary.filter(Boolean).join(" "),
    confidence: !doubts.length ? "HIGH" : !total && !likely.length && possible.length ? "LOW" : "MEDIUM",
    confidence_reason: doubts.join("; ") || "every node was tested against the filter",
  };
  if (possible.length) return draft;
  yield { type: "propose", draft };
  const { labels, kinds } = selection;
  const input = { text: question, labels, kinds, mode, limit: NEAR_MISSES, excerpts: false };
  const near = yield* call(searchTool, input, "nodes of the same type that just miss the filter are its context");
  return { ...draft, related: near.ok ? near.output.results.map(({ node_id, score }) => ({ node_id, score })) : [] };
}

/** A misread relation nearly always leaves nothing, so an empty set is trusted only when it rests on one. */
function hasSeveralSteps({ ties, selection }: SetReading): boolean {
  return ties.filter(({ relation }) => relation).length > 1 || !!selection.links?.some(({ to }) => to?.links?.length);
}

/** A member is there for the line that makes the call, which may be in it or in what calls it. */
function claimOf({ node_id, location, path = [] }: ListRow): Claim {
  const { source, source_location: place } = path.findLast(({ source_location }) => source_location) ?? {};
  if (!place || path.every(({ type }) => /^(?:CONTAINS|EXPOSES)$/.test(type))) return { node_id, score: 1 };
  const isOwn = source === node_id || place.startsWith(`${location?.path}:`);
  return { node_id, score: 1, why: `at ${place}`, ...(isOwn && { place }) };
}
