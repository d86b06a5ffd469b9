import { diffArrays } from "diff";

/** With more lines changed than this, the file has been rewritten, and to align it costs by their square. */
const MOST_CHANGED_LINES = 3000;

/** Lines from `first`, counted from 1. With a `count` of 0, the place before that line. */
export interface LineRun {
  first: number;
  count: number;
}

interface Hunk {
  before: LineRun;
  after: LineRun;
}

/** Nothing when the two have too little in common. */
export function hunksOf(before: string[], after: string[]): Hunk[] | undefined {
  const runs = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!runs) return undefined;
  const hunks: Hunk[] = [];
  const next = { before: 1, after: 1 };
  let open: Hunk | undefined;
  for (const { added, removed, count } of runs) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) {
        open = { before: { first: next.before, count: 0 }, after: { first: next.after, count: 0 } };
        hunks.push(open);
      }
      open[added ? "after" : "before"].count += count;
    }
    if (!added) next.before += count;
    if (!removed) next.after += count;
  }
  return hunks;
}

export function linesIn({ first, count }: LineRun): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}
