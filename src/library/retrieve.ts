// A whole retrieval: choose the planner, drive it, and complete the result.
import { assembleAnswer } from "../loop/answer.js";
import { drive } from "../loop/drive.js";
import type { Draft } from "../loop/planner.js";
import type { PlannerName, Retrieval } from "../loop/retrieval.js";
import { Run, type RunOptions } from "../loop/run.js";
import { localPlanner } from "../planners/local/index.js";
import type { Ontology } from "../tools/ontology.js";

export interface RetrieveOptions extends RunOptions {
  planner?: PlannerName;
  /** Whether to leave suggestions in `retrieval-feedback/`. */
  feedback?: boolean;
}

export async function retrieve(
  ontology: Ontology,
  question: string,
  options: RetrieveOptions = {},
): Promise<Retrieval> {
  const run = new Run(ontology, question, options);
  try {
    return await conclude(run, "local", await drive(run, localPlanner), options);
  } finally {
    run.release();
  }
}

/** Completes a run that has stopped, whoever drove it. */
export async function conclude(
  run: Run,
  planner: PlannerName,
  draft: Draft | undefined,
  _options: RetrieveOptions,
): Promise<Retrieval> {
  const answer = await assembleAnswer(run, planner, draft);
  const indexed_revision = run.ontology.settings.manifest.commit ?? null;
  return {
    ...answer,
    freshness: {
      decision: "unknown",
      reason: "nothing to compare with",
      indexed_revision,
      current_revision: null,
      stale_files: [],
    },
    feedback_file: null,
  };
}
