// The file format of vectors: a checksum, a line of JSON, then one signed byte for each dimension of each vector.
import { digest } from "../../../base/digest.js";

/** `values` times `scale` has length 1. A byte a dimension is a quarter of the size, and moves a cosine by 0.001. */
export interface StoredVector {
  values: Int8Array;
  scale: number;
}

export type VectorEntry = [digest: string, vector: StoredVector];

const CHECKSUM_LENGTH = digest("").length;
const LARGEST_BYTE = 127;

export function quantise(vector: Float32Array): StoredVector {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const values = Int8Array.from(vector, (value) => Math.round((value / largest) * LARGEST_BYTE));
  return { values, scale: 1 / (Math.hypot(...values) || 1) };
}

/** `query` has length 1. */
export function cosine(query: Float32Array, { values, scale }: StoredVector): number {
  let product = 0;
  for (let i = 0; i < values.length; i++) product += (query[i] as number) * (values[i] as number);
  return product * scale;
}

export function encodeSegment(entries: VectorEntry[]): Buffer {
  const header = JSON.stringify(entries.map(([name, { scale }]) => [name, scale]));
  const rows = entries.map(([, { values }]) => new Uint8Array(values.buffer, values.byteOffset, values.length));
  const body = Buffer.concat([Buffer.from(`${header}\n`), ...rows]);
  return Buffer.concat([Buffer.from(digest(body)), body]);
}

/** Undefined when the bytes are not what was written. */
export function decodeSegment(bytes: Buffer): VectorEntry[] | undefined {
  const body = bytes.subarray(CHECKSUM_LENGTH);
  if (body.length === 0 || bytes.toString("latin1", 0, CHECKSUM_LENGTH) !== digest(body)) return undefined;
  const start = body.indexOf("\n") + 1;
  const header: [string, number][] = JSON.parse(body.toString("utf8", 0, start));
  const dimensions = (body.length - start) / header.length;
  return header.map(([name, scale], row) => [
    name,
    { values: new Int8Array(body.buffer, body.byteOffset + start + row * dimensions, dimensions), scale },
  ]);
}
