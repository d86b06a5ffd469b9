import type { Items } from "./input/read.js";
import type { JournalEntry } from "./output/journal.js";

interface Unfinished {
  /** Absent for a row that could not be read. */
  id?: string;
  status: "failed" | "skipped";
  /** `file:line` in the input. */
  at: string;
  reason: string;
}

export interface Summary {
  out: string;
  total: number;
  done: number;
  failed: number;
  /** Rows that were rejected, and items that were never started. */
  skipped: number;
  /** Of those done, how many earlier runs had kept. */
  earlier: number;
  /** Of all runs on this output. */
  tokens: number;
  /** Why items were left unstarted. */
  stopped: string | undefined;
  unfinished: Unfinished[];
}

export function summarise(
  { items, rejected }: Items,
  entries: ReadonlyMap<string, JournalEntry>,
  { out, ...run }: Pick<Summary, "out" | "earlier" | "tokens" | "stopped">,
): Summary {
  const unfinished = rejected.map(
    ({ file, line, message }): Unfinished => ({ status: "skipped", at: `${file}:${line}`, reason: message }),
  );
  for (const { id, file, line } of items) {
    const entry = entries.get(id);
    const reason = entry ? entry.error : "not started";
    if (reason !== undefined)
      unfinished.push({ id, status: entry ? "failed" : "skipped", at: `${file}:${line}`, reason });
  }
  const total = items.length + rejected.length;
  const failed = unfinished.filter(({ status }) => status === "failed").length;
  return {
    out,
    total,
    done: total - unfinished.length,
    failed,
    skipped: unfinished.length - failed,
    ...run,
    unfinished,
  };
}
