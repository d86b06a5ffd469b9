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
