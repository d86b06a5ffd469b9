import { lazy } from "../../base/collections.js";
import { documentFormatOf } from "../documents/read.js";
import { isExport } from "./exports/entries.js";
import { Folder } from "./folder.js";
import { filesMatching, type Glob } from "./globs.js";
import { documentReader, type Input, readWith } from "./input.js";
import { readCollected } from "./readers/collected-document.js";
import { readCollectedExport } from "./readers/collected-export.js";
import { collectionReader } from "./readers/collection-item.js";
import type { Substrate } from "./workspace.js";

/** Further documents to read in place. */
export interface DocumentCollection extends Glob {
  label: string;
}

const isDocument = (name: string): boolean => /\.(?:md|markdown|mdx|ya?ml)$/i.test(name) || !!documentFormatOf(name);
/** A folder of documents often holds JSON and CSV of other kinds, so a glob has to ask for exports by extension. */
const NAMES_EXPORTS = /[.{,](?:jsonl?|ndjson|[ct]sv)(?:$|[,}*])/i;
/** What would let a question find itself, and the substrate's own bookkeeping. */
const NEVER_A_NODE =
  /^lineage\/[^/]+\/(?:retrieval-feedback\/|graph\/|(?:retriever|manifest|query-gold-set)\.ya?ml$)|\.broken-yaml-/i;

/** A path from the workspace, as it is cited: from `lineage/{repo}/`. */
export function citationOf({ repo }: Substrate, path: string): string {
  const own = `lineage/${repo}/`;
  if (path.startsWith(own)) return path.slice(own.length);
  return path.startsWith("lineage/") ? `..${path.slice("lineage".length)}` : `../../${path}`;
}

/** A file that two globs match, or that is an artefact already, is read once. */
export function collectionInputs(
  substrate: Substrate,
  collections: DocumentCollection[],
  artefacts: Input[],
  report: (file: string, message: string, line?: number) => void,
): Input[] {
  if (collections.length === 0) return [];
  const own = `lineage/${substrate.repo}/`;
  const cite = (path: string): string => citationOf(substrate, path);
  const root = new Folder(substrate.workspace, "", substrate.workspace, (path, message) => report(cite(path), message));
  const taken = lazy(() => new Set(artefacts.map(({ file }) => file)));
  const inputs = new Map<string, Input>();
  for (const { glob, label, ...given } of collections) {
    const found = filesMatching(root, glob, (name) => isDocument(name) || (isExport(name) && NAMES_EXPORTS.test(glob)));
    if (found.length === 0) {
      report(given.file, `the collection "${glob}" matches no document. Globs start at the workspace`, given.line);
    }
    for (const { folder, name } of found) {
      const place = folder.prefix + name;
      const file = cite(place);
      if (inputs.has(file) || NEVER_A_NODE.test(place) || (place.startsWith(own) && taken().has(file))) continue;
      const format = documentFormatOf(name);
      const read: Input["read"] = (bytes) => {
        if (format) return readCollected(format, bytes, { file, place, label });
        if (isExport(name)) return readCollectedExport(bytes, { file, place, label });
        return readWith(documentReader(collectionReader(label, place)), bytes, file);
      };
      inputs.set(file, { file, path: folder.pathOf(name), salt: label, read });
    }
  }
  return [...inputs.values()];
}
