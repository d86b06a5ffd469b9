// What each file of a checkout says, parsed once for each version of the file. The index and `extract` share it.
import { join } from "node:path";
import { lazy, remembering } from "../../base/collections.js";
import { pacer, type Watcher } from "../../base/pace.js";
import { settle } from "../../base/stamps.js";
import { jsonBytes, jsonOf } from "../../base/store/blocks.js";
import { Collection, type StoredUnit, TEXTS, type Texts } from "../../base/store/collection.js";
import { type Generation, Store } from "../../base/store/store.js";
import { updated } from "../../base/store/update.js";
import { reallyInside } from "../substrate/folder.js";
import { sourceDigest } from "../substrate/manifest.js";
import { readSource } from "../substrate/source-paths.js";
import type { FileFacts } from "./facts/file.js";
import type { FileListing, ListedFile } from "./files/list.js";
import { folderOf } from "./files/paths.js";
import type { Skip, SkipReason } from "./files/screen.js";
import { unpack } from "./packed-facts.js";
import { type FileRead, readFiles } from "./read-files.js";

/** A kill loses the work since the last save. A save costs by the number of files, so a slow one is made less often. */
const SAVE_EVERY_MS = 2000;
const WORK_PER_SAVE = 25;
/** In characters. It bounds the memory. */
const MOST_UNSAVED = 25_000_000;

/** A file as it was last seen. One that is left out has a reason, and no digest. */
type Seen = [stamp: string, digest: string, skip?: SkipReason];

export interface Scan {
  /** The digest of each file that counts, by its path, in order. */
  digests: Map<string, string>;
  skips: Skip[];
}

export class FactsCache {
  /** How many files it has had to parse. */
  parsed = 0;
  private readonly listing: FileListing;
  private readonly store: Store<null>;
  private readonly opened: Generation<null> | undefined;
  private readonly seen: () => Map<string, Seen>;
  /** As they were when it was opened, and as they are. */
  private readonly earlier: Texts;
  private facts: Texts;
  /** The facts of the files that were read since the last save. */
  private readonly unsaved: Map<string, string> = new Map();
  private unsavedLength = 0;
  private hasChanged = false;

  /** With `afresh`, it trusts nothing that is cached. */
  constructor(listing: FileListing, afresh: boolean = false) {
    this.listing = listing;
    this.store = new Store("facts", listing.root);
    const opened = afresh ? undefined : this.store.latest();
    this.opened = opened;
    this.facts = opened?.collection("facts", TEXTS) ?? new Collection(TEXTS);
    this.earlier = this.facts;
    this.seen = lazy(() => new Map(opened && jsonOf<[string, Seen][]>(opened.blocks.read("seen"))));
  }

  /**
   * Takes in the listed files. One that `needsFacts` refuses is not parsed: it counts, and only its digest is taken.
   */
  async scan(watcher: Watcher, needsFacts: (path: string) => boolean = () => true): Promise<Scan> {
    const { files, skips } = this.listing;
    await settle(files.map(({ stamp }) => stamp));
    try {
      await this.read(this.unread(needsFacts), watcher);
    } finally {
      await this.save();
    }
    const scan: Scan = { digests: new Map(), skips: [...skips] };
    for (const { path } of files) {
      const [, digest, reason] = this.seen().get(path) as Seen;
      if (reason) scan.skips.push({ path, reason });
      else scan.digests.set(path, digest);
    }
    return scan;
  }

  /** Of a file that the last scan counted and parsed. They can be read until the cache is closed. */
  factsOf(path: string): FileFacts {
    return factsIn(this.facts, this.facts.units().get(path) as StoredUnit);
  }

  /** The same, as they are stored. */
  textOf(path: string): string {
    return this.facts.read(this.facts.units().get(path) as StoredUnit).toString();
  }

  /** Of the version of a file that had this digest, if the cache held that one when it was opened. */
  earlierFactsOf(path: string, digest: string | undefined): FileFacts | undefined {
    const unit = this.earlier.units().get(path);
    return unit && unit.digest === digest ? factsIn(this.earlier, unit) : undefined;
  }

  close(): void {
    this.opened?.close();
    this.store.close();
  }

  private unread(needsFacts: (path: string) => boolean): ListedFile[] {
    const { root, files } = this.listing;
    const [seen, parsed] = [this.seen(), this.facts.units()];
    // git lists what it tracks in a folder even when a link has taken the folder's place.
    const isInside = remembering((folder) => reallyInside(root, join(root, folder)));
    return files.filter((file) => {
      const { path, stamp } = file;
      if (seen.get(path)?.[0] !== stamp.text) {
        const bytes = (parsed.has(path) || !needsFacts(path)) && readSource(root, path);
        if (bytes) this.note(file, sourceDigest(bytes));
        else if (!isInside(folderOf(path))) this.note(file, "", "link-outside");
        else return true;
      }
      const [, digest, skip] = seen.get(path) as Seen;
      return !skip && needsFacts(path) && parsed.get(path)?.digest !== digest;
    });
  }

  private async read(files: ListedFile[], watcher: Watcher): Promise<void> {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const pace = pacer(watcher);
    let saveAt = performance.now() + SAVE_EVERY_MS;
    let done = 0;
    await readFiles(this.listing.root, [...byPath.keys()], async (batch: FileRead[]) => {
      for (const read of batch) {
        const file = byPath.get(read.path) as ListedFile;
        if ("skip" in read) this.note(file, "", read.skip);
        else {
          this.note(file, read.digest);
          this.unsaved.set(read.path, read.json);
          this.unsavedLength += read.json.length;
          this.parsed++;
        }
      }
      done += batch.length;
      await pace(done, files.length);
      watcher.signal?.throwIfAborted();
      const now = performance.now();
      if (now < saveAt && this.unsavedLength < MOST_UNSAVED) return;
      await this.save();
      saveAt = performance.now() + Math.max(SAVE_EVERY_MS, WORK_PER_SAVE * (performance.now() - now));
    });
  }

  private note({ path, stamp }: ListedFile, digest: string, skip?: SkipReason): void {
    this.seen().set(path, skip ? [stamp.text, digest, skip] : [stamp.text, digest]);
    this.hasChanged = true;
  }

  private async save(): Promise<void> {
    if (!this.hasChanged) return;
    const { unsaved, facts } = this;
    const seen = this.listing.files.flatMap(({ path }): [string, Seen][] => {
      const entry = this.seen().get(path);
      return entry ? [[path, entry]] : [];
    });
    const wanted = seen.flatMap(([key, [, digest]]) => {
      const json = unsaved.get(key);
      return json ? { key, digest, load: (): string => json } : (facts.units().get(key) ?? []);
    });
    this.facts = await updated(facts, wanted, this.store.save);
    this.store.commit(null, { facts: this.facts }, { seen: jsonBytes(seen) }).close();
    unsaved.clear();
    this.unsavedLength = 0;
    this.hasChanged = false;
  }
}

function factsIn(facts: Texts, unit: StoredUnit): FileFacts {
  return unpack(() => facts.read(unit) as Buffer);
}
