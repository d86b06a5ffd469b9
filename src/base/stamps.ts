import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** A file's clock ticks coarsely. Reading only after a tick has passed means a later edit gets a later stamp. */
const CLOCK_TICK_MS = 20;
const GONE = -1;

export class Stamp {
  readonly size: number;
  readonly changedAt: number;
  private readonly modifiedAt: number;
  private readonly inode: number;
  private printed: string | undefined;

  /** Without stats, of a file that is gone. */
  constructor(stats?: Stats) {
    this.size = stats?.size ?? 0;
    this.changedAt = stats?.ctimeMs ?? 0;
    this.modifiedAt = stats?.mtimeMs ?? 0;
    this.inode = stats?.ino ?? GONE;
  }

  /** Differs after any write to the file; empty when the file is gone. */
  get text(): string {
    this.printed ??= this.inode === GONE ? "" : `${this.size} ${this.modifiedAt} ${this.changedAt} ${this.inode}`;
    return this.printed;
  }

  /** All that the texts say, without the cost of printing thousands of fractions. */
  static bytesOf(stamps: readonly Stamp[]): Uint8Array {
    const numbers = new Float64Array(4 * stamps.length);
    stamps.forEach(({ size, modifiedAt, changedAt, inode }, i) => {
      numbers[4 * i] = size;
      numbers[4 * i + 1] = modifiedAt;
      numbers[4 * i + 2] = changedAt;
      numbers[4 * i + 3] = inode;
    });
    return new Uint8Array(numbers.buffer);
  }
}

export function stampOf(path: string): Stamp {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) return new Stamp(stats);
  } catch {
    // A file that cannot be examined cannot be read either, and reading it reports why.
  }
  return new Stamp();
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
