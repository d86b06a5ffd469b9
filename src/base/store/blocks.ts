// What the cache is made of: named blocks of bytes, in a file or in memory.
import { withRoom } from "../collections.js";

export const PAGE_BYTES: number = 4096;
/** A page of a column has 2 to this power rows. */
export const ROW_BITS = 10;
export const IN_PAGE: number = 2 ** ROW_BITS - 1;

/** The cache cannot be trusted. Whoever catches this builds it again. */
export class CacheDamaged extends Error {
  override readonly name: string = "CacheDamaged";
}

export type BlockContent = Record<string, Uint8Array>;

export interface Blocks {
  /** Bytes that start at a multiple of four, when `start` is one. They must not be changed. */
  read(block: string, start?: number, end?: number): Buffer;
  length(block: string): number;
  close(): void;
}

export function blocksInMemory(content: BlockContent): Blocks {
  const whole = (block: string): Buffer => bytesOf(content[block] as Uint8Array);
  return {
    read: (block, start, end) => whole(block).subarray(start, end),
    length: (block) => whole(block).length,
    close: () => {},
  };
}

/** A block of 32-bit numbers, read a page at a time. */
export class Column {
  readonly length: number;
  private readonly pageLength: number;
  private readonly pages: (Uint32Array | undefined)[];

  /** No page ends inside a row of `width` numbers. */
  constructor(
    private readonly blocks: Blocks,
    private readonly name: string,
    width: number = 1,
  ) {
    this.length = blocks.length(name) / 4;
    this.pageLength = width << ROW_BITS;
    this.pages = new Array(Math.ceil(this.length / this.pageLength)).fill(undefined);
  }

  at(position: number): number {
    return this.page((position / this.pageLength) | 0)[position % this.pageLength] as number;
  }

  page(number: number): Uint32Array {
    const start = number * this.pageLength;
    this.pages[number] ??= this.slice(start, Math.min(start + this.pageLength, this.length));
    return this.pages[number];
  }

  slice(start: number, end: number): Uint32Array {
    return numbersOf(this.blocks.read(this.name, start * 4, end * 4));
  }
}

/** Collects the numbers of a `Column`. */
export class ColumnWriter {
  length = 0;
  private values: Uint32Array = new Uint32Array(256);

  push(value: number): void {
    if (this.length === this.values.length) this.values = withRoom(this.values, this.length + 1);
    this.values[this.length++] = value;
  }

  numbers(): Uint32Array {
    return this.values.subarray(0, this.length);
  }

  bytes(): Buffer {
    return bytesOf(this.numbers());
  }
}

/** JSON values, each read by its number. */
export class Records<Value> {
  private readonly ends: Column;

  constructor(
    private readonly blocks: Blocks,
    private readonly name: string,
  ) {
    this.ends = new Column(blocks, `${name}.ends`);
  }

  at(number: number): Value {
    return jsonOf(this.bytes(number));
  }

  bytes(number: number): Buffer {
    return this.blocks.read(this.name, number && this.ends.at(number - 1), this.ends.at(number));
  }
}

export class RecordsWriter {
  /** In bytes. */
  size = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private readonly ends: ColumnWriter = new ColumnWriter();

  /** Returns its number. */
  add(json: string): number {
    const room = this.size + json.length * 3;
    if (room > this.bytes.length) {
      // Memory that is not cleared costs nothing until it is written to.
      const full = this.bytes;
      this.bytes = Buffer.allocUnsafeSlow(room * 4);
      full.copy(this.bytes, 0, 0, this.size);
    }
    this.size += this.bytes.write(json, this.size);
    this.ends.push(this.size);
    return this.ends.length - 1;
  }

  blocks(name: string): BlockContent {
    return { [name]: this.bytes.subarray(0, this.size), [`${name}.ends`]: this.ends.bytes() };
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
