// The planner that needs no language model: an exact plan if the graph bears one out, and otherwise the ranker.
import { MAX_ITERATIONS } from "../../loop/bounds.js";
import type { Draft, Moves, PlannerContext } from "../../loop/planner.js";
import { answerExactly } from "./exact/index.js";
import { answerByRanking } from "./ranked/index.js";

export async function* localPlanner(context: PlannerContext): Moves {
  yield { type: "finish", draft: yield* investigate(context) };
}

/**
 * Investigates for at most `iterations`, and returns its draft without finishing, so that another planner can go on.
 */
export async function* investigate(context: PlannerContext, iterations: number = MAX_ITERATIONS): Moves<Draft> {
  return (yield* answerExactly(context)) ?? (yield* answerByRanking(context, iterations));
}
