// Whichever planner answered, a question about run time says what its answer rests on.
import { isPasted } from "../../query/plans/pasted.js";
import { readRunTimeQuestion } from "../../query/plans/run-time.js";
import type { Draft } from "./planner.js";

const UNOBSERVED = "This asks about run time, and no trace or log answers it. The answer is what the source says.";

export function withRunTimeGrade(question: string, draft: Draft): Draft {
  if (draft.evidence_grade || isPasted(question) || !readRunTimeQuestion(question)?.sure) return draft;
  return {
    ...draft,
    evidence_grade: "needs_live_probe",
    confidence: draft.confidence === "HIGH" ? "MEDIUM" : draft.confidence,
    warnings: [...(draft.warnings ?? []), UNOBSERVED],
  };
}
