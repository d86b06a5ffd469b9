// A cache file: named blocks of bytes, then a trailer that describes them. Each page has a checksum,
// which is checked when the page is read, so a question pays only for what it loads.
import { createHash, randomUUID } from "node:crypto";
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { LRUCache } from "lru-cache";
import { messageOf } from "../../base/errors.js";
import { type BlockContent, type Blocks, CacheDamaged, type KeptBlock } from "./blocks.js";

const PAGE_BYTES = 16 * 1024;
const CACHED_PAGES = 1024;
const COPY_BYTES = 1024 * 1024;
const SUM_BYTES = 4;
/** The trailer's checksum, then its length. */
const FOOTER_BYTES = SUM_BYTES + 4;

interface Trailer<Header> {
  header: Header;
  blocks: Record<string, { offset: number; length: number; sums: string }>;
}

function checksum(bytes: Uint8Array): string {
  return createHash("sha1")
    .update(bytes)
    .digest("hex")
    .slice(0, SUM_BYTES * 2);
}

function pageSums(bytes: Uint8Array): string {
  let sums = "";
  for (let start = 0; start < bytes.length; start += PAGE_BYTES)
    sums += checksum(bytes.subarray(start, start + PAGE_BYTES));
  return sums;
}

/** Replaces the file by rename, so that a reader has the old one or the new one, and needs no lock. */
export function writeBlockFile<Header>(path: string, header: Header, content: BlockContent): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const temporary = `${path}.${randomUUID()}.tmp`;
  const descriptor = openSync(temporary, "wx", 0o600);
  try {
    try {
      const trailer: Trailer<Header> = { header, blocks: {} };
      let offset = 0;
      for (const [name, block] of Object.entries(content)) {
        const isNew = block instanceof Uint8Array;
        for (const bytes of isNew ? [block] : block.chunks()) writeFileSync(descriptor, bytes);
        trailer.blocks[name] = { offset, length: block.length, sums: isNew ? pageSums(block) : block.sums };
        offset += block.length;
      }
      const json = Buffer.from(JSON.stringify(trailer));
      const length = Buffer.alloc(4);
      length.writeUInt32LE(json.length);
      writeFileSync(descriptor, Buffer.concat([json, Buffer.from(checksum(json), "hex"), length]));
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export class BlockFile<Header> implements Blocks {
  readonly header: Header;
  private readonly blocks: Trailer<Header>["blocks"];
  private readonly pages: LRUCache<string, Buffer> = new LRUCache({ max: CACHED_PAGES });
  private descriptor: number;
  private copying: Buffer | undefined;

  /** Throws if the file is missing, or is not a whole cache file. */
  constructor(path: string) {
    this.descriptor = openSync(path, "r");
    try {
      const { size } = fstatSync(this.descriptor);
      const footer = this.readBytes(size - FOOTER_BYTES, FOOTER_BYTES);
      const length = footer.readUInt32LE(SUM_BYTES);
      const json = this.readBytes(size - FOOTER_BYTES - length, length);
      if (checksum(json) !== footer.toString("hex", 0, SUM_BYTES))
        throw new CacheDamaged("the cache's trailer is damaged");
      ({ header: this.header, blocks: this.blocks } = JSON.parse(json.toString()) as Trailer<Header>);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  read(block: string, start: number = 0, end: number = this.entry(block).length): Buffer {
    const first = Math.floor(start / PAGE_BYTES);
    const last = Math.ceil(end / PAGE_BYTES);
    const key = `${block} ${first} ${last}`;
    const bytes = this.pages.get(key) ?? this.readPages(block, first, last);
    if (last - first <= 2) this.pages.set(key, bytes);
    return bytes.subarray(start - first * PAGE_BYTES, end - first * PAGE_BYTES);
  }

  keep(block: string): KeptBlock {
    const { offset, length, sums } = this.entry(block);
    return { length, sums, chunks: () => this.chunks(offset, length), read: () => this.read(block) };
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  private entry(block: string): Trailer<Header>["blocks"][string] {
    const entry = this.blocks[block];
    if (!entry) throw new CacheDamaged(`the cache has no ${block}`);
    return entry;
  }

  private readPages(block: string, first: number, last: number): Buffer {
    const { offset, length, sums } = this.entry(block);
    const bytes = this.readBytes(offset + first * PAGE_BYTES, Math.min(last * PAGE_BYTES, length) - first * PAGE_BYTES);
    if (pageSums(bytes) !== sums.slice(first * SUM_BYTES * 2, last * SUM_BYTES * 2)) {
      throw new CacheDamaged(`the cache's ${block} block is damaged`);
    }
    return bytes;
  }

  private *chunks(offset: number, length: number): Generator<Buffer> {
    this.copying ??= Buffer.allocUnsafeSlow(COPY_BYTES);
    for (let done = 0; done < length; done += COPY_BYTES)
      yield this.fill(this.copying.subarray(0, length - done), offset + done);
  }

  private readBytes(position: number, length: number): Buffer {
    if (position < 0) throw new CacheDamaged("the cache is cut short");
    return this.fill(Buffer.allocUnsafeSlow(length), position);
  }

  private fill(bytes: Buffer, position: number): Buffer {
    for (let filled = 0; filled < bytes.length; ) {
      const count = this.readSome(bytes.subarray(filled), position + filled);
      if (count === 0) throw new CacheDamaged("the cache is cut short");
      filled += count;
    }
    return bytes;
  }

  private readSome(into: Buffer, position: number): number {
    if (this.descriptor < 0) throw new Error("This generation has been released.");
    try {
      return readSync(this.descriptor, into, 0, into.length, position);
    } catch (error) {
      // A bad sector, or a network drive that forgets a file once it is replaced.
      throw new CacheDamaged(`the cache cannot be read (${messageOf(error)})`);
    }
  }
}
