// A cache file: named blocks of bytes, then a trailer that describes them. Each page has a checksum,
// which is checked when the page is read, so a question pays only for what it loads.
import { createHash, randomUUID } from "node:crypto";
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { LRUCache } from "lru-cache";
import { messageOf } from "../base/errors.js";

const PAGE_BYTES = 16 * 1024;
const CACHED_PAGES = 1024;
const SUM_BYTES = 4;
/** The trailer's checksum, then its length. */
const FOOTER_BYTES = SUM_BYTES + 4;

/** The cache cannot be trusted. Whoever catches this builds it again. */
export class CacheDamaged extends Error {
  override readonly name: string = "CacheDamaged";
}

export type BlockContent = Record<string, Uint8Array>;

export interface Blocks {
  /** Bytes that start at a multiple of four, when `start` is one. */
  read(block: string, start?: number, end?: number): Buffer;
  close(): void;
}

interface Trailer<Header> {
  header: Header;
  blocks: Record<string, { offset: number; length: number; sums: string }>;
}

function checksum(bytes: Uint8Array): Buffer {
  return createHash("sha1").update(bytes).digest().subarray(0, SUM_BYTES);
}

function pageSums(bytes: Uint8Array): Buffer {
  const sums: Buffer[] = [];
  for (let start = 0; start < bytes.length; start += PAGE_BYTES)
    sums.push(checksum(bytes.subarray(start, start + PAGE_BYTES)));
  return Buffer.concat(sums);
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
      for (const [name, bytes] of Object.entries(content)) {
        writeFileSync(descriptor, bytes);
        trailer.blocks[name] = { offset, length: bytes.length, sums: pageSums(bytes).toString("hex") };
        offset += bytes.length;
      }
      const json = Buffer.from(JSON.stringify(trailer));
      const length = Buffer.alloc(4);
      length.writeUInt32LE(json.length);
      writeFileSync(descriptor, Buffer.concat([json, checksum(json), length]));
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function blocksInMemory(content: BlockContent): Blocks {
  return {
    read: (block, start, end) => bytesOf(content[block] as Uint8Array).subarray(start, end),
    close: () => {},
  };
}

export class BlockFile<Header> implements Blocks {
  readonly header: Header;
  private readonly blocks: Trailer<Header>["blocks"];
  private readonly pages: LRUCache<string, Buffer> = new LRUCache({ max: CACHED_PAGES });
  private descriptor: number;

  /** Throws if the file is missing, or is not a whole cache file. */
  constructor(path: string) {
    this.descriptor = openSync(path, "r");
    try {
      const { size } = fstatSync(this.descriptor);
      const footer = this.readBytes(size - FOOTER_BYTES, FOOTER_BYTES);
      const length = footer.readUInt32LE(SUM_BYTES);
      const json = this.readBytes(size - FOOTER_BYTES - length, length);
      if (!checksum(json).equals(footer.subarray(0, SUM_BYTES)))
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
    if (pageSums(bytes).toString("hex") !== sums.slice(first * SUM_BYTES * 2, last * SUM_BYTES * 2)) {
      throw new CacheDamaged(`the cache's ${block} block is damaged`);
    }
    return bytes;
  }

  private readBytes(position: number, length: number): Buffer {
    if (position < 0) throw new CacheDamaged("the cache is cut short");
    const bytes = Buffer.allocUnsafeSlow(length);
    for (let filled = 0; filled < length; ) {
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

export function bytesOf(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function numbersOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}

export function jsonOf<T>(bytes: Buffer): T {
  return JSON.parse(bytes.toString()) as T;
}
