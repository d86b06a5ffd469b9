// Brings a substrate's index up to date with its files and its source, and opens it.
import { lazy } from "../../base/collections.js";
import type { Watcher } from "../../base/pace.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { type Generation, Store } from "../../base/store/store.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { type Header, type IndexedFiles, indexedFiles } from "./header.js";
import { StoredGraph } from "./stored-graph.js";
import { type Survey, type SurveyOptions, survey } from "./survey.js";

export type SnapshotOptions = SurveyOptions & Watcher;

export interface CacheStatus {
  /** The index's folder. Null when there is nowhere to write, and the graph is held in memory. */
  path: string | null;
  write_error?: string;
  /** How many files this process had to parse to bring it up to date. */
  parsed_files: number;
}

export interface Snapshot {
  stored: Generation<Header>;
  graph: StoredGraph;
  files: IndexedFiles;
  sourceRoot: string | undefined;
  cache: CacheStatus;
}

/** Returns `current` itself when no file has changed. */
export async function loadSnapshot(
  substrate: Substrate,
  options: SnapshotOptions,
  current?: Snapshot,
): Promise<Snapshot> {
  const store = storeOf(substrate, options);
  // Another process may have brought the index up to date, or moved it on, so an update starts from the disk's.
  const latest = lazy(() => store.latest());
  let opened: Generation<Header> | undefined;
  try {
    if (!current) opened = latest();
    const last = current?.stored ?? opened;
    const paths = (): Iterable<string> => indexedFiles(last).source().keys();
    const found = await survey(substrate, options, last && { ...last.header, paths });
    if (current?.stored.header.fingerprint === found.fingerprint) return current;
    opened = current?.cache.write_error ? undefined : latest();
    if (opened?.header.fingerprint !== found.fingerprint)
      return await update(substrate, options, found, current?.cache.write_error ? current.stored : opened, false);
    const snapshot = open(substrate, opened, found, { path: store.folder, parsed_files: 0 });
    opened = undefined;
    return snapshot;
  } catch (error) {
    if (error instanceof CacheDamaged) return await rebuildSnapshot(substrate, options);
    throw error;
  } finally {
    opened?.close();
  }
}

/** Builds from the files alone, trusting nothing that is cached. */
export async function rebuildSnapshot(substrate: Substrate, options: SnapshotOptions): Promise<Snapshot> {
  return update(substrate, options, await survey(substrate, options), undefined, true);
}

function storeOf({ dir }: Substrate, { source, documentation, exclude = [], frozen }: SurveyOptions): Store<Header> {
  return new Store("graph", dir, source, documentation, exclude, !!frozen);
}

async function update(
  substrate: Substrate,
  options: SnapshotOptions,
  found: Survey,
  before: Generation<Header> | undefined,
  afresh: boolean,
): Promise<Snapshot> {
  const store = storeOf(substrate, options);
  const work = new (await import("./update/update.js")).Update(substrate, options, found, store, before);
  const stored = await work.run(afresh);
  const place = stored.writeError ? { path: null, write_error: stored.writeError } : { path: store.folder };
  return open(substrate, stored, found, { ...place, parsed_files: work.parsedFiles });
}

function open({ repo }: Substrate, stored: Generation<Header>, { sourceRoot }: Survey, cache: CacheStatus): Snapshot {
  return { stored, graph: new StoredGraph(repo, stored), files: indexedFiles(stored), sourceRoot, cache };
}
