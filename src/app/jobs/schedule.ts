// Runs items a few at a time, within a budget of tokens.
import { setImmediate as nextTurn } from "node:timers/promises";
import { DEFAULT_TOKEN_BUDGET } from "../../retrieval/loop/bounds.js";
import { tokensOf } from "../../retrieval/loop/run.js";
import type { Execute, Item, OutputRow } from "./item.js";

interface Limits {
  concurrency: number;
  /** What is left of the run's budget. */
  tokens: number;
  /** Once it aborts, no item starts. Those in hand finish. */
  signal?: AbortSignal;
}

/** Returns the tokens spent. If `execute` or `keep` throws, the items in hand end first. */
export async function schedule(
  items: readonly Item[],
  execute: Execute,
  keep: (row: OutputRow) => void,
  { concurrency, tokens, signal }: Limits,
): Promise<number> {
  const inHand = new Set<Promise<void>>();
  const errors: unknown[] = [];
  let spent = 0;
  /** Unknown until an item has cost something, so under a budget the first run alone. */
  let dearest: number | undefined;
  const hasRoom = (): boolean =>
    inHand.size < concurrency && (tokens === Infinity || spent + (inHand.size + 1) * (dearest ?? Infinity) <= tokens);

  const start = async (item: Item): Promise<void> => {
    const left = tokens - spent;
    const row = await execute(item, left < DEFAULT_TOKEN_BUDGET ? left : undefined);
    if (!row) return;
    spent += tokensOf(row.usage);
    dearest = Math.max(dearest ?? 0, tokensOf(row.usage)) || undefined;
    keep(row);
  };

  for (const item of items) {
    // Local work never waits, so without this no signal or timer would be heard.
    await nextTurn();
    while (inHand.size && !hasRoom()) await Promise.race(inHand);
    if (errors.length || signal?.aborted || spent >= tokens) break;
    const running: Promise<void> = start(item)
      .catch((error: unknown) => void errors.push(error))
      .finally(() => inHand.delete(running));
    inHand.add(running);
  }
  await Promise.all(inHand);
  if (errors.length) throw errors[0];
  return spent;
}
