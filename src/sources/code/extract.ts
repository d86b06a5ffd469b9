import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { compareText } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { headOf } from "../../base/git.js";
import { inTurns, type Watcher } from "../../base/pace.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { checkedExclusions } from "../substrate/exclude.js";
import type { FileFacts } from "./facts/file.js";
import { FactsCache, type Scan } from "./facts-cache.js";
import { listFiles } from "./files/list.js";
import { countByReason, lastingSkips, type Skip } from "./files/screen.js";
import { withSmallHeap } from "./heap.js";
import { countUnparsed } from "./inventory.js";
import { linkFiles } from "./link/index.js";
import type { Rows } from "./link/rows.js";
import { suggestQuestion } from "./suggest.js";
import { assertOurs, leftOutBySettings, targetOf } from "./target.js";
import { writeSubstrate } from "./write.js";

interface ExtractOptions {
  /** The repository. By default, the git work tree that the process is in, or else its folder. */
  dir?: string;
  /** The folder that holds `lineage/`. */
  workspace?: string;
  /** By default, the name that the source was extracted under before, or else its folder's. */
  repo?: string;
  /** Globs of files to leave out, besides those of `retriever.yaml`. */
  exclude?: string[];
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
  /** The files that are searched only as text, by language or extension. */
  unparsed: Record<string, number>;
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

  const exclude = checkedExclusions(options.exclude);
  const settings = leftOutBySettings(target);
  const listing = await listFiles(source, {
    ontology: join(workspace, "lineage"),
    exclude: [...settings.exclude, ...exclude],
    collected: settings.collected,
    withIgnored: true,
  });
  const total = listing.files.length;
  const report = async (phase: ExtractProgress["phase"], done: number): Promise<void> => {
    onProgress?.({ phase, done, total });
    await setImmediate();
    signal?.throwIfAborted();
  };

  await report("reading", 0);
  const watcher: Watcher = { signal, onProgress: (done, total) => onProgress?.({ phase: "reading", done, total }) };
  const readAndLink = async (afresh: boolean): Promise<Scan & { files: FileFacts[]; rows: Rows; parsed: number }> => {
    const cache = new FactsCache(listing, afresh);
    try {
      const scan = await cache.scan(watcher);
      await report("linking", total);
      const files = [...scan.digests.keys()].map((path) => cache.factsOf(path));
      const rows = await inTurns(linkFiles(repo, files), { signal });
      return { ...scan, files, rows, parsed: cache.parsed };
    } catch (error) {
      if (error instanceof CacheDamaged && !afresh) return readAndLink(true);
      throw error;
    } finally {
      cache.close();
    }
  };
  const { files, rows, skips, parsed } = await withSmallHeap(listing, () => readAndLink(false));
  if (files.length === 0) {
    throw new InputError(
      `${source} has no file to extract (${skips.length} skipped). Name the folder of a repository.`,
    );
  }

  await report("writing", total);
  skips.sort((a, b) => compareText(a.reason, b.reason) || compareText(a.path, b.path));
  const { commit, refusal } = await headOf(source);
  const provenance = { skipped: lastingSkips(skips), commit, exclude };
  await withSmallHeap(listing, () => writeSubstrate(target, rows, files, provenance, signal));

  return {
    repo,
    workspace,
    source,
    source_root: target.sourceRoot,
    files: files.length,
    source_files: files.filter(({ code }) => code).length,
    unparsed: countUnparsed(files),
    parsed,
    nodes: rows.nodes.size,
    edges: rows.edgeCount,
    skipped: countByReason(skips),
    skips,
    problems: [
      ...(refusal ? [{ path: ".git", message: `no commit was recorded, because ${refusal}` }] : []),
      ...files.flatMap(({ path, problem }) => (problem ? { path, message: problem } : [])),
    ],
    question: suggestQuestion(rows),
  };
}
