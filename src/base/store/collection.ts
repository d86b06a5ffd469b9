// An ordered list of units, such as one file's nodes, kept in immutable segments. An update writes only the units
// that changed, and records the new order as runs: stretches of units that lie side by side in one segment.
// Rows are numbered along the runs, so they have the same numbers however the collection came to be.
import { at, firstWhere, groupBy, lazy, perObject, sum } from "../collections.js";
import { type Range, RangeSet } from "../range-set.js";
import { type BlockContent, type Blocks, jsonOf, Records, RecordsWriter } from "./blocks.js";
import type { Hash, Table } from "./table.js";

export interface Segment {
  /** Its file's. One that is held in memory has none. */
  name?: string;
  blocks: Blocks;
}

/** Running totals. The first is of units; a format adds its own, such as nodes and passages. */
export type Counts = readonly number[];

/** How units of one kind are laid out in a segment. */
export interface Format<Unit, Reader> {
  open(segment: Segment): Reader;
  /** The unit that starts and ends at these counts. */
  read(reader: Reader, from: Counts, to: Counts): Unit;
  writer(): SegmentWriter<Unit>;
}

export interface SegmentWriter<Unit> {
  add(unit: Unit): void;
  /** Roughly, in bytes. */
  size(): number;
  finish(): WrittenSegment | Promise<WrittenSegment>;
}

export interface WrittenSegment {
  blocks: BlockContent;
  /** The format's own totals after each unit. */
  counts: Counts[];
}

export interface SegmentSpan {
  segment: Segment;
  from: Counts;
  to: Counts;
}

export interface SegmentRun<Reader> extends SegmentSpan {
  reader: Reader;
  /** What to add to a row's number in the segment to get its number in the collection. */
  shift: Counts;
}

/** The part of a table's list that lies in one run. */
export interface Slice<Reader> {
  run: SegmentRun<Reader>;
  values: Uint32Array;
}

/** How a table's list names its rows, which are in rising order. */
export interface ListShape {
  /** Which of the counts numbers them. */
  count: number;
  /** How many low bits of the number are something else. */
  bits: number;
  /** How many numbers an entry has. The first has the row. */
  width: number;
}

export interface StoredUnit {
  key: string;
  digest: string;
  segment: Segment;
  /** Its position in the segment. */
  number: number;
}

/** A segment's table of contents. `counts` has each unit's start, and then the end. */
export interface Contents {
  keys: string[];
  digests: string[];
  counts: Counts[];
  isFull: boolean;
}

export const contentsOf: (segment: Segment) => Contents = perObject(({ blocks }: Segment) =>
  jsonOf<Contents>(blocks.read("contents")),
);

export class Collection<Unit, Reader> {
  readonly format: Format<Unit, Reader>;
  readonly runs: SegmentRun<Reader>[] = [];
  /** Each segment's runs, in the order that it has them. In a whole one, every unit is live. */
  readonly segments: { reader: Reader; runs: SegmentRun<Reader>[]; isWhole: boolean }[];
  /** By key, in order. It costs by their number, so a question does without. */
  readonly units: () => Map<string, StoredUnit> = lazy(() => this.listUnits());
  /** For each of the counts, where each run ends in the collection. */
  private readonly ends: number[][];

  constructor(format: Format<Unit, Reader>, spans: readonly SegmentSpan[] = []) {
    this.format = format;
    const open = perObject(format.open);
    for (const { segment, from, to } of spans) {
      const shift = from.map((first, count) => this.total(count) - first);
      this.runs.push({ segment, from, to, shift, reader: open(segment) });
    }
    this.ends = (spans[0]?.to ?? []).map((_, count) =>
      this.runs.map(({ to, shift }) => at(to, count) + at(shift, count)),
    );
    this.segments = [...groupBy(this.runs, ({ reader }) => reader)].map(([reader, runs]) => ({
      reader,
      runs: runs.sort((a, b) => at(a.from, 0) - at(b.from, 0)),
      isWhole: sum(runs.map(({ from, to }) => at(to, 0) - at(from, 0))) === at(runs, 0).segment.blocks.length("units"),
    }));
  }

  total(count: number): number {
    const last = this.runs.at(-1);
    return last ? at(last.to, count) + at(last.shift, count) : 0;
  }

  /** The run that has this row of the collection. */
  runAt(count: number, row: number): SegmentRun<Reader> {
    const ends = this.ends[count] ?? [];
    const found = this.runs[firstWhere(ends.length, (i) => (ends[i] as number) > row)];
    if (!found || !(row >= 0)) throw new RangeError(`There is no row ${row}.`);
    return found;
  }

  /** The live entries under a key of one table, from every segment, in the collection's order. */
  select(tableOf: (reader: Reader) => Table, key: Hash, shape: ListShape): Slice<Reader>[] {
    const slices: Slice<Reader>[] = [];
    for (const { reader, runs } of this.segments) addSlices(slices, tableOf(reader).get(key), runs, shape);
    const place = ({ run }: Slice<Reader>): number => at(run.from, 0) + at(run.shift, 0);
    return slices.length > 1 ? slices.sort((a, b) => place(a) - place(b)) : slices;
  }

  /** The numbers, in the collection, of the rows that `select` gives. */
  rows(tableOf: (reader: Reader) => Table, key: Hash, shape: ListShape): number[] {
    const rows: number[] = [];
    for (const { run, values } of this.select(tableOf, key, shape))
      for (const value of values) rows.push((value >>> shape.bits) + at(run.shift, shape.count));
    return rows;
  }

  /** The live rows, as the collection numbers them, of some ranges of each segment's. */
  rowsIn(rangesOf: (reader: Reader) => Range[], count: number): RangeSet {
    const live: Range[] = [];
    for (const { reader, runs } of this.segments) {
      for (const [start, end] of rangesOf(reader)) {
        for (let run = runFrom(runs, count, start); run && at(run.from, count) < end; ) {
          const [from, to, shift] = [at(run.from, count), at(run.to, count), at(run.shift, count)];
          live.push([Math.max(start, from) + shift, Math.min(end, to) + shift]);
          run = runFrom(runs, count, to);
        }
      }
    }
    return RangeSet.ofRanges(live);
  }

  /** How many entries `select` would give. */
  count(tableOf: (reader: Reader) => Table, key: Hash, shape: ListShape): number {
    const slices: Slice<Reader>[] = [];
    let length = 0;
    for (const { reader, runs, isWhole } of this.segments) {
      if (isWhole) length += tableOf(reader).count(key);
      else addSlices(slices, tableOf(reader).get(key), runs, shape);
    }
    for (const { values } of slices) length += values.length;
    return length / shape.width;
  }

  read({ segment, number }: StoredUnit): Unit {
    const { counts } = contentsOf(segment);
    const { reader } = this.runs.find((run) => run.segment === segment) as SegmentRun<Reader>;
    return this.format.read(reader, at(counts, number), at(counts, number + 1));
  }

  private listUnits(): Map<string, StoredUnit> {
    const units = new Map<string, StoredUnit>();
    for (const { segment, from, to } of this.runs) {
      const { keys, digests } = contentsOf(segment);
      for (let number = at(from, 0); number < at(to, 0); number++)
        units.set(at(keys, number), { key: at(keys, number), digest: at(digests, number), segment, number });
    }
    return units;
  }
}

function addSlices<Reader>(
  slices: Slice<Reader>[],
  list: Uint32Array,
  runs: SegmentRun<Reader>[],
  shape: ListShape,
): void {
  const { count, bits, width } = shape;
  const entries = list.length / width;
  const rowOf = (entry: number): number => (list[entry * width] as number) >>> bits;
  for (let next = 0; next < entries; ) {
    const run = runFrom(runs, count, rowOf(next));
    if (!run) break;
    const first = firstWhere(entries, (entry) => rowOf(entry) >= at(run.from, count));
    next = firstWhere(entries, (entry) => rowOf(entry) >= at(run.to, count));
    if (next > first) slices.push({ run, values: list.subarray(first * width, next * width) });
  }
}

/** Of one segment's runs, the one that has the row, or else the next. */
export function runFrom<Reader>(
  runs: readonly SegmentRun<Reader>[],
  count: number,
  row: number,
): SegmentRun<Reader> | undefined {
  return runs.length === 1 && row < at(at(runs, 0).to, count)
    ? runs[0]
    : runs[firstWhere(runs.length, (i) => at(at(runs, i).to, count) > row)];
}

/** Each unit is one text, which is read back as bytes. */
export const TEXTS: Format<string | Buffer, Records<unknown>> = {
  open: ({ blocks }) => new Records(blocks, "texts"),
  read: (records, from) => records.bytes(at(from, 0)),
  writer(): SegmentWriter<string | Buffer> {
    const records = new RecordsWriter();
    const counts: Counts[] = [];
    return {
      add: (text) => void counts.push([records.add(`${text}`) + 1]),
      size: () => records.size,
      finish: () => ({ blocks: records.blocks("texts"), counts }),
    };
  },
};

export type Texts = Collection<string | Buffer, Records<unknown>>;
