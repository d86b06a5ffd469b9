import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { dump } from "js-yaml";
import { compareText } from "../../base/collections.js";
import { writeDurably } from "../../base/durable.js";
import { messageOf, OperationError } from "../../base/errors.js";
import { isRunning } from "../../base/process.js";
import type { FileFacts } from "./facts.js";
import type { Rows } from "./link/rows.js";
import { FORMAT_VERSION, GENERATOR, OUTPUT_FILES, type Target } from "./target.js";

const ROWS_PER_WRITE = 2000;

type OutputFile = (typeof OUTPUT_FILES)[number];

/** Writes each file beside its place, and moves them in only when all are complete and the caller has not stopped. */
export async function writeSubstrate(
  target: Target,
  rows: Rows,
  files: FileFacts[],
  skipped: Record<string, number>,
  commit: string | undefined,
  signal?: AbortSignal,
): Promise<void> {
  const contents: Record<OutputFile, Iterable<string>> = {
    "manifest.yaml": [manifestOf(target, files, skipped, commit)],
    "nodes.jsonl": jsonLines(rows.nodes),
    "edges.jsonl": jsonLines(rows.edges),
  };
  const { folder } = target;
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) if (isAbandoned(name)) rmSync(join(folder, name), { force: true });
    for (const name of OUTPUT_FILES) writeDurably(beside(folder, name, "new"), contents[name]);
    await setImmediate();
    signal?.throwIfAborted();
    moveIn(folder);
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new OperationError(`Cannot write ${folder}: ${messageOf(error)}. Pass --workspace to write elsewhere.`);
  } finally {
    const drafts = OUTPUT_FILES.flatMap((name) => [beside(folder, name, "new"), beside(folder, name, "old")]);
    for (const draft of drafts) if (existsSync(draft)) rmSync(draft);
  }
}

function beside(folder: string, name: OutputFile, age: "new" | "old"): string {
  return join(folder, `.${name}.${process.pid}.${age}`);
}

/**
 * Three renames are not one step. If one fails, the others are undone. In case the process is killed between two, the
 * manifest goes last, so that new digests never vouch for old rows. A first manifest goes first, to claim the rows.
 */
function moveIn(folder: string): void {
  const previous = OUTPUT_FILES.filter((name) => existsSync(join(folder, name)));
  for (const name of previous) copyFileSync(join(folder, name), beside(folder, name, "old"));
  const moved: OutputFile[] = [];
  try {
    for (const name of previous.includes("manifest.yaml") ? OUTPUT_FILES.toReversed() : OUTPUT_FILES) {
      renameSync(beside(folder, name, "new"), join(folder, name));
      moved.unshift(name);
    }
  } catch (error) {
    for (const name of moved) {
      if (previous.includes(name)) renameSync(beside(folder, name, "old"), join(folder, name));
      else rmSync(join(folder, name));
    }
    throw error;
  }
}

/** A draft left by a run that was killed. */
function isAbandoned(name: string): boolean {
  const writer = /^\.(?:manifest\.yaml|(?:nodes|edges)\.jsonl)\.(\d+)\.(?:new|old)$/.exec(name)?.[1];
  return writer !== undefined && !isRunning(Number(writer));
}

function manifestOf(
  { repo, sourceRoot }: Target,
  files: FileFacts[],
  skipped: Record<string, number>,
  commit: string | undefined,
): string {
  const manifest = {
    format_version: FORMAT_VERSION,
    generator: GENERATOR,
    repo,
    ...(commit && { last_scan_commit: commit }),
    ...(sourceRoot && { source_root: sourceRoot }),
    skipped,
    files: Object.fromEntries(files.map(({ path, digest }) => [path, digest])),
  };
  return dump(manifest, { lineWidth: -1 });
}

function* jsonLines(rows: Map<string, object>): Generator<string> {
  const keys = [...rows.keys()].sort(compareText);
  for (let start = 0; start < keys.length; start += ROWS_PER_WRITE) {
    yield keys
      .slice(start, start + ROWS_PER_WRITE)
      .map((key) => `${JSON.stringify(rows.get(key))}\n`)
      .join("");
  }
}
