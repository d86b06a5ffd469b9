// A whole duplicate check: the local evidence, and Claude's opinion where that leaves doubt.
import { InputError } from "../base/errors.js";
import type { PlannerName, TokenUsage } from "../loop/retrieval.js";
import { requireCredentials } from "../planners/claude/client.js";
import { isDoubtful } from "../tools/dedup/model.js";
import { type DedupInput, type DedupResult, dedupTool } from "../tools/dedup.js";
import type { Ontology } from "../tools/ontology.js";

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
  { planner = "local", model, signal }: Pick<DedupOptions, "planner" | "model" | "signal">,
): Promise<Dedup> {
  if (planner !== "local" && planner !== "claude")
    throw new InputError(`The planner is "local" or "claude", not "${planner}".`);
  if (planner === "claude") requireCredentials();
  const local = await dedupTool.run(ontology, input);
  if (planner === "local" || !isDoubtful(local.score)) return local;
  const { secondOpinion } = await import("../planners/claude/dedup.js");
  return secondOpinion(ontology.graph, input.text, local, { model, signal });
}
