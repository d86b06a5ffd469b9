import { setImmediate } from "node:timers/promises";

const TURN_MS = 50;

export interface Watcher {
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

/**
 * For work that never waits. Awaited between its steps, this now and then reports progress and gives the event loop a
 * turn, so that a signal is heard. Work that is over quickly reports nothing.
 */
export function pacer({ onProgress }: Watcher): (done: number, total: number) => Promise<void> | undefined {
  let last = performance.now();
  return (done, total) => {
    if (performance.now() - last < TURN_MS) return undefined;
    last = performance.now();
    onProgress?.(done, total);
    return setImmediate();
  };
}

/** Work that pauses between its steps, and yields the share of it that is done. */
export type Steps<Result> = Generator<number, Result, undefined>;

/** Runs the steps at a `pacer`'s pace. It throws the signal's reason once that is aborted. */
export async function inTurns<Result>(steps: Steps<Result>, watcher: Watcher): Promise<Result> {
  const pace = pacer(watcher);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    const turn = pace(step.value, 1);
    if (turn) await turn;
    watcher.signal?.throwIfAborted();
  }
}

/** The same steps, as one stretch of a larger work. */
export function* stretch<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}

/** A step for each item. */
export function* eachOf<Item>(items: readonly Item[], work: (item: Item) => void): Steps<void> {
  for (const [done, item] of items.entries()) {
    yield done / items.length;
    work(item);
  }
}
