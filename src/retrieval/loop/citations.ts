// Checks citations against the disk, since a file can change between indexing and answering.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { unique } from "../../base/collections.js";
import { stampOf } from "../../base/stamps.js";
import { commitChecker, isCommitFile } from "../../index/history/commit-nodes.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Hit } from "../../query/tools/results.js";
import { pathFrom } from "../../sources/substrate/folder.js";
import { MAX_FILE_BYTES } from "../../sources/substrate/limits.js";
import { sourceDigest } from "../../sources/substrate/manifest.js";
import { digestInPieces } from "../../sources/substrate/row-files.js";

/** The files that a hit cites, from `lineage/{repo}/`. An excerpt from the checkout is for freshness to judge. */
export function citedFiles({ files }: Ontology, { source_file, excerpt_cite }: Hit): string[] {
  const quoted = excerpt_cite?.slice(0, excerpt_cite.lastIndexOf(":"));
  return quoted && files.own().has(quoted) ? [source_file, quoted] : [source_file];
}

/** Those of the files that are gone, or no longer hold what was indexed. */
export async function changedFiles(ontology: Ontology, cited: string[]): Promise<Set<string>> {
  const { files, substrate, sourceRoot = "", history } = ontology;
  const hasCommit = await commitChecker(history, cited);
  const isUnchanged = (file: string): boolean => {
    if (isCommitFile(file)) return hasCommit(file);
    const path = resolve(substrate.dir, file);
    const own = files.own().get(file);
    const [, stamp, indexed] = own ?? files.source().get(pathFrom(sourceRoot, path)) ?? [];
    const { text, size } = stampOf(path);
    if (!text) return false;
    if (text === stamp) return true;
    try {
      return own
        ? digestInPieces(path) === indexed
        : size <= MAX_FILE_BYTES && sourceDigest(readFileSync(path)) === indexed;
    } catch {
      return false;
    }
  };
  return new Set(unique(cited).filter((file) => !isUnchanged(file)));
}
