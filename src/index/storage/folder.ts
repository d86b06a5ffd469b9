// One file holds a substrate's current generation, so a new generation replaces the old.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { cacheRoot } from "../../base/cache-folder.js";
import { digest } from "../../base/digest.js";
import type { Substrate } from "../../sources/substrate/workspace.js";

const HOUR_MS = 3_600_000;
/** What a killed build left, and the indexes of substrates that have moved or are no longer used. */
const LIFETIMES: [pattern: RegExp, milliseconds: number][] = [
  [/^[0-9a-f]{16}\.index\.[0-9a-f-]+\.tmp$/, HOUR_MS],
  [/^[0-9a-f]{16}\.index$/, 30 * 24 * HOUR_MS],
];

const indexFolder = (): string => join(cacheRoot(), "indexes");

export function indexPath(substrate: Substrate, roots: { source?: string; documentation?: string }): string {
  return join(indexFolder(), `${digest(JSON.stringify([substrate.dir, roots.source, roots.documentation]))}.index`);
}

export function clearOldFiles(): void {
  for (const name of readdirSync(indexFolder())) {
    const lifetime = LIFETIMES.find(([pattern]) => pattern.test(name))?.[1] ?? Infinity;
    try {
      const path = join(indexFolder(), name);
      const { atimeMs, mtimeMs } = statSync(path);
      if (Date.now() - Math.max(atimeMs, mtimeMs) > lifetime) rmSync(path);
    } catch {
      // Another process cleared it first, or still has it open.
    }
  }
}
