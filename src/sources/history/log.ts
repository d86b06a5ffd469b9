// Reads commits with git's plumbing, whose output no setting of the user's changes.
import { posix } from "node:path";
import { groupBy } from "../../base/collections.js";
import { type Checkout, entries, GitError, runGit, streamGit } from "../../base/git.js";
import { safeMessage, safeName } from "./message.js";

/** How far back history goes, merges included. */
export const MAX_COMMITS = 20_000;
/** Files that moved and changed are compared by content only in a commit that has at most this many. */
const RENAME_LIMIT = 100;
/** After this many commits whose contents a partial clone lacks, renames are found without contents. */
const MAX_FAILURES = 20;
const COMMITS_PER_CALL = 5000;
const TIMEOUT_MS = 120_000;

/** Paths are from the top of the repository. Only a rename has an earlier path. */
export type Change = [status: "A" | "M" | "D" | "R", path: string, earlier?: string];

export interface LoggedCommit {
  sha: string;
  parents: number;
  /** When it was written, in ISO 8601 with the author's offset. */
  date: string;
  author: string;
  message: string;
  /** A merge has none of its own. */
  changes: Change[];
}

/** The commits that `head` descends from, the newest first. */
export async function listCommits(folder: string, head: string, limit: number): Promise<string[]> {
  const out = await runGit(folder, ["rev-list", `--max-count=${limit}`, head, "--"]);
  return out.split("\n").filter(Boolean);
}

/** The files that a commit has, from the top of the repository. */
export function filesAt(folder: string, commit: string): Promise<string[]> {
  return entries(folder, ["ls-tree", "-r", "-z", "--name-only", "--full-name", commit]);
}

/** In the order asked. A commit that git cannot read is left out. */
export async function readCommits({ folder, shallow }: Checkout, shas: readonly string[]): Promise<LoggedCommit[]> {
  const commits: LoggedCommit[] = [];
  let failures = 0;
  for (let next = 0; next < shas.length; ) {
    const asked = shas.slice(next, next + COMMITS_PER_CALL);
    const byContent = failures < MAX_FAILURES;
    const { ok, read } = await diffTree(folder, asked, byContent);
    for (const commit of read) commits.push(commit);
    next += ok ? asked.length : read.length;
    if (ok || read.length) continue;
    // With no contents to compare, it is the trees that are missing, and the older ones will be too.
    if (!byContent) break;
    // It failed at the first commit or the second, so the first is tried alone.
    const alone = shas.slice(next, next + 1);
    next++;
    const tried = await diffTree(folder, alone, true);
    if (!tried.ok) failures++;
    commits.push(...(tried.ok ? tried : await diffTree(folder, alone, false)).read);
  }
  // Where a shallow clone ends, a commit only seems to add every file.
  return commits.map((commit) => (shallow && !commit.parents ? { ...commit, changes: [] } : commit));
}

async function diffTree(
  folder: string,
  shas: readonly string[],
  byContent: boolean,
): Promise<{ ok: boolean; read: LoggedCommit[] }> {
  const format = ["--always", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%aI%x00%an%x00%B"];
  const renames = byContent ? ["-M", `-l${RENAME_LIMIT}`] : ["-M100%"];
  const args = ["diff-tree", "--stdin", "--root", "-r", "-z", "--name-status", ...format, ...renames];
  const fields: string[] = [];
  try {
    const options = { input: `${shas.join("\n")}\n`, separator: "\0", timeoutMs: TIMEOUT_MS };
    for await (const field of streamGit(folder, args, options)) fields.push(field);
    return { ok: true, read: parseLog(fields) };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // The last one may be cut short.
    return { ok: false, read: parseLog(fields).slice(0, -1) };
  }
}

/** An empty field opens a commit, since neither a status nor a path is ever empty. */
function parseLog(fields: readonly string[]): LoggedCommit[] {
  const commits: LoggedCommit[] = [];
  for (let i = 0; i + 5 < fields.length; ) {
    const [, sha = "", parents = "", date = "", author = "", message = ""] = fields.slice(i, i + 6);
    const changes: Change[] = [];
    for (i += 6; fields[i]?.trim(); i += 2) {
      const status = fields[i]?.trim()[0];
      const path = fields[i + 1] ?? "";
      if (status === "R") {
        // A rename has a third field: the new path.
        changes.push(["R", fields[i + 2] ?? "", path]);
        i++;
      } else changes.push([status === "A" || status === "D" ? status : "M", path]);
    }
    commits.push({
      sha,
      parents: parents ? parents.split(" ").length : 0,
      date,
      author: safeName(author),
      message: safeMessage(message),
      changes: withMoves(changes),
    });
  }
  return commits;
}

/** Where git compared no contents, the one file of a name that went and the one that came are the same file. */
function withMoves(changes: Change[]): Change[] {
  if (!changes.some(([status]) => status === "D")) return changes;
  const byName = groupBy(changes, ([status, path]) => `${status} ${posix.basename(path)}`);
  return changes.flatMap((change): Change[] => {
    const [status, path] = change;
    const [gone = [], come = []] = ["D", "A"].map((side) => byName.get(`${side} ${posix.basename(path)}`));
    if (gone.length !== 1 || come.length !== 1 || (status !== "A" && status !== "D")) return [change];
    return status === "A" ? [["R", path, gone[0]?.[1]]] : [];
  });
}
