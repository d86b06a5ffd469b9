// Searches, follows the leads that the hits give, and answers with what the ranker then puts first.
import type { GraphNode } from "../../../../index/graph/model.js";
import { definitionsAskedFor } from "../../../../query/plans/definition.js";
import { probabilitiesOf } from "../../../../query/ranking/confidence.js";
import { leadsOf } from "../../../../query/ranking/leads/index.js";
import type { Lead } from "../../../../query/ranking/leads/lead.js";
import { model } from "../../../../query/ranking/model.js";
import type { Ranker } from "../../../../query/ranking/ranker.js";
import { resultsOf } from "../../../../query/ranking/results.js";
import { type SearchResult, searchTool } from "../../../../query/tools/search.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import { draftOf, exactDraftOf, orAsTopic, SHOWN } from "./draft.js";
import { follow } from "./follow.js";

const FIRST_HITS = 20;
/** How many of the best hits are read. */
const READ = 8;
/** With more definitions of a name than this, the others are not ranked. */
const MOST_DEFINITIONS = 100;

export async function* answerByRanking(context: PlannerContext, iterations: number): Moves<Draft> {
  const { question, mode } = context;
  const ranker = await context.openRanker();
  const input = { text: question, mode, limit: FIRST_HITS, excerpts: false };
  const reply = yield* call(searchTool, input, "the question as asked");
  if (!reply.ok) return draftOf(context, ranker);
  // Quotation marks within a longer question may only set off a draft or a saying.
  const isQuotation = reply.output.match === "literal" && /^["“][^"“”]*["”]$/.test(question.trim());
  if (isQuotation || (reply.output.match !== "ranked" && reply.output.total > 0)) {
    const nodes = reply.output.results.flatMap(({ node_id }) => context.ledger.entry(node_id)?.node ?? []);
    return yield* answerWith(context, ranker, nodes, reply.output.match);
  }
  const defined = definitionsAskedFor(context.ontology.graph, context.reading.words);
  if (defined) {
    const draft = yield* answerWith(context, ranker, defined.nodes.slice(0, MOST_DEFINITIONS), "exact");
    return defined.isExplicit ? draft : orAsTopic(context, ranker, draft);
  }

  let iteration = 1;
  for (const lead of leadsOf(ranker)) {
    if (lead.query !== undefined) {
      if (iteration === iterations || isSettled(context, ranker)) break;
      // From here on a limit may stop the loop, so there must be an answer for it to return.
      if (iteration++ === 1) {
        yield* follow(readingOfBest(ranker));
        yield { type: "propose", draft: draftOf(context, ranker) };
      }
    }
    const followed = yield* follow(lead);
    if (!followed.ok && followed.stopped) return { ...draftOf(context, ranker), exhausted: true };
  }
  yield* follow(readingOfBest(ranker));
  return draftOf(context, ranker);
}

async function* answerWith(
  context: PlannerContext,
  ranker: Ranker,
  found: GraphNode[],
  match: SearchResult["match"],
): Moves<Draft> {
  const draft = exactDraftOf(context, ranker, found, match);
  const read = draft.answer.slice(0, READ).flatMap(({ node_id }) => found.filter(({ id }) => id === node_id));
  if (read.length) yield* follow({ why: "these are what it names", follow: () => ({ read, walked: [], found }) });
  return draft;
}

/** Nothing is left to look for when the best hit is very likely right, and has every word of the question. */
function isSettled({ reading }: PlannerContext, ranker: Ranker): boolean {
  const best = ranker.ranked()[0]?.subject.best;
  const hasAll = best !== undefined && ranker.query.keyTerms.every(({ uses }) => uses.inNode(best));
  return hasAll && probabilitiesOf(ranker, reading.unknownNames).right >= model().thresholds.high;
}

function readingOfBest(ranker: Ranker): Lead {
  return {
    why: "the best hits so far are read",
    follow: () => {
      const found = resultsOf(ranker, SHOWN).map(({ node }) => node);
      return { read: found.slice(0, READ), walked: [], found };
    },
  };
}
