import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder, this one or above, that is the top of a git work tree. */
export function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}

/** git keeps a submodule's data under `modules/` of its parent's, and leaves a file in the work tree that says so. */
export function isSubmodule(top: string): boolean {
  try {
    const link = readFileSync(join(top, ".git"), "utf8");
    return /[\\/]modules[\\/]/.test(link) && !/[\\/]worktrees[\\/][^\\/]+$/.test(link);
  } catch {
    return false;
  }
}
