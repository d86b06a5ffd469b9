// Finds the files that say where HEAD is, so that noticing a new commit costs no call of git.
import { readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { runGit } from "../../base/git.js";
import { workTreeOf } from "../../base/work-tree.js";

/** The nearest `.git` at or above the folder. */
export function dotGitOf(folder: string): string | undefined {
  const top = workTreeOf(realpathSync(folder));
  return top && join(top, ".git");
}

/** One of them is written by whatever changes the commits that HEAD descends from. Some may not exist. */
export async function headFiles(folder: string): Promise<string[]> {
  const out = await runGit(folder, ["rev-parse", "--git-dir", "--git-common-dir"]);
  const [own = "", common = ""] = out.split("\n").map((path) => resolve(realpathSync(folder), path));
  const branch = /^ref: (.+)/.exec(readFileSync(join(own, "HEAD"), "utf8"))?.[1];
  return [
    ...["HEAD", "reftable/tables.list"].map((name) => join(own, name)),
    ...["packed-refs", "shallow", "reftable/tables.list", ...(branch ? [branch] : [])].map((name) =>
      join(common, name),
    ),
  ];
}
