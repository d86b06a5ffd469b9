// What a cache is made of: named blocks of bytes, in a file or in memory.

/** The cache cannot be trusted. Whoever catches this builds it again. */
export class CacheDamaged extends Error {
  override readonly name: string = "CacheDamaged";
}

/** A block that passes from one file to the next with its checksums, so any damage is still found when it is read. */
export interface KeptBlock {
  length: number;
  sums: string;
  /** Each is valid until the next is asked for. */
  chunks(): Iterable<Buffer>;
  read(): Buffer;
}

export type BlockContent = Record<string, Uint8Array | KeptBlock>;

export interface Blocks {
  /** Bytes that start at a multiple of four, when `start` is one. They must not be changed. */
  read(block: string, start?: number, end?: number): Buffer;
  /** The block as it is, for the next generation. */
  keep(block: string): Uint8Array | KeptBlock;
  close(): void;
}

export function blocksInMemory(content: BlockContent): Blocks {
  const blocks = new Map(
    Object.entries(content).map(([name, block]) => [name, block instanceof Uint8Array ? bytesOf(block) : block.read()]),
  );
  const read: Blocks["read"] = (block, start, end) => (blocks.get(block) as Buffer).subarray(start, end);
  return { read, keep: read, close: () => {} };
}

export function bytesOf(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function numbersOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

export function integersOf(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}

export function jsonOf<T>(bytes: Buffer): T {
  return JSON.parse(bytes.toString()) as T;
}
