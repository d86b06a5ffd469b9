// Brings a substrate's cache up to date with its files, and opens it.
import { setImmediate, setTimeout } from "node:timers/promises";
import { at } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { codeOf } from "../../base/errors.js";
import { Vocabulary } from "../../base/text/vocabulary.js";
import { type Input, listInputs } from "../../sources/substrate/inputs.js";
import type { Problem } from "../../sources/substrate/records.js";
import { readSettings, SETTINGS_FILES, type Settings, sourceRootOf } from "../../sources/substrate/settings.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { BlockFile, writeBlockFile } from "./block-file.js";
import { type Blocks, blocksInMemory, CacheDamaged } from "./blocks.js";
import { clearOldFiles, indexPath } from "./folder.js";
import { link } from "./link.js";
import { type FileIdentity, type ParsedFile, parseFile } from "./parsed-file.js";
import { type Parsed, readEarlier, writeParsed } from "./parsed-store.js";
import type { StoredNode } from "./passage-list.js";
import { CLOCK_TICK_MS, type Stamp, stampOf, stampsIn } from "./stamps.js";
import { StoredGraph } from "./stored-graph.js";

declare const CACHE_CODE_DIGEST: string | undefined;
const CACHE_VERSION = typeof CACHE_CODE_DIGEST === "undefined" ? "unbundled" : CACHE_CODE_DIGEST;
/** Once edits have left most of the vocabulary unused, the next build starts it afresh. */
const MIN_LIVE_WORDS = 0.5;
const FILES_BETWEEN_PAUSES = 200;

export interface SnapshotOptions {
  source?: string;
  documentation?: string;
  onProgress?: (done: number, total: number) => void;
}

interface Header {
  version: string;
  dir: string;
  /** Null when the settings were read too soon after a write to trust their stamp. */
  settingsStamp: string | null;
  settings: Settings;
  /** Of every input's stamp: equal means nothing was touched. */
  fingerprint: string;
  generation: string;
  problemCount: number;
  liveWords: number;
}

interface Stored {
  header: Header;
  blocks: Blocks;
}

export interface CacheStatus {
  /** Null when there is nowhere to write, and the graph is held in memory. */
  path: string | null;
  write_error?: string;
  /** How many files this process had to parse to bring it up to date. */
  parsed_files: number;
}

export interface Snapshot extends Stored {
  graph: StoredGraph;
  sourceRoot: string | undefined;
  cache: CacheStatus;
}

interface Survey {
  header: Pick<Header, "version" | "dir" | "settingsStamp" | "settings" | "fingerprint">;
  sourceRoot: string | undefined;
  inputs: Input[];
  stamps: Stamp[];
  problems: Problem[];
}

/** Returns `current` itself when no file has changed. */
export async function loadSnapshot(
  substrate: Substrate,
  options: SnapshotOptions,
  current?: Snapshot,
): Promise<Snapshot> {
  const stored = current ?? openStored(substrate, options);
  let kept = stored === current;
  try {
    const found = survey(substrate, options, stored?.header);
    if (stored?.header.fingerprint !== found.header.fingerprint) return await build(substrate, options, found, stored);
    if (current) return current;
    const snapshot = open(substrate, stored, found, { path: indexPath(substrate, options), parsed_files: 0 });
    kept = true;
    return snapshot;
  } catch (error) {
    if (error instanceof CacheDamaged) return await rebuildSnapshot(substrate, options);
    throw error;
  } finally {
    if (!kept) stored?.blocks.close();
  }
}

/** Builds from the files alone, trusting nothing that is cached. */
export function rebuildSnapshot(substrate: Substrate, options: SnapshotOptions): Promise<Snapshot> {
  return build(substrate, options, survey(substrate, options));
}

function openStored(substrate: Substrate, options: SnapshotOptions): Stored | undefined {
  try {
    const blocks = new BlockFile<Header>(indexPath(substrate, options));
    if (blocks.header?.version === CACHE_VERSION && blocks.header.dir === substrate.dir)
      return { header: blocks.header, blocks };
    blocks.close();
  } catch {
    // Missing, cut short or not ours: each means the same, that it has to be built.
  }
  return undefined;
}

function survey(substrate: Substrate, options: SnapshotOptions, before?: Header): Survey {
  const settingsStamps = stampsIn(substrate.dir, SETTINGS_FILES);
  const settled = settingsStamps.every(({ changedAt }) => Math.abs(Date.now() - changedAt) > CLOCK_TICK_MS);
  const settingsStamp = settled ? settingsStamps.map(({ text }) => text).join() : null;
  const settings = settled && before?.settingsStamp === settingsStamp ? before.settings : readSettings(substrate);
  const sourceRoot = sourceRootOf(substrate, settings, options.source);
  const listed = listInputs(substrate, settings, { sourceRoot, documentationRoot: options.documentation });
  const stamps = listed.inputs.map((input) => stampOf(input.path));
  const problems = [...settings.problems, ...listed.problems];
  const seen = listed.inputs.map((input, i) => `${input.file} ${input.salt} ${at(stamps, i).text}`);
  const fingerprint = digest(JSON.stringify([settings, listed.problems]) + seen.join("\n"));
  const header = { version: CACHE_VERSION, dir: substrate.dir, settingsStamp, settings, fingerprint };
  return { header, sourceRoot, inputs: listed.inputs, stamps, problems };
}

async function build(
  substrate: Substrate,
  options: SnapshotOptions,
  found: Survey,
  before?: Stored,
): Promise<Snapshot> {
  const earlier = before && before.header.liveWords >= MIN_LIVE_WORDS ? readEarlier(before.blocks) : undefined;
  const { parsed, parsedFiles } = await parseAll(found, earlier, options.onProgress);
  const { content: linked, nodes, ...counts } = link(parsed, substrate.repo, found.problems, earlier);
  const content = { ...linked, ...writeParsed(parsed, earlier) };
  const header = { ...found.header, ...counts, generation: generationOf(parsed.files, found.header.settings) };

  const path = indexPath(substrate, options);
  const cache: CacheStatus = { path, parsed_files: parsedFiles };
  try {
    writeBlockFile(path, header, content);
    clearOldFiles();
  } catch (error) {
    if (!codeOf(error)) throw error;
    Object.assign(cache, { path: null, write_error: `cannot write ${path} (${codeOf(error)})` });
  }
  // Reading back from the file frees the build's memory, unless another process has replaced it meanwhile.
  const written = openStored(substrate, options);
  if (cache.path && written?.header.fingerprint === header.fingerprint)
    return open(substrate, written, found, cache, nodes);
  written?.blocks.close();
  return open(substrate, { header, blocks: blocksInMemory(content) }, found, cache, nodes);
}

async function parseAll(
  { inputs, stamps }: Survey,
  earlier: Parsed | undefined,
  onProgress: SnapshotOptions["onProgress"],
): Promise<{ parsed: Parsed; parsedFiles: number }> {
  if (stamps.some(({ changedAt }) => Math.abs(Date.now() - changedAt) <= CLOCK_TICK_MS))
    await setTimeout(CLOCK_TICK_MS);
  const keyOf = ({ file, fromSource, isPage }: Input | FileIdentity): string => `${fromSource} ${isPage} ${file}`;
  const known = new Map(earlier?.files.map((file) => [keyOf(file.identity), file]));
  const vocabulary = earlier?.vocabulary ?? new Vocabulary();
  const files: ParsedFile[] = [];
  let parsedFiles = 0;
  for (const [i, input] of inputs.entries()) {
    const before = known.get(keyOf(input));
    known.delete(keyOf(input));
    const file = parseFile(input, at(stamps, i), before, vocabulary);
    files.push(file);
    if (file.content !== before?.content && ++parsedFiles % FILES_BETWEEN_PAUSES === 0) {
      onProgress?.(i + 1, inputs.length);
      await setImmediate();
    }
  }
  return { parsed: { files, vocabulary }, parsedFiles };
}

function generationOf(files: readonly ParsedFile[], settings: Settings): string {
  const contents = files.flatMap(({ identity }) => (identity.fromSource ? [] : `${identity.file} ${identity.digest}`));
  return digest(JSON.stringify(settings) + contents.join("\n"));
}

function open(
  substrate: Substrate,
  stored: Stored,
  { sourceRoot }: Survey,
  cache: CacheStatus,
  nodes?: StoredNode[],
): Snapshot {
  return {
    ...stored,
    graph: new StoredGraph(stored.blocks, substrate.repo, stored.header.generation, nodes),
    sourceRoot,
    cache,
  };
}
