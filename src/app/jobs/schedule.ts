// Runs items a few at a time, within a budget of tokens.
import { setImmediate as nextTurn } from "node:timers/promises";
import { DEFAULT_TOKEN_BUDGET, tokensOf } from "../../retrieval/loop/bounds.js";
import type { Execute, Item, OutputRow } from "./item.js";

interface Limits {
  concurrency: number;
  /** What is left of the run's budget. */
  tokens: number;
  /** Once it aborts, no item starts. Those that are running finish. */
  signal?: AbortSignal;
}

/** Returns the tokens spent. If `execute` or `keep` throws, the running items end first. */
export async function schedule(
  items: readonly Item[],
  execute: Execute,
  keep: (row: OutputRow) => void,
  { concurrency, tokens, signal }: Limits,
): Promise<number> {
  const running = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let spent = 0;
  /** The most that one item has cost. It is unknown at first, so under a budget the first items run one at a time. */
  let highestCost: number | undefined;
  const fitsBudget = (count: number): boolean =>
    tokens === Infinity || spent + count * (highestCost ?? Infinity) <= tokens;
  const hasRoom = (): boolean => running.size < concurrency && fitsBudget(running.size + 1);

  const start = async (item: Item): Promise<void> => {
    const left = tokens - spent;
    const row = await execute(item, left < DEFAULT_TOKEN_BUDGET ? left : undefined);
    if (!row) return;
    const cost = tokensOf(row.usage);
    spent += cost;
    if (cost > 0) highestCost = Math.max(highestCost ?? 0, cost);
    keep(row);
  };

  for (const item of items) {
    // Local work never waits, so without this no signal or timer would be heard.
    await nextTurn();
    while (running.size && !hasRoom()) await Promise.race(running);
    if (errors.length || signal?.aborted || spent >= tokens) break;
    const task: Promise<void> = start(item)
      .catch((error: unknown) => void errors.push(error))
      .finally(() => running.delete(task));
    running.add(task);
  }
  await Promise.all(running);
  if (errors.length) throw errors[0];
  return spent;
}
