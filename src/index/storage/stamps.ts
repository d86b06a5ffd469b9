import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** A file's clock ticks coarsely. Reading only after a tick has passed means a later edit gets a later stamp. */
export const CLOCK_TICK_MS = 20;

export interface Stamp {
  /** Differs after any write to the file; empty when the file is gone. */
  text: string;
  size: number;
  changedAt: number;
}

export function stampOf(path: string): Stamp {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) {
      const { size, mtimeMs, ctimeMs, ino } = stats;
      return { text: `${size} ${mtimeMs} ${ctimeMs} ${ino}`, size, changedAt: ctimeMs };
    }
  } catch {
    // A file that cannot be examined cannot be read either, and reading it reports why.
  }
  return { text: "", size: 0, changedAt: 0 };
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
