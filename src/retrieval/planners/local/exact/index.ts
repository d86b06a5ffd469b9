// Exact answers: every reader may offer plans, and the one with the most evidence is run.
import type { Draft, Moves, PlannerContext } from "../../../loop/planner.js";
import { flowPlans } from "./flow.js";
import { historyPlans } from "./history.js";
import { impactPlans } from "./impact.js";
import { observedPlans } from "./observed.js";
import { overviewPlans } from "./overview.js";
import { ownershipPlans } from "./ownership.js";
import type { Plan, PlanReader } from "./plan.js";
import { setPlans } from "./sets.js";
import { tracePlans } from "./trace.js";

/** Of plans with equal evidence, the earlier reader's is run. */
const READERS: PlanReader[] = [
  observedPlans,
  tracePlans,
  ownershipPlans,
  impactPlans,
  setPlans,
  historyPlans,
  overviewPlans,
  flowPlans,
];

/** A reading that explains less of the question than this leaves it to ranking. */
const MIN_EVIDENCE = 0.5;

/** Nothing when no plan is borne out. */
export async function* answerExactly(context: PlannerContext): Moves<Draft | undefined> {
  const offered = READERS.flatMap((read) => read(context));
  const plans = offered.filter(({ evidence }) => evidence >= MIN_EVIDENCE).sort((a, b) => b.evidence - a.evidence);
  for (const plan of plans) {
    const draft = yield* plan.run();
    if (draft) return withReading(draft, plan);
  }
  return undefined;
}

function withReading(draft: Draft, { type, reading, unaccounted }: Plan): Draft {
  const read = { ...draft, plan: { type, reading, unaccounted_words: unaccounted } };
  if (!unaccounted.length || draft.confidence !== "HIGH") return read;
  const confidence_reason = `${draft.confidence_reason}, but the reading leaves out "${unaccounted.join('", "')}"`;
  return { ...read, confidence: "MEDIUM", confidence_reason };
}
