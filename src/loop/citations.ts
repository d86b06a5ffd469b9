// Checks citations against the disk, since a file can change between indexing and answering.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { digest } from "../base/digest.js";
import { stampOf } from "../cache/stamps.js";
import type { StoredGraph } from "../cache/stored-graph.js";
import type { Ontology } from "../tools/ontology.js";

const indexedFiles = new WeakMap<StoredGraph, Map<string, { stamp: string; digest: string }>>();

/** Those of the files that are gone, or no longer hold what was indexed. */
export function changedFiles({ graph, substrate }: Ontology, files: Iterable<string>): Set<string> {
  const indexed =
    indexedFiles.get(graph) ?? new Map(graph.files().flatMap((file) => (file.fromSource ? [] : [[file.file, file]])));
  indexedFiles.set(graph, indexed);
  const holds = (file: string): boolean => {
    const path = resolve(substrate.dir, file);
    try {
      return (
        stampOf(path).text === indexed.get(file)?.stamp || digest(readFileSync(path)) === indexed.get(file)?.digest
      );
    } catch {
      return false;
    }
  };
  return new Set([...new Set(files)].filter((file) => !holds(file)));
}
