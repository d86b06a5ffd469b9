// A file's facts as lines of JSON: its interface, then each list of what its bodies say. Those are most of it, so they
// are parsed each time that they are asked for, and not held.
import type { FileFacts } from "./facts/file.js";

const BODIES = ["calls", "callbacks", "uses"] as const;

export function pack(file: FileFacts): string {
  if (!file.code) return JSON.stringify(file);
  const { calls, callbacks, uses, ...code } = file.code;
  return [{ ...file, code }, calls, callbacks, uses].map((part) => JSON.stringify(part)).join("\n");
}

export function unpack(read: () => Buffer): FileFacts {
  const file: FileFacts = parseLine(read(), 0);
  for (const [i, list] of file.code ? BODIES.entries() : [])
    Object.defineProperty(file.code, list, { enumerable: true, get: () => parseLine(read(), i + 1) });
  return file;
}

function parseLine<Value>(bytes: Buffer, line: number): Value {
  let start = 0;
  for (let passed = 0; passed < line; passed++) start = bytes.indexOf("\n", start) + 1;
  const end = bytes.indexOf("\n", start);
  return JSON.parse(bytes.toString("utf8", start, end < 0 ? undefined : end));
}
