// A durable run: the one mechanism behind `dedup FILE` and `batch FILE`.

import { codeOf, messageOf, OperationError } from "../../base/errors.js";
import { groupDrafts } from "../../query/analysis/dedup/groups.js";
import { unknownValueWarnings } from "../../query/tools/filter.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { fallbackWarnings } from "../../retrieval/loop/outcome.js";
import { describeProblem, type Items } from "./input/read.js";
import type { Execute, OutputRow } from "./item.js";
import { Journal } from "./output/journal.js";
import { lock } from "./output/lock.js";
import { resume } from "./output/resume.js";
import { outputPath } from "./output/target.js";
import { type Pins, pinsOf } from "./pins.js";
import { schedule } from "./schedule.js";
import { type Summary, summarise } from "./summary.js";
import { perform, type Task } from "./task.js";

/** Enough to hide a model's latency, and to keep a few workers busy. */
const DEFAULT_CONCURRENCY = { local: 1, claude: 4, queue: 16 };

interface RunSettings {
  input: string;
  out: string;
  restart?: boolean;
  concurrency?: number;
  tokenBudget?: number;
  /** A Redis URL. */
  queue?: string;
  /** Seconds to go on while no worker takes a job. */
  wait?: number;
  signal?: AbortSignal;
  onProgress(done: number, total: number): void;
  warn(message: string): void;
}

export async function runDurably(
  ontology: Ontology,
  task: Task,
  input: Items,
  settings: RunSettings,
): Promise<Summary> {
  const out = outputPath(settings.out, settings.input, ontology.substrate);
  const { mode } = await ontology.searcher.chooseMode(task.mode);
  const pins = await pinsOf(ontology, task);
  const warnings = [
    ...ontology.warnings,
    ...unknownValueWarnings(ontology.graph, task),
    ...fallbackWarnings(mode),
    ...(input.items.length ? [] : [`${settings.input} holds nothing to run.`]),
    ...[...input.warnings, ...input.rejected].map(describeProblem),
  ];
  for (const warning of warnings) settings.warn(warning);

  const held = await lock(out).catch((error: unknown) => {
    throw explained(error, out);
  });
  const journal = new Journal(out, held);
  try {
    const { items } = input;
    const spentBefore = await resume(out, journal, input, pins, settings.restart ?? false);
    for (const line of journal.damagedLines) settings.warn(`${out}:${line}: a damaged line was dropped.`);
    const earlier = journal.entries.size;
    const { spent, stopped } = await runRest(ontology, task, { items, pins, journal, spentBefore }, settings);
    const ids = items.map(({ id }) => id);
    journal.rewrite(ids, task.command === "dedup" ? withGroups(ontology, input, journal) : undefined);
    return summarise(input, journal.entries, { out: settings.out, earlier, tokens: spentBefore + spent, stopped });
  } catch (error) {
    const fault = explained(error, out);
    if (!(fault instanceof OperationError)) throw fault;
    throw new OperationError(
      `${fault.message}\n${settings.out}: ${journal.entries.size} of ${input.items.length} kept.`,
    );
  } finally {
    journal.close();
    held.release();
  }
}

interface State extends Pick<Items, "items"> {
  pins: Pins;
  journal: Journal;
  spentBefore: number;
}

async function runRest(
  ontology: Ontology,
  task: Task,
  { items, pins, journal, spentBefore }: State,
  settings: RunSettings,
): Promise<{ spent: number; stopped: string | undefined }> {
  const { queue, signal } = settings;
  const rest = items.filter(({ id }) => !journal.entries.has(id));
  const remote =
    queue && rest.length ? await (await import("./queue/submit.js")).openQueue(queue, pins, settings) : undefined;
  const execute: Execute = remote?.execute ?? ((item, tokens) => perform(ontology, task, item, tokens));
  const keep = (row: OutputRow): void => {
    journal.append(row);
    settings.onProgress(journal.entries.size, items.length);
  };
  try {
    const spent = await schedule(rest, execute, keep, {
      concurrency: settings.concurrency ?? DEFAULT_CONCURRENCY[queue ? "queue" : task.planner],
      tokens: task.planner === "claude" ? (settings.tokenBudget ?? Infinity) - spentBefore : Infinity,
      signal,
    });
    const why = signal?.aborted ? "it was interrupted" : "its token budget is spent; raise --token-budget";
    return { spent, stopped: journal.entries.size < items.length ? why : undefined };
  } finally {
    await remote?.close();
  }
}

/** Gives each row its `group`. Groups are worked out from all the drafts, so earlier runs' rows get them too. */
function withGroups(ontology: Ontology, { items }: Items, journal: Journal): (row: OutputRow) => OutputRow {
  const repeats = new Map<string, string>();
  for (const { id, verdict, candidates } of journal.rows(items.map(({ id }) => id))) {
    if (verdict === "duplicate" && Array.isArray(candidates)) repeats.set(id, candidates[0]?.node_id);
  }
  const groups = groupDrafts(ontology.searcher.index, items, repeats);
  return ({ group, ...row }) => ({ ...row, group: groups.get(row.id) });
}

/** A system error, as a message with its remedy. */
function explained(error: unknown, out: string): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  const full = ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
  const cause = full ? `there is no room (${codeOf(error)}). Free some space` : `${messageOf(error)}. Mend that`;
  return new OperationError(`Cannot write ${out}: ${cause}, then run the same command to finish the rest.`);
}
