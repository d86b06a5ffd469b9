import { readFileSync, statSync } from "node:fs";
import { messageOf } from "../../base/errors.js";
import { sourceText } from "./decode.js";
import { MAX_DOCUMENT_LENGTH, MAX_FILE_BYTES, MAX_PROBLEMS_PER_FILE } from "./limits.js";
import { unfenced, withoutConflicts } from "./lines.js";
import type { FileRecords, Problem } from "./records.js";

/** A fence around a whole document. One that opens a document with a sample of code is part of it. */
const FENCED_DOCUMENT = /^\s{0,20}```(?:markdown|md|\w{0,10}\n---)\n/;

/** A file to read, and how. */
export interface Input {
  /** Its citation: relative to `lineage/{repo}/`, or for `fromSource` to its checkout. */
  file: string;
  /** Absolute. */
  path: string;
  /** A page of the documentation's checkout. */
  fromSource?: true;
  /** JSON rows, each of which can be read by itself. */
  isRows?: true;
  /** Whatever `read` depends on besides the bytes. */
  salt: string;
  /** Never throws: damage is among the records' problems. */
  read(bytes: Buffer): FileRecords | Promise<FileRecords>;
}

/** Adds what a file says to `records`. */
export type Reader = (text: string, file: string, records: FileRecords) => void;

/** Turns bytes into text. If it does not mask secrets, the reader must. */
export type Decoder = (bytes: Buffer, file: string) => string;

/** A file's bytes. One over the limit is refused before it is read. */
export function bytesAt(path: string): Buffer {
  refuseOversized(statSync(path).size);
  return readFileSync(path);
}

function refuseOversized(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES} bytes. Split it`);
}

/** Decodes a file for its reader, and keeps any failure to that file. */
export function readWith(reader: Reader, bytes: Buffer, file: string, decode: Decoder = sourceText): FileRecords {
  const records: FileRecords = { parts: [], links: [], problems: [] };
  try {
    refuseOversized(bytes.length);
    const text = decode(bytes, file);
    if (text.slice(0, 200).split("\0").length > 4) throw new Error("it is not text. Save it as UTF-8");
    reader(text, file, records);
  } catch (error) {
    records.problems.push({ file, line: 1, message: `the file was skipped: ${messageOf(error)}` });
  }
  return { ...records, problems: capped(records.problems) };
}

/** The checks that every YAML or Markdown artefact shares. */
export function documentReader(reader: Reader): Reader {
  return (text, file, records) => {
    if (text.length > MAX_DOCUMENT_LENGTH) throw new Error(`it is over ${MAX_DOCUMENT_LENGTH} characters. Split it`);
    if (text.trim() === "") throw new Error("it is empty");
    reader(withoutConflicts(FENCED_DOCUMENT.test(text) ? unfenced(text) : text, file, records.problems), file, records);
  };
}

export function capped(problems: Problem[]): Problem[] {
  const next = problems.sort((a, b) => a.line - b.line)[MAX_PROBLEMS_PER_FILE];
  if (!next) return problems;
  const message = `${problems.length - MAX_PROBLEMS_PER_FILE} more problems, from this line on`;
  return [...problems.slice(0, MAX_PROBLEMS_PER_FILE), { ...next, message }];
}
