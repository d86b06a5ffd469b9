import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder, this one or above, that is the top of a git work tree. */
export function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}
