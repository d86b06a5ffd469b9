import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { dump } from "js-yaml";
import { messageOf, OperationError } from "../../base/errors.js";
import { removeAbandonedDrafts, writeDraft } from "../../base/write-file.js";
import { GENERATOR } from "../substrate/manifest.js";
import type { FileFacts } from "./facts/file.js";
import type { NodeRow, Rows } from "./link/rows.js";
import { FORMAT_VERSION, OUTPUT_FILES, type Target } from "./target.js";

const NODES_PER_WRITE = 1000;

interface Provenance {
  skipped: Record<string, number>;
  commit: string | undefined;
  exclude: string[];
}

type OutputFile = (typeof OUTPUT_FILES)[number];

/** Writes each file beside its place, and moves them in only when all are complete and the caller has not stopped. */
export async function writeSubstrate(
  target: Target,
  rows: Rows,
  files: FileFacts[],
  provenance: Provenance,
  signal?: AbortSignal,
): Promise<void> {
  const nodes = rows.sortedNodes();
  const contents: Record<OutputFile, Iterable<string>> = {
    "manifest.yaml": [manifestOf(target, rows, files, provenance)],
    "nodes.jsonl": jsonLines(nodes, (node) => [node]),
    "edges.jsonl": jsonLines(nodes, (node) =>
      rows
        .edgesFrom(node)
        .map(({ source, target, type, metadata }) => ({ src: source.id, dst: target.id, type, metadata })),
    ),
  };
  const { folder } = target;
  const drafts = new Map<OutputFile, string>();
  const backups = new Map<OutputFile, string>();
  try {
    mkdirSync(folder, { recursive: true });
    removeAbandonedDrafts(folder);
    for (const name of OUTPUT_FILES) {
      const path = join(folder, name);
      drafts.set(name, writeDraft(path, contents[name], { durable: true }));
      if (!existsSync(path)) continue;
      const backup = writeDraft(path, "");
      backups.set(name, backup);
      copyFileSync(path, backup);
    }
    await setImmediate();
    signal?.throwIfAborted();
    moveIn(folder, drafts, backups);
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new OperationError(`Cannot write ${folder}: ${messageOf(error)}. Pass --workspace to write elsewhere.`);
  } finally {
    for (const draft of [...drafts.values(), ...backups.values()]) rmSync(draft, { force: true });
  }
}

/**
 * Three renames are not one step. If one fails, the others are undone. In case the process is killed between two, the
 * manifest goes last, so that its digests never stand beside older rows. Where there is no manifest yet it goes first,
 * so that the next run knows the rows for its own.
 */
function moveIn(folder: string, drafts: Map<OutputFile, string>, backups: Map<OutputFile, string>): void {
  const moved: OutputFile[] = [];
  try {
    for (const [name, draft] of backups.has("manifest.yaml") ? [...drafts].reverse() : drafts) {
      renameSync(draft, join(folder, name));
      moved.unshift(name);
    }
  } catch (error) {
    for (const name of moved) {
      const backup = backups.get(name);
      if (backup) renameSync(backup, join(folder, name));
      else rmSync(join(folder, name));
    }
    throw error;
  }
}

function manifestOf(
  { repo, sourceRoot }: Target,
  { nodes, edgeCount }: Rows,
  files: FileFacts[],
  { skipped, commit, exclude }: Provenance,
): string {
  const manifest = {
    format_version: FORMAT_VERSION,
    generator: GENERATOR,
    repo,
    ...(commit && { last_scan_commit: commit }),
    ...(sourceRoot && { source_root: sourceRoot }),
    ...(exclude.length > 0 && { exclude }),
    nodes: nodes.size,
    edges: edgeCount,
    skipped,
    files: Object.fromEntries(files.map(({ path, digest }) => [path, digest])),
  };
  return dump(manifest, { lineWidth: -1 });
}

function* jsonLines(nodes: NodeRow[], rowsOf: (node: NodeRow) => object[]): Generator<string> {
  for (let start = 0; start < nodes.length; start += NODES_PER_WRITE) {
    const rows = nodes.slice(start, start + NODES_PER_WRITE).flatMap(rowsOf);
    yield rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  }
}
