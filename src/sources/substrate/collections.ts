import { posix } from "node:path";
import { lazy } from "../../base/collections.js";
import { documentFormatOf } from "../documents/read.js";
import { isExport } from "./exports/entries.js";
import { Folder } from "./folder.js";
import { documentReader, type Input, readWith } from "./input.js";
import { MAX_GLOB_LENGTH, MAX_GLOB_WILDCARDS } from "./limits.js";
import { picomatch } from "./picomatch.js";
import { readCollected } from "./readers/collected-document.js";
import { readCollectedExport } from "./readers/collected-export.js";
import { collectionReader } from "./readers/collection-item.js";
import type { Substrate } from "./workspace.js";

/** Relative to the workspace, with where the settings give it. */
export interface Glob {
  glob: string;
  file: string;
  line: number;
}

/** Further documents to read in place. */
export interface DocumentCollection extends Glob {
  label: string;
}

const isDocument = (name: string): boolean => /\.(?:md|markdown|mdx|ya?ml)$/i.test(name) || !!documentFormatOf(name);
/** A folder of documents often holds JSON and CSV of other kinds, so a glob has to ask for exports by extension. */
const NAMES_EXPORTS = /[.{,](?:jsonl?|ndjson|[ct]sv)(?:$|[,}*])/i;
const WILDCARD = /[*?[{]/;
/** What would let a question find itself, and the substrate's own bookkeeping. */
const NEVER_A_NODE =
  /^lineage\/[^/]+\/(?:retrieval-feedback\/|graph\/|(?:retriever|manifest|query-gold-set)\.ya?ml$)|\.broken-yaml-/i;

/** Why a glob cannot be used, if it cannot. */
export function globFault(glob: string): string | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return `a glob has at most ${MAX_GLOB_LENGTH} characters`;
  if (/^(?:[/~]|[a-z]:)/i.test(glob) || glob.split("/").includes("..")) {
    return "a glob is relative to the workspace, and cannot leave it";
  }
  if (glob.startsWith("!")) return "a glob names what to read, and cannot start with !";
  const wildcards = glob.match(/\*+/g)?.length ?? 0;
  return wildcards > MAX_GLOB_WILDCARDS ? `a glob has at most ${MAX_GLOB_WILDCARDS} wildcards` : undefined;
}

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
    const found = matches(root, glob, (name) => isDocument(name) || (isExport(name) && NAMES_EXPORTS.test(glob)));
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

/** The glob only filters what folders list, so no pattern can name a path outside them. */
export function matches(
  root: Folder,
  glob: string,
  wanted: (name: string) => boolean,
): { folder: Folder; name: string }[] {
  const segments = posix
    .normalize(glob.normalize("NFC"))
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const literal = segments.findIndex((segment) => WILDCARD.test(segment));
  const fixed = literal !== -1 ? literal : segments.length - Number(!root.folder(segments));
  const base = root.folder(segments.slice(0, fixed));
  if (!base) return [];
  const pattern = segments.slice(fixed).join("/") || "**";
  const isMatch = matcherOf(pattern);
  const walk = (folder: Folder, depth: number): { folder: Folder; name: string }[] => {
    const prefix = folder.prefix.slice(base.prefix.length);
    const files = folder.files((name) => wanted(name) && isMatch((prefix + name).normalize("NFC")));
    const below = depth > 1 ? folder.folders().filter((name) => !/^\.|^node_modules$/.test(name)) : [];
    return files
      .map((name) => ({ folder, name }))
      .concat(below.flatMap((name) => folder.folder([name]) ?? []).flatMap((child) => walk(child, depth - 1)));
  };
  return walk(base, pattern.includes("**") ? Number.POSITIVE_INFINITY : pattern.split("/").length);
}

/** A folder or a file that is named whole needs no library to be loaded. */
function matcherOf(pattern: string): (path: string) => boolean {
  if (pattern === "**") return (path) => !posix.basename(path).startsWith(".");
  if (!WILDCARD.test(pattern)) return (path) => path.toLowerCase() === pattern.toLowerCase();
  // Picomatch would pass these to its regular expression as they are.
  return picomatch()(pattern.replace(/[()|+]/g, "\\$&"), { noextglob: true, nocase: true });
}
