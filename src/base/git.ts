// Asks git about a checkout that may not be trusted: nothing in it, or in its configuration, can run a program.
import { spawn } from "node:child_process";
import { lstatSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { unique } from "./collections.js";
import { OperationError } from "./errors.js";
import { findProgram } from "./process.js";

const TIMEOUT_MS = 30_000;
const MAX_OUTPUT_LENGTH = 2 ** 28;
const MAX_REASON_LENGTH = 1000;
const SETTINGS = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "log.showSignature=false",
  "diff.submodule=short",
  "core.quotePath=false",
  "color.ui=false",
];
/** A git hook sets these, and they would point git at another repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG)$/i;
const SUBMODULE_MODE = "160000";
const SHOWS_DIFFS = /^(diff(-\w+)?|log|show)$/;
const READS_WORK_TREE = /^(status|diff|diff-files|diff-index|blame)$/;

interface GitOptions {
  /** What git reads on its standard input. */
  input?: string;
  signal?: AbortSignal;
  /** 30 seconds unless given. 0 is no limit. */
  timeoutMs?: number;
}

/** git ran and failed. The message has its own reason and remedy. */
export class GitError extends OperationError {
  /** What git wrote to standard error. Empty for a plain "no", as from `merge-base` or `rev-parse --quiet`. */
  readonly reason: string;

  constructor(folder: string, command: string | undefined, stderr: string) {
    const reason = stderr
      .replace(/^(fatal|error|hint): /gm, "")
      .replace(/(?<=[^\s.:])\n(?=[A-Z])/g, ". ")
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, MAX_REASON_LENGTH);
    super(`git ${command} failed in ${folder}${reason && `: ${reason}`}`);
    this.reason = reason;
  }
}

/** What a command prints. `args` starts with the command. */
export async function runGit(folder: string, args: string[], options: GitOptions = {}): Promise<string> {
  let out = "";
  for await (const chunk of output(folder, args, options)) {
    out += chunk;
    if (out.length > MAX_OUTPUT_LENGTH) throw new GitError(folder, args[0], "it printed too much");
  }
  return out;
}

/** What a command prints, cut at each `separator`, as it comes. Leaving the loop early stops git. */
export async function* streamGit(
  folder: string,
  args: string[],
  { separator = "\n", ...options }: GitOptions & { separator?: string } = {},
): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of output(folder, args, options)) {
    const records = (rest + chunk).split(separator);
    rest = records.pop() ?? "";
    yield* records;
  }
  if (rest) yield rest;
}

async function* output(folder: string, args: string[], options: GitOptions): AsyncGenerator<string> {
  const { input, signal, timeoutMs: timeout = TIMEOUT_MS } = options;
  const settings = READS_WORK_TREE.test(args[0] ?? "") ? await filterOverrides(folder) : [];
  signal?.throwIfAborted();
  const child = spawn(program(), commandLine(folder, args, settings), {
    env: environment(),
    windowsHide: true,
    signal,
    timeout,
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    if (stderr.length < MAX_REASON_LENGTH) stderr += chunk;
  });
  child.on("error", ({ message }) => {
    stderr ||= message;
  });
  const status = new Promise<number | null>((resolve) => child.on("close", resolve));
  // git may exit before it has read its input, and its status then says why.
  child.stdin.on("error", () => {}).end(input);
  try {
    yield* child.stdout.setEncoding("utf8");
    const code = await status;
    signal?.throwIfAborted();
    if (code === 0) return;
    throw new GitError(folder, args[0], child.killed ? `it took over ${timeout / 1000} s` : stderr);
  } finally {
    child.kill();
  }
}

function program(): string {
  const found = findProgram("git");
  if (!found) throw new OperationError("git is not installed");
  return found;
}

function commandLine(folder: string, [command = "", ...rest]: string[], settings: string[]): string[] {
  const configured = [...SETTINGS, ...settings].flatMap((setting) => ["-c", setting]);
  const flags = [
    ...(SHOWS_DIFFS.test(command) ? ["--no-ext-diff", "--no-textconv", "--no-color"] : []),
    ...(command === "blame" ? ["--no-textconv"] : []),
    // Looking inside a submodule would run that checkout's filters.
    ...(command !== "blame" && READS_WORK_TREE.test(command) ? ["--ignore-submodules=dirty"] : []),
  ];
  return ["-C", folder, ...configured, command, ...flags, ...rest];
}

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  // With no protocol allowed, a partial clone cannot fetch what it lacks. Reasons are told apart in English.
  const own = { GIT_OPTIONAL_LOCKS: "0", GIT_ALLOW_PROTOCOL: "none", LC_ALL: "C" };
  return { ...Object.fromEntries(inherited), ...own };
}

/** Settings that turn off every filter: to compare a file with the index, git would pipe it through one. */
async function filterOverrides(folder: string): Promise<string[]> {
  const keys = await entries(folder, ["config", "-z", "--name-only", "--list"]);
  const filters = unique(keys.flatMap((key) => /^filter\..*\./s.exec(key)?.[0] ?? []));
  if (filters.some((filter) => filter.includes("=")))
    throw new OperationError(`${folder} configures a git filter that cannot be turned off`);
  return filters.flatMap((filter) => [`${filter}clean=`, `${filter}process=`, `${filter}required=false`]);
}

/** The records of a command that was given `-z`. */
export async function entries(folder: string, args: string[]): Promise<string[]> {
  return (await runGit(folder, args)).split("\0").filter(Boolean);
}

export interface Checkout {
  folder: string;
  /** From the top of the work tree to the folder: empty, or ending in a slash. */
  prefix: string;
  shallow: boolean;
  /** Absent before the first commit. */
  head?: string;
}

/** Nothing when the folder is in no work tree. Throws when git is not installed, or refuses the checkout. */
export async function openCheckout(folder: string): Promise<Checkout | undefined> {
  const asked = ["--is-inside-work-tree", "--is-shallow-repository", "--show-prefix", "--revs-only", "HEAD"];
  try {
    const [inside, shallow, prefix = "", head] = (await runGit(folder, ["rev-parse", ...asked])).split("\n");
    return inside === "true" ? { folder, prefix, shallow: shallow === "true", head: head || undefined } : undefined;
  } catch (error) {
    if (error instanceof GitError && /^not a git repository \(or any/.test(error.reason)) return undefined;
    throw error;
  }
}

/** For work that needs no git: the checkout's commit if there is one, or why git refused to tell. */
export async function headOf(folder: string): Promise<{ commit?: string; refusal?: string }> {
  try {
    return { commit: (await openCheckout(folder))?.head };
  } catch (error) {
    return error instanceof GitError ? { refusal: error.message } : {};
  }
}

/** The commit that a ref names. Only such hashes are passed to other git commands. */
export async function commitOf({ folder }: Checkout, ref: string): Promise<string | undefined> {
  if (ref.includes("\0")) return undefined;
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  // A ref that names a tree, or an upstream that is not set, fails with a reason even so.
  const out = await runGit(folder, args).catch(() => "");
  return /^[0-9a-f]{40,64}$/.exec(out.trim())?.[0];
}

export async function mergeBase({ folder }: Checkout, a: string, b: string): Promise<string | undefined> {
  try {
    return (await runGit(folder, ["merge-base", a, b])).trim();
  } catch (error) {
    // To fail with no reason is how git says that there is none.
    if (error instanceof GitError && !error.reason) return undefined;
    throw error;
  }
}

/** The submodules under the folder that are checked out, by their paths from it. */
export async function submodulesOf(folder: string): Promise<Map<string, Checkout>> {
  const found = new Map<string, Checkout>();
  for (const entry of await entries(folder, ["ls-files", "-z", "--stage"])) {
    if (!entry.startsWith(SUBMODULE_MODE)) continue;
    const path = entry.slice(entry.indexOf("\t") + 1);
    // An empty folder belongs to the checkout around it, and a link could lead back to that one.
    const isFolder = lstatSync(join(folder, path), { throwIfNoEntry: false })?.isDirectory();
    const checkout = isFolder ? await openCheckout(join(folder, path)) : undefined;
    if (checkout && !checkout.prefix) found.set(path, checkout);
  }
  return found;
}

/** The files that are tracked or not ignored, from the folder, those of submodules too. It reads none of them. */
export async function presentFiles(folder: string): Promise<string[]> {
  const [own, submodules] = await Promise.all([
    entries(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]),
    submodulesOf(folder),
  ]);
  const inner = [...submodules].map(async ([path, { folder }]) =>
    (await presentFiles(folder)).map((file) => `${path}/${file}`),
  );
  return [own.filter((path) => !submodules.has(path)), ...(await Promise.all(inner))].flat();
}
