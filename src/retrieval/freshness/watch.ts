// Tells a long-lived process that no file has been added to a checkout, for a fraction of the cost of listing it.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { CLOCK_TICK_MS } from "../../index/storage/stamps.js";

/**
 * Returns a test of whether the tree still has the same files. Adding one changes its folder's time, so this
 * notes the times of the folders, of the ignore rules, and of the files that are not `isIndexed`.
 */
export async function watchTree(
  root: string,
  lineage: string,
  isIndexed: (path: string) => boolean,
): Promise<() => boolean> {
  const { listFiles } = await import("../../sources/code/files/list.js");
  const began = Date.now();
  const times = new Map<string, number>();
  const note = (path: string): boolean => {
    if (isIndexed(path) && !path.endsWith(".gitignore")) return false;
    times.set(join(root, path), changedAt(join(root, path)));
    return true;
  };
  note(".");
  note(".git/info/exclude");
  for (const { path, reason } of listFiles(root, lineage, note).skips)
    if (reason === "ignored") times.delete(join(root, path.replace(/\/$/, "")));
  const noted = [...times];
  // A second change within one tick of the clock would leave the same time.
  const settled = noted.every(([, time]) => time < began - CLOCK_TICK_MS);
  return () => settled && noted.every(([path, time]) => changedAt(path) === time);
}

function changedAt(path: string): number {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return 0;
  }
}
