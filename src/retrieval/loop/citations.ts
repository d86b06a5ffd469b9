// Checks citations against the disk, since a file can change between indexing and answering.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { perObject } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { commitChecker, isCommitFile } from "../../index/history/commit-nodes.js";
import { stampOf } from "../../index/storage/stamps.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Hit } from "../../query/tools/results.js";
import { MAX_FILE_BYTES } from "../../sources/substrate/limits.js";

const substrateFiles = perObject(
  (graph: StoredGraph) => new Map(graph.files().flatMap((file) => (file.fromSource ? [] : [[file.file, file]]))),
);

/** The substrate's files that a hit cites. An excerpt from the checkout is for freshness to judge. */
export function citedFiles(graph: StoredGraph, { source_file, excerpt_cite }: Hit): string[] {
  const quoted = excerpt_cite?.slice(0, excerpt_cite.lastIndexOf(":"));
  return quoted && substrateFiles(graph).has(quoted) ? [source_file, quoted] : [source_file];
}

/** Those of the files that are gone, or no longer hold what was indexed. */
export async function changedFiles({ graph, substrate, history }: Ontology, files: string[]): Promise<Set<string>> {
  const holdsCommit = await commitChecker(history, files);
  const holds = (file: string): boolean => {
    if (isCommitFile(file)) return holdsCommit(file);
    const indexed = substrateFiles(graph).get(file);
    const path = resolve(substrate.dir, file);
    const { text, size } = stampOf(path);
    if (!text || size > MAX_FILE_BYTES) return false;
    try {
      return text === indexed?.stamp || digest(readFileSync(path)) === indexed?.digest;
    } catch {
      return false;
    }
  };
  return new Set([...new Set(files)].filter((file) => !holds(file)));
}
