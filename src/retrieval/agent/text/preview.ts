// Which lines of a body are sent. Each goes as it is written, so that an edit can quote it.
import { sum } from "../../../base/collections.js";
import { commentLines } from "../../../index/search/comments.js";
import type { LineRange } from "../../../query/tools/places.js";
import type { SourceFile } from "../../../query/tools/source.js";
import { numberedLine } from "./writer.js";

/** A comment of more lines than this is taken for documentation, and is cut. */
const NOTE_LINES = 3;
/** What follows a line says more about it than what comes before. */
const BEFORE_COST = 1.6;
/** Added for each place by which a match ranks lower, so that the lines around the best match are kept first. */
const NEXT_MATCH_COST = 1.2;

const numbersIn = ([first, last]: LineRange): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

export function previewBytesOf({ lines }: SourceFile, ranges: readonly LineRange[]): number {
  return sum(ranges.flatMap(numbersIn).map((line) => Buffer.byteLength(numberedLine(line, lines[line - 1])) + 1));
}

/** The range, with each long comment cut after its first line that has words. */
export function withoutDocumentation({ path, lines }: SourceFile, whole: LineRange): LineRange[] {
  const own = lines.slice(whole[0] - 1, whole[1]);
  // Each line's position in its comment, from 1, or 0 for code.
  const places = commentLines(path, own);
  const isCut = (i: number): boolean => {
    const start = i - (places[i] ?? 0) + 1;
    const isLong = start <= i && places[start + NOTE_LINES] === NOTE_LINES + 1;
    return isLong && own.slice(start, Math.min(i, start + NOTE_LINES)).some((text) => /\p{L}{2}/u.test(text));
  };
  return rangesOf(numbersIn(whole).filter((_, i) => !isCut(i)));
}

/** A short body whole. Of a longer one, the lines that match, the best first, and the logic nearest to them. */
export function preview(file: SourceFile, whole: LineRange, matching: readonly number[], bytes: number): LineRange[] {
  const short = withoutDocumentation(file, whole);
  if (previewBytesOf(file, short) <= bytes) return short;
  const places = commentLines(file.path, file.lines.slice(whole[0] - 1, whole[1]));
  const logic = numbersIn(whole).filter(
    (line, i) => matching.includes(line) || (!places[i] && file.lines[line - 1]?.trim()),
  );
  const anchors = matching.length ? matching.map((line) => logic.indexOf(line)) : [0];
  const cost = (i: number): number =>
    Math.min(...anchors.map((at, rank) => (i < at ? (at - i) * BEFORE_COST : i - at) + rank * NEXT_MATCH_COST));
  const kept: number[] = [];
  let left = bytes;
  for (const { line } of logic.map((line, i) => ({ line, cost: cost(i) })).sort((a, b) => a.cost - b.cost)) {
    left -= previewBytesOf(file, [[line, line]]);
    if (left < 0 && kept.length) break;
    kept.push(line);
  }
  // A lone empty line is sent, so that a gap in the numbers always means that something is left out.
  const empty = kept.flatMap((line) => (kept.includes(line + 2) && !file.lines[line]?.trim() ? line + 1 : []));
  return rangesOf([...kept, ...empty].sort((a, b) => a - b));
}

function rangesOf(lines: readonly number[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}
