// The files that usually change with others. History shows ties that no import or call does.
import { compareText } from "../../base/collections.js";
import type { History } from "../../index/history/history.js";

/** Fewer commits together, or a smaller share of the subject's, is chance. */
const MIN_COMMITS = 3;
const MIN_SHARE = 0.25;
const MAX_FILES = 10;
/** A folder or a large diff has more files than it is worth asking about. */
const MAX_SUBJECTS = 200;

export interface ChangedWith {
  path: string;
  /** The subject's file that it most often changes with. */
  with: string;
  /** How many commits changed both, a sweeping one counting for less than one. */
  commits: number;
  /** Their share of the commits that changed `with`. */
  share: number;
}

export function changedWith(history: History, paths: readonly string[]): ChangedWith[] {
  const own = new Set(paths);
  const found = new Map<string, ChangedWith>();
  for (const subject of [...own].slice(0, MAX_SUBJECTS)) {
    const { changes, together } = history.changedWith(subject);
    for (const [path, count] of together) {
      const share = Math.round((100 * count) / changes) / 100;
      if (own.has(path) || count < MIN_COMMITS || share < (found.get(path)?.share ?? MIN_SHARE)) continue;
      found.set(path, { path, with: subject, commits: Math.round(count), share });
    }
  }
  return [...found.values()].sort((a, b) => b.share - a.share || compareText(a.path, b.path)).slice(0, MAX_FILES);
}
