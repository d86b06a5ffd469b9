// BM25 over commit messages, with their own statistics. It reads only the postings of the text's terms.
import { at } from "../../base/collections.js";
import { COMMIT_SHIFT, IN_BODY, IN_SUBJECT, weightOf } from "./layout.js";
import type { HistoryStore } from "./store.js";

const K1 = 1.2;
const B = 0.75;
/** A word of the subject counts as this many of the body. */
const SUBJECT_WEIGHT = 2;

const inSubject = (posting: number): number => (posting & IN_SUBJECT ? SUBJECT_WEIGHT : 0);

export function rarity(documents: number, having: number): number {
  return Math.log(1 + (documents - having + 0.5) / (having + 0.5));
}

export function saturation(count: number, relativeLength: number): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}

/** By commit number. */
export function messageScores(store: HistoryStore, terms: Iterable<string>): Float64Array {
  const { commits, messageLength } = store.header;
  const lengths = store.lengths();
  const scores = new Float64Array(lengths.length);
  for (const term of terms) {
    const postings = store.terms.get(term);
    const value = rarity(commits, postings.length);
    for (const posting of postings) {
      const commit = posting >> COMMIT_SHIFT;
      // A long body does not make its subject say less.
      const inBody = (posting & IN_BODY) / (1 - B + (B * at(lengths, commit)) / messageLength);
      (scores[commit] as number) += value * saturation(inSubject(posting) + inBody, 1);
    }
  }
  return scores;
}

/** By path number, where a path's document is the messages of all the commits that changed it. */
export function pathScores(store: HistoryStore, terms: Iterable<string>): Float64Array {
  const { paths, pathLength } = store.header;
  const [lengths, breadths] = [store.pathLengths(), store.breadths()];
  const scores = new Float64Array(paths);
  const counts = new Float64Array(paths);
  for (const term of terms) {
    const having: number[] = [];
    for (const posting of store.terms.get(term)) {
      const commit = posting >> COMMIT_SHIFT;
      const count = (inSubject(posting) + (posting & IN_BODY)) * weightOf(at(breadths, commit));
      for (const path of store.filesOf(commit)) {
        if (!counts[path]) having.push(path);
        (counts[path] as number) += count;
      }
    }
    // A path that has the term only from a sweeping commit hardly makes it less rare.
    let spread = 0;
    for (const path of having) spread += Math.min(1, at(counts, path));
    const value = rarity(paths, spread);
    for (const path of having) {
      (scores[path] as number) += value * saturation(at(counts, path), at(lengths, path) / pathLength);
      counts[path] = 0;
    }
  }
  return scores;
}

/** The positions of the highest scores above zero. Of equals, the first. */
export function best(scores: Float64Array, limit: number): number[] {
  const top: number[] = [];
  let floor = 0;
  for (let i = 0; i < scores.length; i++) {
    const score = at(scores, i);
    if (score <= floor) continue;
    const place = top.findIndex((other) => at(scores, other) < score);
    top.splice(place < 0 ? top.length : place, 0, i);
    if (top.length > limit) top.pop();
    if (top.length === limit) floor = at(scores, at(top, limit - 1));
  }
  return top;
}
