// JSON Lines of any size. A large file is read a piece at a time, so no limit on a file or a string applies to it.
import { closeSync, openSync, readSync } from "node:fs";
import { remembering } from "../../base/collections.js";
import { digester } from "../../base/digest.js";
import { capped, type Input } from "./input.js";
import { MAX_DAMAGE } from "./limits.js";
import type { FileRecords, Props, Reference } from "./records.js";

const PIECE_BYTES = 8 * 2 ** 20;
const LINE_FEED = 10;

export function firstBytes(path: string, length: number): Buffer {
  for (const piece of piecesOf(path, length)) return piece;
  return Buffer.alloc(0);
}

/** Whether the input is large, and has a whole row on each line, as `extract` writes them. */
export function isReadInPieces({ isRows, path }: Input, size: number): boolean {
  if (!isRows || size <= PIECE_BYTES) return false;
  const head = firstBytes(path, PIECE_BYTES / 8);
  return /^(\uFEFF)?(<{7}.*\r?\n)?\{.*\}\s*$/m.exec(head.toString())?.index === 0;
}

export function digestInPieces(path: string): string {
  const hash = digester();
  for (const piece of piecesOf(path, PIECE_BYTES)) hash.add(piece);
  return hash.digest();
}

export async function readInPieces(input: Input): Promise<{ records: FileRecords; digest: string }> {
  const records: FileRecords = { parts: [], links: [], problems: [] };
  const hash = digester();
  // Each id stands in many edges, and one copy of it will do.
  const references = new Map<string, Reference>();
  const shared = (end: Reference): Reference => {
    const known = references.get(end.text);
    if (!known) references.set(end.text, end);
    return known ?? end;
  };
  // Likewise its properties, which are most often only a line's number.
  const sharedProps = remembering((json): Props => JSON.parse(json));
  let linesBefore = 0;
  for (const piece of piecesOf(input.path, PIECE_BYTES)) {
    hash.add(piece);
    if (records.problems.length > MAX_DAMAGE) continue;
    const { parts, links, problems } = await input.read(piece);
    for (const cited of [parts, parts.flatMap(({ sections }) => sections), links, problems])
      for (const item of cited) item.line += linesBefore;
    for (const part of parts) records.parts.push(part);
    for (const link of links) {
      link.source = shared(link.source);
      link.target = shared(link.target);
      link.props &&= sharedProps(JSON.stringify(link.props));
      records.links.push(link);
    }
    records.problems.push(...problems);
    for (let end = piece.indexOf(LINE_FEED); end >= 0; end = piece.indexOf(LINE_FEED, end + 1)) linesBefore++;
  }
  return { records: { ...records, problems: capped(records.problems) }, digest: hash.digest() };
}

/** Each ends at the end of a line, unless a line is longer than it. */
function* piecesOf(path: string, length: number): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    for (let position = 0; ; ) {
      const room = Buffer.allocUnsafe(length);
      const read = room.subarray(0, readSync(file, room, 0, length, position));
      if (read.length === 0) return;
      const piece = read.length < length ? read : read.subarray(0, read.lastIndexOf(LINE_FEED) + 1 || length);
      position += piece.length;
      yield piece;
    }
  } finally {
    closeSync(file);
  }
}
