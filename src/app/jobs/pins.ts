// What has to stay the same for results to belong in one file, whenever and wherever they were made.
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Task } from "./task.js";

export interface Pins {
  repo: string;
  generation: string;
  /** A digest; null for the local planner, which has no prompt. */
  prompt: string | null;
  /** The search that is really used, since embeddings can be built or switched off between runs. */
  search: string;
  options: Record<string, unknown>;
}

export async function pinsOf(ontology: Ontology, task: Task): Promise<Pins> {
  const { mode, semantic } = await ontology.searcher.chooseMode(task.mode);
  return {
    repo: ontology.graph.repo,
    generation: ontology.graph.generation,
    prompt: task.planner === "claude" ? digest(await promptOf(task)) : null,
    search: semantic ? `${mode.mode} with ${semantic.status.model}` : mode.mode,
    options: { ...task },
  };
}

async function promptOf({ command }: Task): Promise<string> {
  if (command === "dedup") return (await import("../../retrieval/planners/claude/dedup.js")).DEDUP_PROMPT;
  return (await import("../../retrieval/agent/prompt.js")).agentPrompt();
}

/** Each difference, as a clause. */
export function changesBetween(before: Pins, now: Pins): string[] {
  const shown = (value: unknown): string => String(value ?? "unset");
  const options = unique([...Object.keys(before.options), ...Object.keys(now.options)]);
  const pairs: [string, unknown, unknown][] = [
    ["the repo", before.repo, now.repo],
    ["the substrate's generation", before.generation, now.generation],
    ["the prompt", before.prompt, now.prompt],
    ["the search", before.search, now.search],
    ...options.map((name): [string, unknown, unknown] => [
      `the option ${name}`,
      before.options[name],
      now.options[name],
    ]),
  ];
  return pairs.flatMap(([what, was, is]) =>
    isDeepStrictEqual(was, is) ? [] : `${what} is ${shown(is)}, not ${shown(was)}`,
  );
}
