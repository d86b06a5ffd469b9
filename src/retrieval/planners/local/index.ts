// The planner that needs no language model. docs/quality.md gives what each of its mechanisms earns.

import { isSurvey } from "../../../query/plans/intent.js";
import { MAX_CALLS, MAX_ITERATIONS } from "../../loop/bounds.js";
import type { Draft, Moves, PlannerContext } from "../../loop/planner.js";
import { analyse } from "./analyse.js";
import { answerExactly } from "./exact/index.js";
import { Inquiry } from "./inquiry.js";
import { pursue } from "./pursue.js";
import { verdictOf } from "./verdict.js";

/** An iteration's calls, less its query and one analysis. Half are left over for a planner that takes over. */
const STUDY_CALLS = MAX_CALLS - 2;
const HANDOVER_CALLS = MAX_CALLS / 2 - 2;

export async function* localPlanner(context: PlannerContext): Moves {
  yield { type: "finish", draft: yield* investigate(context) };
}

/** Investigates for at most `iterations`, and returns its draft without finishing, so that another planner can go on. */
export async function* investigate(context: PlannerContext, iterations: number = MAX_ITERATIONS): Moves<Draft> {
  const exact = yield* answerExactly(context);
  if (exact) return exact;

  const { reading, ontology, mode } = context;
  const ranking = await ontology.searcher.rank(reading.subject, { mode, boost: reading.boost });

  const inquiry = new Inquiry(context, ranking);
  yield* inquiry.open();
  const analysis = yield* analyse(context, inquiry.board);
  for (let done = 1; ; done++) {
    yield* inquiry.study(iterations === 1 ? HANDOVER_CALLS : STUDY_CALLS);
    const draft = verdictOf(inquiry, analysis);
    yield { type: "propose", draft };
    const covered = context.review(draft.answer.map(({ node_id }) => node_id)).decision === "act";
    // A survey wants breadth, so it asks once more however good its first hits are.
    if (covered && (done > 1 || !isSurvey(reading.intent))) return draft;
    // A second query has borne out that the subject is absent.
    if (done > 1 && !draft.answer.length && draft.confidence === "HIGH") return draft;
    if (done >= iterations || !(yield* pursue(inquiry))) return { ...draft, exhausted: !covered };
  }
}
