// The inverted index: for each term, the passages that have it.
import { at } from "../base/collections.js";
import type { SavedVocabulary } from "../text/vocabulary.js";

/** A passage is a node's title, its facts, or a piece of one of its sections. */
export const TITLE_SECTION = -2;
export const FACTS_SECTION = -1;

/** A passage table has these numbers for each passage. A node's passages are adjacent. */
export const PASSAGE = { node: 0, section: 1, start: 2, end: 3, terms: 4, width: 5 } as const;

/** A posting packs a passage with the term's count in it. */
const MAX_COUNT = 127;
export const postingPassage = (posting: number): number => posting >>> 7;
export const postingCount = (posting: number): number => posting & MAX_COUNT;

export interface Inverted {
  /** Term `t` has `postings[starts[t]]` up to `postings[starts[t + 1]]`, in passage order. */
  starts: Uint32Array;
  postings: Uint32Array;
  /** The number of terms in each passage. */
  lengths: Uint32Array;
}

/** Inverts by counting sort: one pass to size each term's list, one to fill it. */
export function invert(passages: readonly Uint32Array[], vocabulary: SavedVocabulary): Inverted {
  const termStarts = Uint32Array.from(vocabulary.termStarts);
  const termIds = Uint32Array.from(vocabulary.termIds);
  const starts = new Uint32Array(vocabulary.terms.length + 1);
  const lastPassage = new Int32Array(vocabulary.terms.length).fill(-1);
  const lengths = new Uint32Array(passages.length);
  passages.forEach((words, passage) => {
    let length = 0;
    for (let w = 0; w < words.length; w++) {
      const word = words[w] as number;
      for (let i = termStarts[word] as number, end = termStarts[word + 1] as number; i < end; i++, length++) {
        const term = termIds[i] as number;
        if (lastPassage[term] !== passage) (starts[term + 1] as number)++;
        lastPassage[term] = passage;
      }
    }
    lengths[passage] = length;
  });
  for (let term = 1; term < starts.length; term++) starts[term] = at(starts, term) + at(starts, term - 1);

  const postings = new Uint32Array(at(starts, starts.length - 1));
  const next = starts.slice();
  lastPassage.fill(-1);
  passages.forEach((words, passage) => {
    for (let w = 0; w < words.length; w++) {
      const word = words[w] as number;
      for (let i = termStarts[word] as number, end = termStarts[word + 1] as number; i < end; i++) {
        const term = termIds[i] as number;
        if (lastPassage[term] !== passage) postings[(next[term] as number)++] = passage * (MAX_COUNT + 1);
        lastPassage[term] = passage;
        const slot = (next[term] as number) - 1;
        if (postingCount(postings[slot] as number) < MAX_COUNT) (postings[slot] as number)++;
      }
    }
  });
  return { starts, postings, lengths };
}

/** The stored index, as the ranking reads it. */
export interface PostingSource {
  readonly nodeCount: number;
  passages(): Int32Array;
  postings(term: string): Uint32Array;
  /** How many passages have the term; it reads no postings. */
  frequency(term: string): number;
}
