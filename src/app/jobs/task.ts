// What a run does to each item. The command and the workers both call `perform`.
import { messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Mode } from "../../query/tools/results.js";
import { dedup } from "../../retrieval/library/dedup.js";
import { retrieve } from "../../retrieval/library/retrieve.js";
import { tokensOf } from "../../retrieval/loop/bounds.js";
import type { PlannerName } from "../../retrieval/loop/retrieval.js";
import type { Item, OutputRow } from "./item.js";

/** Everything that can change a result. An option that was not given is absent. */
export interface Task {
  command: "dedup" | "batch";
  planner: PlannerName;
  model?: string;
  mode?: Mode;
  labels?: string[];
  limit?: number;
  maxIterations?: number;
  deadlineMs?: number;
  feedback?: boolean;
}

export const TEXT_FIELD = { dedup: "text", batch: "question" } as const;

export async function perform(
  ontology: Ontology,
  { command, ...options }: Task,
  { id, text }: Pick<Item, "id" | "text">,
  tokenBudget: number | undefined,
): Promise<OutputRow> {
  if (!text) return { id, error: `It has no ${TEXT_FIELD[command]}.` };
  try {
    if (command === "dedup") {
      // The summary says these once, for all drafts.
      const { search, warnings, ...result } = await dedup(ontology, { ...options, id, text }, options);
      return { id, ...result };
    }
    const retrieval = await retrieve(ontology, text, { ...options, tokenBudget, pinned: true });
    const { answer, stop_reason, planner, usage, warnings } = retrieval;
    // A fallback to the local planner is not what was asked for, so the next run tries again.
    if (stop_reason === "error" || planner !== options.planner)
      return { id, error: warnings.find((text) => /planner failed/.test(text)) ?? "The planner failed.", ...retrieval };
    if (stop_reason === "budget" && tokensOf(usage) >= (tokenBudget ?? Infinity))
      return { id, error: "The run's token budget ran out before it was answered.", ...retrieval };
    // It would read as if the graph had no answer.
    if (stop_reason === "budget" && !answer.length)
      return { id, error: "Its time or tokens ran out before anything was found.", ...retrieval };
    return { id, ...retrieval };
  } catch (error) {
    if (error instanceof CacheDamaged) throw error;
    return { id, error: messageOf(error) };
  }
}
