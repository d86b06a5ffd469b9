// A cache file: named blocks of bytes, then a trailer that describes them. Each page has a checksum,
// which is checked when the page is read, so a question pays only for what it loads.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { messageOf } from "../errors.js";
import { writeWhole } from "../write-file.js";
import { type BlockContent, type Blocks, CacheDamaged, jsonBytes, jsonOf, PAGE_BYTES } from "./blocks.js";

const CACHED_PAGES = 512;
const SUM_BYTES = 4;
/** The trailer's checksum, then its length. */
const FOOTER_BYTES = SUM_BYTES + 4;

type Trailer = Record<string, { offset: number; length: number; sums: string }>;

/** Each step can be undone, so damage within any one word always shows. */
function checksum(page: Uint8Array): string {
  const bytes = page.byteOffset % 4 ? new Uint8Array(page) : page;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = bytes.length;
  for (let i = 0; i < words.length; i++) sum = mixed(sum, words[i] as number);
  for (let i = words.length * 4; i < bytes.length; i++) sum = mixed(sum, bytes[i] as number);
  return (sum >>> 0).toString(16).padStart(SUM_BYTES * 2, "0");
}

function mixed(sum: number, word: number): number {
  const product = Math.imul(sum ^ word, 0x9e3779b1);
  return (product << 13) | (product >>> 19);
}

function pageSums(bytes: Uint8Array): string {
  let sums = "";
  for (let start = 0; start < bytes.length; start += PAGE_BYTES)
    sums += checksum(bytes.subarray(start, start + PAGE_BYTES));
  return sums;
}

export function writeBlockFile(path: string, content: BlockContent): void {
  const trailer: Trailer = {};
  let offset = 0;
  for (const [name, block] of Object.entries(content)) {
    trailer[name] = { offset, length: block.length, sums: pageSums(block) };
    offset += block.length;
  }
  const json = jsonBytes(trailer);
  const footer = Buffer.alloc(FOOTER_BYTES);
  footer.writeUInt32LE(json.length, footer.write(checksum(json), "hex"));
  writeWhole(path, [...Object.values(content), json, footer], { mode: 0o600 });
}

export class BlockFile implements Blocks {
  private readonly blocks: Trailer;
  private readonly pages: LRUCache<number, Buffer> = new LRUCache({ max: CACHED_PAGES });
  private descriptor: number;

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
      this.blocks = jsonOf(json);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  read(block: string, start: number = 0, end: number = this.length(block)): Buffer {
    const first = Math.floor(start / PAGE_BYTES);
    const last = Math.ceil(end / PAGE_BYTES);
    const bytes = last - first === 1 ? this.page(block, first) : this.readPages(block, first, last);
    return bytes.subarray(start - first * PAGE_BYTES, end - first * PAGE_BYTES);
  }

  length(block: string): number {
    return this.entry(block).length;
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  private entry(block: string): Trailer[string] {
    const entry = this.blocks[block];
    if (!entry) throw new CacheDamaged(`the cache has no ${block}`);
    return entry;
  }

  private page(block: string, page: number): Buffer {
    const position = this.entry(block).offset + page * PAGE_BYTES;
    const known = this.pages.get(position);
    if (known) return known;
    const bytes = this.readPages(block, page, page + 1);
    this.pages.set(position, bytes);
    return bytes;
  }

  private readPages(block: string, first: number, last: number): Buffer {
    const { offset, length, sums } = this.entry(block);
    const bytes = this.readBytes(offset + first * PAGE_BYTES, Math.min(last * PAGE_BYTES, length) - first * PAGE_BYTES);
    if (pageSums(bytes) !== sums.slice(first * SUM_BYTES * 2, last * SUM_BYTES * 2))
      throw new CacheDamaged(`the cache's ${block} block is damaged`);
    return bytes;
  }

  private readBytes(position: number, length: number): Buffer {
    if (position < 0) throw new CacheDamaged("the cache is cut short");
    const bytes = Buffer.allocUnsafeSlow(length);
    for (let filled = 0; filled < length; ) {
      const count = this.readSome(bytes, filled, position + filled);
      if (count === 0) throw new CacheDamaged("the cache is cut short");
      filled += count;
    }
    return bytes;
  }

  private readSome(into: Buffer, filled: number, position: number): number {
    if (this.descriptor < 0) throw new Error("This generation has been released.");
    try {
      return readSync(this.descriptor, into, filled, into.length - filled, position);
    } catch (error) {
      // A bad sector, or a network drive that forgets a file once it is removed.
      throw new CacheDamaged(`the cache cannot be read (${messageOf(error)})`);
    }
  }
}
