// Whichever planner answered, a question about run time or the past says when the evidence for it was missing.
import { readHistoryQuestion } from "../../query/plans/history.js";
import { readRunTimeQuestion } from "../../query/plans/run-time.js";
import type { Draft, PlannerContext } from "./planner.js";

const UNOBSERVED = "This asks about run time, and no trace or log answers it. The answer is what the source says.";
const NO_HISTORY = "This asks about the past, and the source has no git history to read.";

export function withCaveats({ reading: { words }, ontology }: PlannerContext, draft: Draft): Draft {
  if (draft.evidence_grade) return draft;
  const warned = (warning: string): Draft => ({ ...draft, warnings: [...(draft.warnings ?? []), warning] });
  if (ontology.sourceRoot && !ontology.history.size && readHistoryQuestion(words)?.sure) return warned(NO_HISTORY);
  if (!readRunTimeQuestion(words)?.sure) return draft;
  const confidence = draft.confidence === "HIGH" ? "MEDIUM" : draft.confidence;
  return { ...warned(UNOBSERVED), evidence_grade: "needs_live_probe", confidence };
}
