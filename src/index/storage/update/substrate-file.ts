// One file of a substrate during an update. Its outline is cached, and its text is parsed only when it is needed.
import { readFileSync } from "node:fs";
import { lazy } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import { codeOf, messageOf } from "../../../base/errors.js";
import type { Stamp } from "../../../base/stamps.js";
import type { Texts } from "../../../base/store/collection.js";
import type { Wanted } from "../../../base/store/update.js";
import type { Input } from "../../../sources/substrate/input.js";
import { MAX_FILE_BYTES } from "../../../sources/substrate/limits.js";
import type { FileRecords, Problem, Section } from "../../../sources/substrate/records.js";
import { digestInPieces, isReadInPieces, readInPieces } from "../../../sources/substrate/row-files.js";
import type { FileOutline } from "../../graph/assemble.js";
import type { FileRow } from "../header.js";
import type { OutlinedFile } from "./units.js";

type CachedOutline = Pick<FileOutline, "parts" | "links"> & { problems: Problem[] };

export class SubstrateFile {
  readonly row: FileRow;
  /** It is not what the last generation had. */
  readonly isNew: boolean;
  /** Its bytes, or why they cannot be had. */
  private readonly content = lazy(() => contentOf(this.input, this.stamp));
  private readonly isLarge = lazy(() => attempt(() => isReadInPieces(this.input, this.stamp.size)) === true);
  private readonly parsed = lazy(() => this.parse());

  constructor(
    readonly input: Input,
    private readonly stamp: Stamp,
    before: FileRow | undefined,
  ) {
    const known = stamp.text !== "" && before?.[1] === stamp.text ? before[2] : undefined;
    const found = known ?? (this.isLarge() ? attempt(() => digestInPieces(input.path)) : digest(this.content()));
    this.row = [input.file, stamp.text, found];
    this.isNew = before?.[2] !== found;
  }

  /** Gives the unit that caches the outline, too. A large file's would be no quicker to read than the file. */
  async outline(cache: Texts): Promise<{ file: OutlinedFile; problems: Problem[]; cached?: Wanted<string> }> {
    const { file, fromSource, salt } = this.input;
    const [key, version] = [`${fromSource ? "page" : "own"} ${file}`, `${this.row[2]} ${salt}`];
    const stored = cache.units().get(key);
    const isCached = stored?.digest === version;
    const outline: CachedOutline = isCached ? JSON.parse(cache.read(stored).toString()) : (await this.parsed()).records;
    const { parts, links, problems } = outline;
    const sections = lazy(async (): Promise<Section[][] | undefined> => {
      const { records, found } = await this.parsed();
      return found === this.row[2] ? records.parts.map((part) => part.sections) : undefined;
    });
    const load = (): string =>
      JSON.stringify({ parts: parts.map((part) => ({ ...part, sections: undefined })), links, problems });
    const isWorthCaching = isCached || (!this.isLarge() && (await sections()));
    return {
      file: { file, fromSource, parts, links, digest: version, sections },
      problems,
      cached: isWorthCaching ? { key, digest: version, load } : undefined,
    };
  }

  private async parse(): Promise<{ records: FileRecords; found: string }> {
    const { input } = this;
    const read = this.isLarge() ? await readInPieces(input).catch(unreadable) : this.content();
    if (Buffer.isBuffer(read)) return { records: await input.read(read), found: digest(read) };
    if (typeof read !== "string") return { records: read.records, found: read.digest };
    // A page that is gone is no damage to the substrate.
    const problems = input.fromSource ? [] : [{ file: input.file, line: 1, message: read }];
    return { records: { parts: [], links: [], problems }, found: digest(read) };
  }
}

function contentOf({ path }: Input, stamp: Stamp): Buffer | string {
  if (stamp.size > MAX_FILE_BYTES) return `skipped: larger than ${MAX_FILE_BYTES / 2 ** 20} MB; split it`;
  return stamp.text ? attempt(() => readFileSync(path)) : "skipped: not a readable file";
}

function attempt<Result>(read: () => Result): Result | string {
  try {
    return read();
  } catch (error) {
    return unreadable(error);
  }
}

function unreadable(error: unknown): string {
  return `skipped: cannot be read (${codeOf(error) ?? messageOf(error)})`;
}
