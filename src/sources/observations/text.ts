// A file as a stream of text, however large, and whether or not it is compressed.
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

const HEAD_BYTES = 4096;
/** No line of a log is longer. Of one that is, the rest is dropped. */
const LONGEST_LINE = 2 ** 16;

function bytesBetween(path: string, start: number, end: number): Buffer {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(end - start)];
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}

export const firstBytesOf = (path: string): Buffer => bytesBetween(path, 0, HEAD_BYTES);

/** The first and the last of the file's first `size` bytes. */
export function endsOf(path: string, size: number): Buffer {
  const length = Math.min(size, HEAD_BYTES);
  return Buffer.concat([bytesBetween(path, 0, length), bytesBetween(path, size - length, size)]);
}

const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;

function encodingOf([first, second]: Buffer): string {
  return first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Whether reading can start in the middle of the file. */
export function isPlain(head: Buffer): boolean {
  return !isGzip(head) && encodingOf(head) === "utf-8";
}

/** The bytes from `start` up to `end`, so that a file which is being written is read as it was when it was stamped. */
export async function* textBetween(path: string, start: number, end: number): AsyncGenerator<string> {
  if (start >= end) return;
  const file = createReadStream(path, { start, end: end - 1 });
  const bytes: AsyncIterable<Buffer> = isGzip(firstBytesOf(path)) ? pipeline(file, createGunzip(), () => {}) : file;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of bytes) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
}

/** Returns whether the last line was ended. */
export async function forEachLine(text: AsyncIterable<string>, onLine: (line: string) => void): Promise<boolean> {
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split(/\r*\n|\r(?=[^\r\n])/);
    rest = (lines.pop() ?? "").slice(0, LONGEST_LINE);
    for (const line of lines) onLine(line);
  }
  if (rest) onLine(rest);
  return !rest;
}
