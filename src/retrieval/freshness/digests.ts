// Compares a checkout with the digests in an extracted manifest. This needs no git.
import { resolve } from "node:path";
import { openCheckout } from "../../base/git.js";
import { stampOf } from "../../index/storage/stamps.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { sourceDigest } from "../../sources/substrate/manifest.js";
import { readSource } from "../../sources/substrate/source-paths.js";
import { addedFiles } from "./added.js";
import type { Survey } from "./survey.js";

interface Compared {
  stamps: Map<string, string>;
  changed: Set<string>;
}

/** Opening a graph reads every file that has been written to, so a graph's comparison is made once. */
const compared = new WeakMap<StoredGraph, Compared>();

export async function surveyDigests(ontology: Ontology, root: string): Promise<Survey> {
  const { files } = ontology.settings.manifest;
  const { stamps, changed } = compared.get(ontology.graph) ?? compare(ontology, root);
  compared.set(ontology.graph, { stamps, changed });
  // New files matter only when nothing else has changed.
  const [checkout, added] = await Promise.all([
    openCheckout(root).catch(() => undefined),
    changed.size ? [] : addedFiles(ontology, root),
  ]);
  return {
    head: checkout?.head ?? null,
    changed: [...changed, ...added],
    differs(path: string): boolean {
      if (!Object.hasOwn(files, path)) return false;
      return stampOf(resolve(root, path)).text === stamps.get(path)
        ? changed.has(path)
        : !holds(root, path, files[path]);
    },
  };
}

function compare({ graph, settings }: Ontology, root: string): Compared {
  const read = new Map(graph.files().flatMap((file) => (file.fromSource && !file.isPage ? [[file.file, file]] : [])));
  const result: Compared = { stamps: new Map(), changed: new Set() };
  for (const [path, indexed] of Object.entries(settings.manifest.files)) {
    const file = read.get(path);
    if (file?.stamp) result.stamps.set(path, file.stamp);
    if (file?.digest !== indexed && !holds(root, path, indexed)) result.changed.add(path);
  }
  return result;
}

function holds(root: string, path: string, indexed: string | undefined): boolean {
  const bytes = readSource(root, path);
  return bytes !== undefined && sourceDigest(bytes) === indexed;
}
