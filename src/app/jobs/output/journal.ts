// The output file is its own journal: a row is appended when its item ends, and put in order when the run does.
// Only each row's place is held in memory.
import { closeSync, createReadStream, fdatasyncSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { removeAbandonedDrafts, writeWhole } from "../../../base/write-file.js";
import { tokensOf } from "../../../retrieval/loop/bounds.js";
import { isRow, type OutputRow } from "../item.js";
import { parseJson } from "./checkpoint.js";
import type { Lock } from "./lock.js";

const LINE_FEED = 0x0a;
const HITS_LEFT_OUT = /^Hits from .* were left out, because it changed after indexing/;
const ROW_START = '{"id":';

export interface JournalEntry {
  start: number;
  length: number;
  tokens: number;
  error: string | undefined;
}

export class Journal {
  readonly entries: Map<string, JournalEntry> = new Map();
  /** The numbers of the whole lines that are no rows. */
  readonly damagedLines: number[] = [];
  /** True when the file does not start as a run's output does. */
  isForeign = false;
  private readonly path: string;
  private readonly lock: Lock;
  private file: number | undefined;

  constructor(path: string, lock: Lock) {
    this.path = path;
    this.lock = lock;
  }

  async load(): Promise<void> {
    let [start, number] = [0, 0];
    for await (const line of linesOf(this.path)) {
      const text = line.toString();
      const row = parseJson(text.trim());
      number++;
      if (isRow(row)) this.record(row, start, line.length);
      else if (text.trim()) {
        // A crash while a row was being appended leaves its start as the last line.
        const torn = !text.endsWith("\n") && row === undefined && ROW_START.startsWith(text.slice(0, ROW_START.length));
        // A power cut can leave zeros in place of a row.
        this.isForeign = !torn && !this.entries.size && !text.startsWith("\0");
        if (this.isForeign) return;
        if (!torn) this.damagedLines.push(number);
      }
      start += line.length;
    }
  }

  /** On disk before it returns. */
  append(row: OutputRow): void {
    this.lock.confirm();
    const file = this.open();
    const line = Buffer.from(lineOf(row));
    const start = fstatSync(file).size;
    writeFileSync(file, line);
    fdatasyncSync(file);
    this.record(row, start, line.length);
  }

  *rows(ids: Iterable<string>): Generator<OutputRow> {
    for (const id of ids) {
      const entry = this.entries.get(id);
      if (!entry) continue;
      const bytes = Buffer.allocUnsafe(entry.length);
      readSync(this.open(), bytes, 0, entry.length, entry.start);
      yield JSON.parse(bytes.toString().trim()) as OutputRow;
    }
  }

  /** Leaves just these ids' rows in the file, in this order. */
  rewrite(ids: Iterable<string>, amend: (row: OutputRow) => OutputRow = (row) => row): void {
    const kept = new Map<string, JournalEntry>();
    const rows = this.rows(ids);
    function* lines(): Generator<string> {
      let start = 0;
      for (const row of rows) {
        const line = lineOf(amend(row));
        const entry = entryOf(row, start, Buffer.byteLength(line));
        kept.set(row.id, entry);
        start += entry.length;
        yield line;
      }
    }
    this.lock.confirm();
    const beforeRename = (): void => {
      this.lock.confirm();
      this.close();
    };
    removeAbandonedDrafts(dirname(this.path));
    writeWhole(this.path, lines(), { durable: true, beforeRename });
    this.entries.clear();
    for (const [id, entry] of kept) this.entries.set(id, entry);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private open(): number {
    this.file ??= openSync(this.path, "a+");
    return this.file;
  }

  private record(row: OutputRow, start: number, length: number): void {
    this.entries.set(row.id, entryOf(row, start, length));
  }
}

const lineOf = (row: OutputRow): string => `${JSON.stringify(row)}\n`;

function entryOf(row: OutputRow, start: number, length: number): JournalEntry {
  return { start, length, tokens: tokensOf(row.usage), error: row.error ?? lostHitsWarning(row) };
}

/** 0.1.0 counted an answer as done though an edit during the run had taken its hits. */
function lostHitsWarning({ warnings }: OutputRow): string | undefined {
  return Array.isArray(warnings) ? warnings.find((text) => HITS_LEFT_OUT.test(text)) : undefined;
}

/** Each line with its line end, if it has one. */
async function* linesOf(path: string): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end + 1)]);
      [pieces, start] = [[], end + 1];
    }
    pieces.push(chunk.subarray(start));
  }
  yield Buffer.concat(pieces);
}
