// A whole retrieval: choose the planner, drive it, and complete the result.

import type { Ontology } from "../../query/tools/ontology.js";
import { withFeedback } from "../feedback/suggest.js";
import { citedPaths, type FreshnessJudge, freshnessJudge } from "../freshness/index.js";
import { atRevision } from "../freshness/revision.js";
import { assembleAnswer } from "../loop/answer.js";
import type { Draft } from "../loop/planner.js";
import type { PlannerName, Retrieval } from "../loop/retrieval.js";
import { Run, type RunOptions } from "../loop/run.js";
import { runPlanner } from "../loop/runner.js";
import { localPlanner } from "../planners/local/index.js";
import { choosePlanner } from "./planner-choice.js";
import { withSourcePlaces } from "./source-places.js";

/** Claude must be done this long before the deadline, so that the local planner can still answer if it fails. */
const FALLBACK_RESERVE_MS = 3000;
export const FIRST_FINDINGS_ONLY = "The model gave no sound answer, so this is the local planner's first pass.";

export interface RetrieveOptions extends RunOptions {
  /** By default GRAPH_RETRIEVER_PLANNER, or else `local`. */
  planner?: PlannerName;
  /** For the Claude planner. By default GRAPH_RETRIEVER_MODEL, or else a current Sonnet. */
  model?: string;
  /** Whether to leave suggestions in `retrieval-feedback/`. */
  feedback?: boolean;
  /** Fail unless the graph was indexed at this commit. */
  revision?: string;
}

export async function retrieve(
  ontology: Ontology,
  question: string,
  options: RetrieveOptions = {},
): Promise<Retrieval> {
  const ask = choosePlanner(options.planner) === "claude" ? retrieveWithClaude : retrieveLocally;
  return atRevision(ontology, options.revision, (pinned) => ask(pinned, question, options));
}

async function retrieveLocally(ontology: Ontology, question: string, options: RetrieveOptions): Promise<Retrieval> {
  const run = new Run(ontology, question, options);
  try {
    // git looks at the checkout while the loop runs.
    const [judge, draft] = await Promise.all([freshnessJudge(ontology), runPlanner(run, localPlanner)]);
    return await conclude(run, "local", draft, options, judge);
  } finally {
    run.release();
  }
}

async function retrieveWithClaude(ontology: Ontology, question: string, options: RetrieveOptions): Promise<Retrieval> {
  const { driveClaude } = await import("../planners/claude/index.js");
  const run = new Run(ontology, question, options);
  const reserve = Math.max(1, Math.min(run.bounds.deadlineMs / 4, FALLBACK_RESERVE_MS));
  const deadline = performance.now() + run.bounds.deadlineMs - reserve;
  try {
    const { draft, answered, failure } = await driveClaude(run, { model: options.model, deadline });
    if (failure === undefined) {
      const retrieval = await conclude(run, "claude", draft, options);
      if (!answered) retrieval.warnings.push(FIRST_FINDINGS_ONLY);
      return retrieval;
    }
    const deadlineMs = Math.max(0, deadline - performance.now()) + reserve;
    const local = await retrieveLocally(ontology, question, { ...options, deadlineMs });
    const warning = `The Claude planner failed, so this is the local planner's answer: ${failure}.`;
    return { ...local, ...(run.usage && { usage: run.usage }), warnings: [warning, ...local.warnings] };
  } finally {
    run.release();
  }
}

/** Completes a run that has stopped, whoever drove it. */
export async function conclude(
  run: Run,
  planner: PlannerName,
  draft: Draft | undefined,
  options: RetrieveOptions,
  judge?: FreshnessJudge,
): Promise<Retrieval> {
  const answer = await assembleAnswer(run, planner, draft);
  const freshness = (judge ?? (await freshnessJudge(run.ontology)))(citedPaths(run.ontology, answer.answer));
  const retrieval: Retrieval = { ...answer, freshness, feedback_file: null };
  return options.feedback ? withFeedback(run, await withSourcePlaces(run, retrieval), draft) : retrieval;
}
