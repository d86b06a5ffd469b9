// Which files changed, in a checkout and in its submodules, and what a commit has in them.
import { randomUUID } from "node:crypto";
import { at, unique } from "./collections.js";
import { type Checkout, commitOf, entries, presentFiles, runGit, streamGit, submodulesOf } from "./git.js";

/** The changes of one checkout. */
export interface Changes {
  checkout: Checkout;
  /** From the outermost checkout's folder to this one's: empty, or ending in a slash. */
  prefix: string;
  /** With no `from`, every file is new. With no `to`, they end in the work tree. */
  from?: string;
  to?: string;
  /** A rename is both of its names. */
  paths: string[];
  /** A commit that a submodule lacks. All its files are then taken to have changed. */
  lacks?: string;
}

/** From one commit to another, or to the work tree with its staged, unstaged and untracked files. */
export async function changesIn(
  checkout: Checkout,
  from?: string,
  to?: string,
  prefix: string = "",
): Promise<Changes[]> {
  const [paths, submodules] = await Promise.all([changedPaths(checkout, from, to), submodulesOf(checkout.folder)]);
  const all: Changes[] = [{ checkout, prefix, from, to, paths: paths.filter((path) => !submodules.has(path)) }];
  for (const [path, inner] of submodules) {
    const [start, end] = await Promise.all([from, to].map((commit) => commit && recordedAt(checkout, commit, path)));
    if (to && (!end || start === end)) continue;
    const lacks = await firstMissing(inner, [start, end]);
    const innerPrefix = `${prefix}${path}/`;
    if (lacks) all.push({ checkout: inner, prefix: innerPrefix, paths: await presentFiles(inner.folder), lacks });
    else all.push(...(await changesIn(inner, start, end, innerPrefix)));
  }
  return all;
}

async function changedPaths({ folder, prefix, head }: Checkout, from?: string, to?: string): Promise<string[]> {
  const end = to ?? head;
  const listing = from
    ? ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", from, end ?? "", "--"]
    : ["ls-tree", "-r", "-z", "--name-only", end ?? ""];
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const [committed, uncommitted] = await Promise.all([
    end && end !== from ? entries(folder, listing) : [],
    to ? [] : entries(folder, ["status", ...flags, "--", "."]),
  ]);
  return unique([...committed, ...uncommitted.map((line) => line.slice("XY ".length + prefix.length))]);
}

/** The commit of a submodule that a commit of the checkout around it records. */
async function recordedAt({ folder }: Checkout, commit: string, path: string): Promise<string | undefined> {
  const [entry = ""] = await entries(folder, ["ls-tree", "-z", commit, "--", `./${path}`]);
  return /^\d+ commit (\w+)/.exec(entry)?.[1];
}

async function firstMissing(checkout: Checkout, commits: (string | undefined)[]): Promise<string | undefined> {
  for (const commit of commits) if (commit && !(await commitOf(checkout, commit))) return commit;
  return undefined;
}

/** The texts of the files that a commit has, read as UTF-8. One that is too large to read is `null`. */
export async function textsAt(
  { folder }: Checkout,
  commit: string,
  paths: string[],
  mostBytes: number,
): Promise<Map<string, string | null>> {
  // git reads the names a line at a time, so one with a line break cannot be asked for.
  const texts = new Map<string, string | null>(paths.flatMap((path) => (/[\n\r]/.test(path) ? [[path, null]] : [])));
  const asked = paths.filter((path) => !texts.has(path));
  if (!asked.length) return texts;
  const input = asked.map((path) => `${commit}:./${path}\n`).join("");
  const sizes = await runGit(folder, ["cat-file", "--batch-check"], { input });
  const blobs: { id: string; path: string }[] = [];
  for (const [i, line] of sizes.split("\n").entries()) {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(line) ?? [];
    if (!id) continue;
    if (Number(size) <= mostBytes) blobs.push({ id, path: at(asked, i) });
    else texts.set(at(asked, i), null);
  }
  if (!blobs.length) return texts;
  // Sizes count bytes, and the output is decoded, so a mark that no file has stands between the files.
  const mark = randomUUID();
  const options = { input: blobs.map(({ id }) => `${id}\n`).join(""), separator: `${mark}\n` };
  // The first record is the empty text before the first mark.
  let i = -1;
  for await (const text of streamGit(folder, ["cat-file", `--batch=${mark}`], options)) {
    const blob = blobs[i++];
    if (blob) texts.set(blob.path, text.slice(0, -1));
  }
  return texts;
}
