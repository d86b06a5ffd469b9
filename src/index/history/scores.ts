// BM25 over commit messages, with their own statistics. It reads only the postings of the text's terms.
import { at } from "../../base/collections.js";
import { hashOf } from "../../base/store/table.js";
import { inverseFrequency, LENGTH_NORMALISATION, saturated } from "../../base/text/bm25.js";
import { ScoreMap } from "../search/score-map.js";
import { COMMIT_SHIFT, IN_BODY, IN_SUBJECT, weightOf } from "./layout.js";
import type { HistoryStore } from "./store.js";

/** A word of the subject counts as this many of the body. */
const SUBJECT_WEIGHT = 2;

const inSubject = (posting: number): number => (posting & IN_SUBJECT ? SUBJECT_WEIGHT : 0);

/** By commit number. */
export function messageScores(store: HistoryStore, terms: Iterable<string>): ScoreMap {
  const { commits, messageLength } = store.header;
  const lengths = store.lengths();
  const scores = new ScoreMap();
  for (const term of terms) {
    const postings = store.terms.get(hashOf(term));
    const value = inverseFrequency(commits, postings.length);
    for (const posting of postings) {
      const commit = posting >> COMMIT_SHIFT;
      // Only the body is normalised by length, since a long body does not make its subject say less.
      const norm = 1 - LENGTH_NORMALISATION + (LENGTH_NORMALISATION * at(lengths, commit)) / messageLength;
      scores.add(commit, value * saturated(inSubject(posting) + (posting & IN_BODY) / norm, 1));
    }
  }
  return scores;
}

/** By path number, where a path's document is the messages of all the commits that changed it. */
export function pathScores(store: HistoryStore, terms: Iterable<string>): Float64Array {
  const { paths, pathLength } = store.header;
  const [lengths, fileCounts] = [store.pathLengths(), store.fileCounts()];
  const scores = new Float64Array(paths);
  const counts = new Float64Array(paths);
  for (const term of terms) {
    const having: number[] = [];
    for (const posting of store.terms.get(hashOf(term))) {
      const commit = posting >> COMMIT_SHIFT;
      const count = (inSubject(posting) + (posting & IN_BODY)) * weightOf(at(fileCounts, commit));
      for (const path of store.filesOf(commit)) {
        if (!counts[path]) having.push(path);
        (counts[path] as number) += count;
      }
    }
    // A path that has the term only from a sweeping commit hardly makes it less rare.
    let frequency = 0;
    for (const path of having) frequency += Math.min(1, at(counts, path));
    const value = inverseFrequency(paths, frequency);
    for (const path of having) {
      (scores[path] as number) += value * saturated(at(counts, path), at(lengths, path) / pathLength);
      counts[path] = 0;
    }
  }
  return scores;
}
