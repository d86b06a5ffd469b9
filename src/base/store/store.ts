// One folder of the cache: segments, and manifests that each list the segments of one generation. Every file has a new
// name and is never changed or replaced, so nobody takes a lock, and a file that is open, as on Windows, is in no
// one's way. A killed process leaves the last manifest as it was.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cacheRoot } from "../cache-folder.js";
import { digest } from "../digest.js";
import { codeOf } from "../errors.js";
import { isRunning } from "../process.js";
import { removeAbandonedDrafts } from "../write-file.js";
import { BlockFile, writeBlockFile } from "./block-file.js";
import { type BlockContent, type Blocks, blocksInMemory, jsonBytes, jsonOf } from "./blocks.js";
import { Collection, type Counts, type Format, type Segment, type SegmentSpan } from "./collection.js";

declare const CACHE_CODE_DIGEST: string | undefined;
const CACHE_VERSION = typeof CACHE_CODE_DIGEST === "undefined" ? "unbundled" : CACHE_CODE_DIGEST;

const MANIFEST = /^(\d+)-[0-9a-f]+\.manifest$/;
const SEGMENT = /^(\d+)-[0-9a-f]+\.segment$/;
/** A store's folder, or a file that an earlier release kept an index in. */
const OURS = /^[0-9a-f]{16}(\.index(\..*\.tmp)?)?$/;
const HOUR_MS = 3_600_000;
const UNUSED_MS = 30 * 24 * HOUR_MS;

interface Manifest<Header> {
  /** Of the code that wrote it, and of what the store is for. */
  version: string;
  header: Header;
  collections: Record<string, [segment: string, from: Counts, to: Counts][]>;
}

/** One version of everything in a store. It stays readable until it is closed. */
export class Generation<Header> {
  private readonly held: Holder = new Holder();

  constructor(
    readonly header: Header,
    readonly blocks: Blocks,
    private readonly spans: Record<string, readonly SegmentSpan[]>,
    /** Why it could not be saved, and is held in memory. */
    readonly writeError?: string,
  ) {
    this.held.hold({ blocks });
    for (const { segment } of Object.values(spans).flat()) this.held.hold(segment);
  }

  collection<Unit, Reader>(name: string, format: Format<Unit, Reader>): Collection<Unit, Reader> {
    return new Collection(format, this.spans[name]);
  }

  close(): void {
    this.held.release();
  }
}

export class Store<Header> {
  readonly folder: string;
  private readonly version: string;
  /** Segments that were written and may not be in a generation yet. */
  private readonly written: Holder = new Holder();
  private writeError: string | undefined;

  /** `subject` says what the store is of. */
  constructor(...subject: unknown[]) {
    this.folder = join(cacheRoot(), "indexes", digest(JSON.stringify(subject)));
    this.version = `${CACHE_VERSION} ${basename(this.folder)}`;
  }

  /** The newest generation that opens. */
  latest(): Generation<Header> | undefined {
    // Another process may commit, and clear the old files away, between the listing and the opening.
    for (let attempt = 0; attempt < 2; attempt++) {
      for (const name of this.manifests()) {
        const generation = this.open(name);
        if (generation) return generation;
      }
    }
    return undefined;
  }

  readonly save = (content: BlockContent): Segment =>
    this.written.hold(this.write(`${process.pid}`, "segment", content));

  commit(
    header: Header,
    collections: Record<string, { runs: readonly SegmentSpan[] }> = {},
    content: BlockContent = {},
  ): Generation<Header> {
    const spans = Object.fromEntries(Object.entries(collections).map(([name, { runs }]) => [name, runs]));
    const listed = Object.entries(spans).map(([name, list]) => [
      name,
      list.map(({ segment, from, to }) => [segment.name, from, to]),
    ]);
    const manifest = jsonBytes({ version: this.version, header, collections: Object.fromEntries(listed) });
    const segments = new Set(Object.values(spans).flatMap((list) => list.map(({ segment }) => segment)));
    // A process that committed meanwhile may have removed a segment. Then its generation stands.
    const isWhole = [...segments].every(({ name }) => name && existsSync(join(this.folder, name)));
    const sequence = sequenceOf(this.manifests()[0] ?? "") + 1;
    const saved = isWhole ? this.write(`${sequence}`, "manifest", { ...content, manifest }) : undefined;
    if (saved?.name) this.tidy(sequence);
    return new Generation(header, saved?.blocks ?? blocksInMemory(content), spans, this.writeError);
  }

  /** Lets go of the segments that it wrote. Generations hold their own. */
  close(): void {
    this.written.release();
  }

  private write(prefix: string, extension: string, content: BlockContent): Segment {
    const name = `${prefix}-${randomBytes(6).toString("hex")}.${extension}`;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeBlockFile(join(this.folder, name), content);
    } catch (error) {
      if (!codeOf(error)) throw error;
      this.writeError = `cannot write ${this.folder} (${codeOf(error)})`;
    }
    const blocks = attempt(() => new BlockFile(join(this.folder, name)));
    return blocks ? { name, blocks } : { blocks: blocksInMemory(content) };
  }

  private manifests(): string[] {
    return namesIn(this.folder)
      .filter((name) => MANIFEST.test(name))
      .sort((a, b) => sequenceOf(b) - sequenceOf(a));
  }

  /** Nothing if a file is missing, cut short or not ours: each means that it has to be built. */
  private open(name: string): Generation<Header> | undefined {
    const files = new Map<string, Segment>();
    const file = (name: string): Segment =>
      files.get(name) ??
      (files.set(name, { name, blocks: new BlockFile(join(this.folder, name)) }).get(name) as Segment);
    const generation = attempt(() => {
      const { version, header, collections } = jsonOf<Manifest<Header>>(file(name).blocks.read("manifest"));
      if (version !== this.version) return undefined;
      const spans = Object.entries(collections).map(([collection, list]) => [
        collection,
        list.map(([segment, from, to]) => ({ segment: file(segment), from, to })),
      ]);
      return new Generation(header, file(name).blocks, Object.fromEntries(spans));
    });
    if (!generation) for (const { blocks } of files.values()) blocks.close();
    return generation;
  }

  /** Removes earlier manifests, and the segments that no later one lists. What is still open elsewhere may stay. */
  private tidy(sequence: number): void {
    const names = namesIn(this.folder);
    const manifests = names.filter((name) => MANIFEST.test(name));
    const earlier = manifests.filter((name) => sequenceOf(name) < sequence);
    const retired = new Set(earlier.flatMap((name) => this.segmentsOf(name)));
    const needed = new Set(manifests.flatMap((name) => (earlier.includes(name) ? [] : this.segmentsOf(name))));
    // A segment that no manifest has listed belongs to a build that is under way, or was killed.
    const isLeftOver = (name: string): boolean =>
      retired.has(name) || !isRunning(Number(SEGMENT.exec(name)?.[1])) || idleFor(join(this.folder, name)) > HOUR_MS;
    const unneeded = names.filter((name) => SEGMENT.test(name) && !needed.has(name) && isLeftOver(name));
    for (const name of [...earlier, ...unneeded]) attempt(() => rmSync(join(this.folder, name)));
    attempt(() => removeAbandonedDrafts(this.folder));
    if (earlier.length === 0) removeUnusedStores(dirname(this.folder));
  }

  private segmentsOf(manifest: string): string[] {
    const file = attempt(() => new BlockFile(join(this.folder, manifest)));
    const collections = file && attempt(() => jsonOf<Manifest<Header>>(file.read("manifest")).collections);
    file?.close();
    return Object.values(collections ?? {}).flatMap((spans) => spans.map(([segment]) => segment));
  }
}

const holders = new WeakMap<Blocks, number>();

/** Generations share segments, and the last to let go of one closes it. */
class Holder {
  private readonly held: Set<Blocks> = new Set();

  hold(segment: Segment): Segment {
    const { blocks } = segment;
    if (!this.held.has(blocks)) holders.set(blocks, (holders.get(blocks) ?? 0) + 1);
    this.held.add(blocks);
    return segment;
  }

  release(): void {
    for (const blocks of this.held) {
      const left = (holders.get(blocks) ?? 1) - 1;
      holders.set(blocks, left);
      if (left === 0) blocks.close();
    }
    this.held.clear();
  }
}

/** The indexes of checkouts that have moved or are no longer asked about, and what earlier releases cached. */
function removeUnusedStores(root: string): void {
  for (const name of namesIn(root).filter((name) => OURS.test(name))) {
    const path = join(root, name);
    const manifests = namesIn(path).filter((file) => MANIFEST.test(file));
    const used = manifests.length ? manifests.map((file) => join(path, file)) : [path];
    if (name.includes(".") || used.every((file) => idleFor(file) > UNUSED_MS))
      attempt(() => rmSync(path, { recursive: true }));
  }
  for (const name of namesIn(join(root, "../extract")).filter((name) => /^[0-9a-f]{16}\.jsonl$/.test(name)))
    attempt(() => rmSync(join(root, "../extract", name)));
}

function sequenceOf(manifest: string): number {
  return Number(MANIFEST.exec(manifest)?.[1] ?? 0);
}

function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? [];
}

function idleFor(path: string): number {
  const stats = attempt(() => statSync(path));
  // To list a folder is to read it, so only a file shows when it was last used.
  return stats ? Date.now() - Math.max(stats.isFile() ? stats.atimeMs : 0, stats.mtimeMs) : 0;
}

/** For work on files that another process may remove, or hold open, at any moment. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
