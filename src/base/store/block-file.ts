// A cache file: named blocks of bytes, the checksums of their pages, then a trailer that says where each lies.
// A page is checked when it is read, so a question pays only for what it loads.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { messageOf } from "../errors.js";
import { writeWhole } from "../write-file.js";
import {
  type BlockContent,
  type Blocks,
  bytesOf,
  CacheDamaged,
  ColumnWriter,
  jsonBytes,
  jsonOf,
  numbersOf,
  PAGE_BYTES,
} from "./blocks.js";

const CACHED_PAGES = 1024;
/** The trailer's checksum, its length, and how many pages there are. */
const FOOTER_BYTES = 12;

interface Entry {
  offset: number;
  length: number;
  firstPage: number;
}

/** Each step can be undone, so damage within any one word always shows. */
function checksum(page: Uint8Array): number {
  const bytes = page.byteOffset % 4 ? new Uint8Array(page) : page;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = bytes.length;
  for (let i = 0; i < words.length; i++) sum = mixed(sum, words[i] as number);
  for (let i = words.length * 4; i < bytes.length; i++) sum = mixed(sum, bytes[i] as number);
  return sum >>> 0;
}

function mixed(sum: number, word: number): number {
  const product = Math.imul(sum ^ word, 0x9e3779b1);
  return (product << 13) | (product >>> 19);
}

export function writeBlockFile(path: string, content: BlockContent): void {
  const entries: Record<string, Entry> = {};
  const sums = new ColumnWriter();
  let offset = 0;
  for (const [name, block] of Object.entries(content)) {
    entries[name] = { offset, length: block.length, firstPage: sums.length };
    for (let start = 0; start < block.length; start += PAGE_BYTES)
      sums.push(checksum(block.subarray(start, start + PAGE_BYTES)));
    offset += block.length;
  }
  const trailer = jsonBytes(entries);
  const footer = bytesOf(Uint32Array.of(checksum(trailer), trailer.length, sums.length));
  writeWhole(path, [...Object.values(content), sums.bytes(), trailer, footer], { mode: 0o600 });
}

export class BlockFile implements Blocks {
  private readonly entries: Record<string, Entry>;
  private readonly sums: Uint32Array;
  private readonly pages: Map<number, Buffer> = new Map();
  private descriptor: number;

  /** Throws if the file is missing, or is not a whole cache file. */
  constructor(path: string) {
    this.descriptor = openSync(path, "r");
    try {
      const end = fstatSync(this.descriptor).size - FOOTER_BYTES;
      const [sum, length = 0, pages = 0] = numbersOf(this.readBytes(end, FOOTER_BYTES));
      const trailer = this.readBytes(end - length, length);
      if (checksum(trailer) !== sum) throw new CacheDamaged("the cache's trailer is damaged");
      this.entries = jsonOf(trailer);
      this.sums = numbersOf(this.readBytes(end - length - pages * 4, pages * 4));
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

  private entry(block: string): Entry {
    const entry = this.entries[block];
    if (!entry) throw new CacheDamaged(`the cache has no ${block}`);
    return entry;
  }

  private page(block: string, page: number): Buffer {
    const number = this.entry(block).firstPage + page;
    const known = this.pages.get(number);
    if (known) return known;
    // Forgetting all at once costs far less than keeping track of which was used last.
    if (this.pages.size >= CACHED_PAGES) this.pages.clear();
    const bytes = this.readPages(block, page, page + 1);
    this.pages.set(number, bytes);
    return bytes;
  }

  private readPages(block: string, first: number, last: number): Buffer {
    const { offset, length, firstPage } = this.entry(block);
    const bytes = this.readBytes(offset + first * PAGE_BYTES, Math.min(last * PAGE_BYTES, length) - first * PAGE_BYTES);
    for (let page = first, start = 0; page < last; page++, start += PAGE_BYTES) {
      if (
        checksum(last - first === 1 ? bytes : bytes.subarray(start, start + PAGE_BYTES)) !== this.sums[firstPage + page]
      )
        throw new CacheDamaged(`the cache's ${block} block is damaged`);
    }
    return bytes;
  }

  private readBytes(position: number, length: number): Buffer {
    if (this.descriptor < 0) throw new Error("This generation has been released.");
    if (position < 0) throw new CacheDamaged("the cache is cut short");
    const bytes = Buffer.allocUnsafeSlow(length);
    try {
      for (let filled = 0, count = 0; filled < length; filled += count) {
        count = readSync(this.descriptor, bytes, filled, length - filled, position + filled);
        if (count === 0) throw new Error("it is cut short");
      }
    } catch (error) {
      // A bad sector, or a network drive that forgets a file once it is removed.
      throw new CacheDamaged(`the cache cannot be read (${messageOf(error)})`);
    }
    return bytes;
  }
}
