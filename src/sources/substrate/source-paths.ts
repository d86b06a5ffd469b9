// Paths from the source root, which come from files that anyone may have written.
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isInside, reallyInside } from "./folder.js";
import { MAX_FILE_BYTES } from "./limits.js";

/** Whether a path of the checkout belongs to the ontology, and so is no source. */
export function isOntologyFile({ workspace }: { workspace: string }, sourceRoot: string, path: string): boolean {
  return path.startsWith("lineage/") || isInside(join(workspace, "lineage"), resolve(sourceRoot, path));
}

/** Nothing when the file is gone, unreadable or too large, or when `..` or a link leads out of the root. */
export function readSource(sourceRoot: string, path: string): Buffer | undefined {
  const full = resolve(sourceRoot, path);
  try {
    const stats = reallyInside(sourceRoot, full) ? statSync(full) : undefined;
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(full) : undefined;
  } catch {
    return undefined;
  }
}
