// What `dedup`, `batch` and `worker` share: their flags, and a durable run with its progress and summary.

import { type Command, Option } from "commander";
import type { Mode } from "../../query/tools/results.js";
import { choosePlanner } from "../../retrieval/library/planner-choice.js";
import type { PlannerName } from "../../retrieval/loop/retrieval.js";
import { chooseModel, requireCredentials } from "../../retrieval/planners/claude/client.js";
import type { Summary } from "../jobs/summary.js";
import type { Task } from "../jobs/task.js";
import type { CommonFlags } from "./command.js";
import { modelOption, modeOption, wholeNumber } from "./flags.js";
import { withOntology } from "./open.js";
import { termination } from "./signals.js";
import { note, printJson, progress, warn } from "./terminal.js";

const LOG_INTERVAL_MS = 10_000;
const MAX_FAILURES_SHOWN = 20;

export interface JobFlags extends CommonFlags {
  planner?: PlannerName;
  model?: string;
  mode?: Mode;
  restart?: boolean;
  concurrency?: number;
  tokenBudget?: number;
  queue?: string;
  wait?: number;
}

export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).env("GRAPH_RETRIEVER_QUEUE");
}

export function withJobFlags(command: Command): Command {
  return command
    .addOption(modelOption())
    .addOption(modeOption())
    .option("--restart", "discard what an earlier run left in the output, and start again")
    .option("--concurrency <n>", "items in hand at once (default: 1; with Claude 4; with a queue 16)", wholeNumber(1))
    .option("--token-budget <n>", "tokens that Claude may use in the whole run, resumptions included", wholeNumber(1))
    .addOption(queueOption("have workers do the items, through this Redis"))
    .option("--wait <seconds>", "stop when no worker has taken a job for this long (default: 60)", wholeNumber(1));
}

export async function runJob(
  input: string,
  out: string,
  options: Omit<Task, "planner">,
  flags: JobFlags,
): Promise<void> {
  const [{ describeFields, readItems }, { runDurably }, { TEXT_FIELD }] = await Promise.all([
    import("../jobs/input/read.js"),
    import("../jobs/run.js"),
    import("../jobs/task.js"),
  ]);
  const { mode } = flags;
  const planner = choosePlanner(flags.planner);
  if (planner === "claude" && !flags.queue) requireCredentials();
  const task: Task = { ...options, planner, mode, model: planner === "claude" ? chooseModel(flags.model) : undefined };
  const items = readItems(input, TEXT_FIELD[task.command]);
  const fields = describeFields(items, TEXT_FIELD[task.command]);
  if (fields) note(fields);
  const bar = progress("Finished");
  let nextLog = performance.now() + LOG_INTERVAL_MS;
  const onProgress = (done: number, total: number): void => {
    bar.update(done, total);
    if (process.stderr.isTTY || performance.now() < nextLog) return;
    note(`Finished ${done} of ${total}`);
    nextLog = performance.now() + LOG_INTERVAL_MS;
  };
  let { restart } = flags;
  const summary = await withOntology(flags, (ontology) => {
    const settings = { ...flags, input, out, restart, signal: termination(), onProgress, warn };
    // If the cache proves damaged, this function is called again. It must then resume, and not restart once more.
    restart = false;
    return runDurably(ontology, task, items, settings).finally(bar.end);
  });
  if (flags.json) printJson(summary);
  note(summaryLines(summary).join("\n"));
  if (summary.done < summary.total) process.exitCode = 1;
}

function summaryLines({ out, done, failed, skipped, earlier, tokens, stopped, unfinished }: Summary): string[] {
  const failures = unfinished.filter(({ status }) => status === "failed");
  const asides = [earlier && `${earlier} kept from an earlier run`, tokens && `${tokens} tokens`].filter(Boolean);
  return [
    ...failures.slice(0, MAX_FAILURES_SHOWN).map(({ at, id, reason }) => `${at}: ${id} failed. ${reason}`),
    ...(failed > MAX_FAILURES_SHOWN ? [`${failed - MAX_FAILURES_SHOWN} more failed; their rows have an "error".`] : []),
    ...(stopped ? [`The run stopped early: ${stopped}. Run it again to finish the rest.`] : []),
    `${out}: ${done} done, ${failed} failed, ${skipped} skipped${asides.length ? ` (${asides.join("; ")})` : ""}.`,
  ];
}
