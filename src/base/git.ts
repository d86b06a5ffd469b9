// Asks git about a checkout that may not be trusted: nothing in its configuration can make git run a program.
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { unique } from "./collections.js";
import { codeOf, OperationError } from "./errors.js";

const TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 2 ** 28;
const HARMLESS = ["core.fsmonitor=false", `core.hooksPath=${devNull}`];
/** A git hook sets these, and they would point git at another repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG)$/i;

interface Reply {
  ok: boolean;
  out: string;
}

function git(folder: string, args: string[], settings: string[] = []): Promise<Reply> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  // With no protocol allowed, a partial clone cannot fetch what it lacks.
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_ALLOW_PROTOCOL: "none" };
  const configured = [...HARMLESS, ...settings].flatMap((setting) => ["-c", setting]);
  const options = { env, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile("git", ["-C", folder, ...configured, ...args], options, (error, out) => {
      if (codeOf(error) === "ENOENT") reject(new OperationError("git is not installed"));
      else resolve({ ok: !error, out });
    });
  });
}

async function entries(folder: string, args: string[], settings?: string[]): Promise<string[]> {
  const { ok, out } = await git(folder, args, settings);
  if (!ok) throw new OperationError(`git ${args[0]} failed in ${folder}`);
  return out.split("\0").filter(Boolean);
}

export interface Checkout {
  folder: string;
  /** From the top of the work tree to the folder: empty, or ending in a slash. */
  prefix: string;
  shallow: boolean;
  /** Absent before the first commit. */
  head?: string;
}

/** Nothing when the folder is in no work tree. Throws when git is not installed. */
export async function openCheckout(folder: string): Promise<Checkout | undefined> {
  const asked = ["--is-inside-work-tree", "--is-shallow-repository", "--show-prefix", "--verify", "--quiet", "HEAD"];
  const [inside, shallow, prefix = "", head] = (await git(folder, ["rev-parse", ...asked])).out.split("\n");
  return inside === "true" ? { folder, prefix, shallow: shallow === "true", head: head || undefined } : undefined;
}

/** The commit that a ref names. Only such hashes are passed to other git commands. */
export async function commitOf({ folder }: Checkout, ref: string): Promise<string | undefined> {
  if (ref.includes("\0")) return undefined;
  const { out } = await git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  return /^[0-9a-f]{40,64}$/.exec(out.trim())?.[0];
}

export async function mergeBase({ folder }: Checkout, a: string, b: string): Promise<string | undefined> {
  return (await git(folder, ["merge-base", a, b])).out.trim() || undefined;
}

/** The files that differ between two commits, from the checkout's folder. A rename is both of its names. */
export async function committedChanges({ folder }: Checkout, from: string, to: string): Promise<string[]> {
  if (from === to) return [];
  return entries(folder, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", from, to, "--"]);
}

/** Staged, unstaged and untracked files, from the checkout's folder. */
export async function uncommittedChanges({ folder, prefix }: Checkout): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const lines = await entries(folder, ["status", ...flags, "--", "."], await withoutFilters(folder));
  return lines.map((line) => line.slice("XY ".length + prefix.length));
}

/** To compare a file with the index, git pipes it through the filter that its attributes name. */
async function withoutFilters(folder: string): Promise<string[]> {
  const keys = await entries(folder, ["config", "-z", "--name-only", "--list"]);
  const filters = unique(keys.flatMap((key) => /^filter\..*\./s.exec(key)?.[0] ?? []));
  if (filters.some((filter) => filter.includes("=")))
    throw new OperationError(`${folder} configures a git filter that cannot be turned off`);
  return filters.flatMap((filter) => [`${filter}clean=`, `${filter}process=`, `${filter}required=false`]);
}

/** The files that are tracked or not ignored, from the folder. It reads none of them. */
export function presentFiles(folder: string): Promise<string[]> {
  return entries(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
}
