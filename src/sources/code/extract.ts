import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { compareText, groupBy } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { headOf } from "../../base/git.js";
import type { FileFacts } from "./facts.js";
import { listFiles } from "./files/list.js";
import type { Skip } from "./files/screen.js";
import { link } from "./link/index.js";
import { loadFacts, saveFacts } from "./parse-cache.js";
import { readFile } from "./read-file.js";
import { suggestQuestion } from "./suggest.js";
import { assertOurs, collectedFiles, targetOf } from "./target.js";
import { writeSubstrate } from "./write.js";

/** Parsing never waits, so the event loop is given a turn this often, to hear of a cancellation. */
const TURN_MS = 50;

interface ExtractOptions {
  /** The repository. By default, the git work tree that the process is in, or else its folder. */
  dir?: string;
  /** The folder that holds `lineage/`. */
  workspace?: string;
  /** By default, the name that the source was extracted under before, or else its folder's. */
  repo?: string;
  onProgress?: (progress: ExtractProgress) => void;
  signal?: AbortSignal;
}

interface ExtractProgress {
  phase: "reading" | "linking" | "writing";
  /** Files, of those listed. */
  done: number;
  total: number;
}

export interface Extraction {
  repo: string;
  workspace: string;
  /** The folder that was read. */
  source: string;
  /** The source, from the workspace. Absent when it is outside, and retrieval must then be told where it is. */
  source_root?: string;
  files: number;
  /** The files in a language that is parsed as code. */
  source_files: number;
  /** The files that were new or changed; the rest were reused. */
  parsed: number;
  nodes: number;
  edges: number;
  skipped: Record<string, number>;
  skips: Skip[];
  /** Files that gave less than they should have. */
  problems: { path: string; message: string }[];
  question?: string;
}

/** Writes `lineage/{repo}/` from a repository's source. If it fails or is stopped, what was there stays. */
export async function extract(options: ExtractOptions = {}): Promise<Extraction> {
  const { onProgress, signal } = options;
  const target = targetOf(options);
  const { source, workspace, repo } = target;
  assertOurs(target);

  const { paths, skips } = listFiles(source, join(workspace, "lineage"));
  let lastTurn = Number.NEGATIVE_INFINITY;
  const report = async (phase: ExtractProgress["phase"], done: number): Promise<void> => {
    onProgress?.({ phase, done, total: paths.length });
    if (phase !== "reading" || performance.now() - lastTurn > TURN_MS) lastTurn = await setImmediate(performance.now());
    signal?.throwIfAborted();
  };

  const collected = collectedFiles(target);
  const previous = loadFacts(source);
  const files: FileFacts[] = [];
  for (const [index, path] of paths.entries()) {
    await report("reading", index);
    const result = collected.has(path) ? "collection" : await readFile(source, path, previous.get(path));
    if (typeof result === "string") skips.push({ path, reason: result });
    else files.push(result);
  }
  if (files.length === 0) {
    throw new InputError(
      `${source} has no file to extract (${skips.length} skipped). Name the folder of a repository.`,
    );
  }
  const parsed = files.filter((file) => file !== previous.get(file.path)).length;
  if (parsed > 0 || files.length !== previous.size) saveFacts(source, files);

  await report("linking", paths.length);
  const rows = link(repo, files);
  await report("writing", paths.length);
  skips.sort((a, b) => compareText(a.reason, b.reason) || compareText(a.path, b.path));
  // What is ignored or installed differs between two checkouts of one commit, and the manifest must not.
  const lasting = skips.filter(({ reason }) => reason !== "ignored" && reason !== "vendored");
  const { commit, refusal } = await headOf(source);
  await writeSubstrate(target, rows, files, countByReason(lasting), commit, signal);

  return {
    repo,
    workspace,
    source,
    source_root: target.sourceRoot,
    files: files.length,
    source_files: files.filter(({ code }) => code).length,
    parsed,
    nodes: rows.nodes.size,
    edges: rows.edges.size,
    skipped: countByReason(skips),
    skips,
    problems: [
      ...(refusal ? [{ path: ".git", message: `no commit was recorded, because ${refusal}` }] : []),
      ...files.flatMap(({ path, problem }) => (problem ? { path, message: problem } : [])),
    ],
    question: suggestQuestion(rows),
  };
}

function countByReason(skips: Skip[]): Record<string, number> {
  return Object.fromEntries(
    [...groupBy(skips, ({ reason }) => reason)].map(([reason, { length }]) => [reason, length]),
  );
}
