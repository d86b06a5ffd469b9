// A whole duplicate check: the local evidence, and Claude's opinion where that leaves doubt.

import { isDoubtful } from "../../query/analysis/dedup/verdict.js";
import { type DedupInput, type DedupResult, dedupTool } from "../../query/analysis/dedup.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { PlannerName, TokenUsage } from "../loop/retrieval.js";
import { requireCredentials } from "../planners/claude/client.js";
import { choosePlanner } from "./planner-choice.js";

export interface DedupOptions extends Omit<DedupInput, "text"> {
  /** With `claude`, a doubtful draft and its candidates are sent to Claude. */
  planner?: PlannerName;
  model?: string;
  signal?: AbortSignal;
}

export interface Dedup extends DedupResult {
  /** Present when Claude was asked. */
  usage?: TokenUsage;
  /** Why Claude gave no opinion. The verdict is then the local one. */
  error?: string;
}

export async function dedup(
  ontology: Ontology,
  input: DedupInput,
  { planner: chosen, model, signal }: Pick<DedupOptions, "planner" | "model" | "signal">,
): Promise<Dedup> {
  const planner = choosePlanner(chosen);
  if (planner === "claude") requireCredentials();
  const local = await dedupTool.run(ontology, input);
  if (planner === "local" || !isDoubtful(local)) return local;
  const { secondOpinion } = await import("../planners/claude/dedup.js");
  return secondOpinion(ontology.graph, input.text, local, { model, signal });
}
