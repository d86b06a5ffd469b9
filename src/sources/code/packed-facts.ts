// A file's facts as text: two lines of JSON, so that the bodies, which most updates do without, are parsed on demand.
import { lazy } from "../../base/collections.js";
import type { CodeFacts } from "./facts/code.js";
import type { FileFacts } from "./facts/file.js";

const BODIES = ["calls", "callbacks", "uses"] as const;
type Bodies = Pick<CodeFacts, (typeof BODIES)[number]>;

export function pack(file: FileFacts): string {
  if (!file.code) return JSON.stringify(file);
  const { calls, callbacks, uses, ...code } = file.code;
  return `${JSON.stringify({ ...file, code })}\n${JSON.stringify({ calls, callbacks, uses } satisfies Bodies)}`;
}

/** `read` is called again for the bodies, so that their text is not held meanwhile. */
export function unpack(read: () => Buffer): FileFacts {
  const bytes = read();
  const end = bytes.indexOf("\n");
  const file: FileFacts = JSON.parse(bytes.toString("utf8", 0, end < 0 ? undefined : end));
  if (file.code) addBodies(file.code, read, end + 1);
  return file;
}

function addBodies(code: CodeFacts, read: () => Buffer, start: number): void {
  const bodies = lazy((): Bodies => JSON.parse(read().toString("utf8", start)));
  for (const list of BODIES) Object.defineProperty(code, list, { enumerable: true, get: () => bodies()[list] });
}
