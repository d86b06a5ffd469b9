import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** A file's clock ticks coarsely. Reading only after a tick has passed means a later edit gets a later stamp. */
const CLOCK_TICK_MS = 20;

export interface Stamp {
  /** Differs after any write to the file; empty when the file is gone. */
  text: string;
  size: number;
  changedAt: number;
}

export function stampOf(path: string): Stamp {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) return stampFrom(stats);
  } catch {
    // A file that cannot be examined cannot be read either, and reading it reports why.
  }
  return { text: "", size: 0, changedAt: 0 };
}

export function stampFrom({ size, mtimeMs, ctimeMs, ino }: Stats): Stamp {
  return { text: `${size} ${mtimeMs} ${ctimeMs} ${ino}`, size, changedAt: ctimeMs };
}

/** Of the folder's files that have one of these lower-case names, in any letter case. */
export function stampsIn(folder: string, names: readonly string[]): Stamp[] {
  try {
    return readdirSync(folder).flatMap((name) =>
      names.includes(name.toLowerCase()) ? stampOf(join(folder, name)) : [],
    );
  } catch {
    // Listing the inputs reports it.
    return [];
  }
}

/** Whether another write to any of the files would change its stamp. */
export function areSettled(stamps: readonly Stamp[]): boolean {
  const now = Date.now();
  return stamps.every(({ changedAt }) => Math.abs(now - changedAt) > CLOCK_TICK_MS);
}

/** To be awaited between taking stamps and reading the files. */
export async function settle(stamps: readonly Stamp[]): Promise<void> {
  if (!areSettled(stamps)) await setTimeout(CLOCK_TICK_MS);
}
