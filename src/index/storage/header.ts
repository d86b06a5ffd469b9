// What a generation records besides its nodes and edges.
import { lazy, perObject } from "../../base/collections.js";
import { jsonOf } from "../../base/store/blocks.js";
import type { Generation } from "../../base/store/store.js";
import type { KnownSettings } from "./survey.js";

export interface Header extends KnownSettings {
  /** The survey's. Empty if the update was stopped, so that no survey matches it. */
  fingerprint: string;
  /** Of all that the graph was made from but the source. Empty if some unit has to be made again. */
  basis: string;
  generation: string;
  problemCount: number;
  losses: string[];
  /** The code nodes were made from the checkout, and not from nodes.jsonl. */
  isLive: boolean;
  skipped: Record<string, number>;
  unparsed: Record<string, number>;
  /** The source files that are new, changed or gone since the substrate was extracted. */
  behind: string[];
}

/** A file as it was indexed. */
export type FileRow = [path: string, stamp: string, digest: string];

export interface IndexedFiles {
  /** The substrate's, by their citations. */
  own: () => Map<string, FileRow>;
  /** The documentation checkout's. */
  pages: () => Map<string, FileRow>;
  source: () => Map<string, FileRow>;
}

const NO_FILES: IndexedFiles = { own: () => new Map(), pages: () => new Map(), source: () => new Map() };

const filesOf = perObject(({ blocks }: Generation<Header>): IndexedFiles => {
  const table = (block: keyof IndexedFiles): (() => Map<string, FileRow>) =>
    lazy(() => new Map(jsonOf<FileRow[]>(blocks.read(block)).map((row) => [row[0], row])));
  return { own: table("own"), pages: table("pages"), source: table("source") };
});

export function indexedFiles(generation: Generation<Header> | undefined): IndexedFiles {
  return generation ? filesOf(generation) : NO_FILES;
}
