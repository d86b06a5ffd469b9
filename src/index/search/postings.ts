// The inverted index: for each term, the passages that have it.
import { at, type Lists } from "../../base/collections.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";

/** A passage is a node's title, its facts, or a piece of one of its sections. */
export const TITLE_SECTION = -2;
export const FACTS_SECTION = -1;

/** A passage table has these numbers for each passage. A node's passages are adjacent. */
export const PASSAGE = { node: 0, section: 1, start: 2, end: 3, terms: 4, width: 5 } as const;

/** A posting packs a passage with the term's count in it. */
const MAX_COUNT = 127;
export const postingPassage = (posting: number): number => posting >>> 7;
export const postingCount = (posting: number): number => posting & MAX_COUNT;

/** Each term's postings, in passage order. */
interface Inverted extends Lists {
  /** The number of terms in each passage. */
  lengths: Uint32Array;
}

/** Inverts by counting sort: the tally sizes each term's list, and one pass fills them. */
export function invert(passages: readonly Uint32Array[], vocabulary: Vocabulary): Inverted {
  const tally = new Tally(vocabulary);
  const uses = passages.map((words) => tally.add(words));
  const starts = new Uint32Array(vocabulary.terms.size + 1);
  for (let term = 0; term < vocabulary.terms.size; term++)
    starts[term + 1] = (starts[term] as number) + (tally.frequencies[term] as number);

  const values = new Uint32Array(at(starts, starts.length - 1));
  const next = starts.slice();
  uses.forEach((packed, passage) => {
    for (let i = 0; i < packed.length; i++) {
      const use = packed[i] as number;
      values[(next[use >>> 7] as number)++] = passage * (MAX_COUNT + 1) + (use & MAX_COUNT);
    }
  });
  return { starts, values, lengths: Uint32Array.from(tally.lengths) };
}

/**
 * Adds the postings of an earlier index to those of the passages that it lacked. `moved` gives each earlier passage's
 * present number, in the same order, or -1 when it is gone. Terms keep their numbers.
 */
export function carryOver(earlier: Lists, moved: Int32Array, fresh: Lists): Lists {
  const starts = new Uint32Array(fresh.starts.length);
  const values = new Uint32Array(earlier.values.length + fresh.values.length);
  const [old, added] = [earlier.values, fresh.values];
  let count = 0;
  for (let term = 0, i = 0, j = 0; term + 1 < starts.length; term++) {
    const oldEnd = term + 1 < earlier.starts.length ? (earlier.starts[term + 1] as number) : 0;
    const addedEnd = fresh.starts[term + 1] as number;
    for (; i < oldEnd; i++) {
      const passage = moved[(old[i] as number) >>> 7] as number;
      if (passage < 0) continue;
      while (j < addedEnd && (added[j] as number) >>> 7 < passage) values[count++] = added[j++] as number;
      values[count++] = (passage << 7) | ((old[i] as number) & MAX_COUNT);
    }
    while (j < addedEnd) values[count++] = added[j++] as number;
    starts[term + 1] = count;
  }
  return { starts, values: values.subarray(0, count) };
}

const SLAB = 2 ** 18;

/** Counts the terms of one passage after another. */
class Tally {
  /** By term: how many passages have it. */
  readonly frequencies: Uint32Array;
  readonly lengths: number[] = [];
  private readonly termStarts: Uint32Array;
  private readonly termIds: Uint32Array;
  /** By term, for the passage at hand. */
  private readonly counts: Uint8Array;
  private free: Uint32Array = new Uint32Array();

  constructor({ terms, termStarts, termIds }: Vocabulary) {
    this.termStarts = new Uint32Array(termStarts);
    this.termIds = new Uint32Array(termIds);
    this.frequencies = new Uint32Array(terms.size);
    this.counts = new Uint8Array(terms.size);
  }

  /** The passage's distinct terms, each packed with its count as a posting packs a passage. */
  add(words: Uint32Array): Uint32Array {
    if (words.length === 0) {
      this.lengths.push(0);
      return words;
    }
    const { termStarts, termIds, counts, frequencies } = this;
    if (this.free.length < counts.length) this.free = new Uint32Array(counts.length * 2 + SLAB);
    const uses = this.free;
    let distinct = 0;
    let length = 0;
    for (let w = 0; w < words.length; w++) {
      const word = words[w] as number;
      for (let i = termStarts[word] as number, end = termStarts[word + 1] as number; i < end; i++, length++) {
        const term = termIds[i] as number;
        if (counts[term] === 0) uses[distinct++] = term;
        if (counts[term] !== MAX_COUNT) (counts[term] as number)++;
      }
    }
    for (let i = 0; i < distinct; i++) {
      const term = uses[i] as number;
      uses[i] = term * (MAX_COUNT + 1) + (counts[term] as number);
      counts[term] = 0;
      (frequencies[term] as number)++;
    }
    this.lengths.push(length);
    this.free = uses.subarray(distinct);
    return uses.subarray(0, distinct);
  }
}

/** The stored index, as the ranking reads it. */
export interface PostingSource {
  readonly nodeCount: number;
  passages(): Int32Array;
  postings(term: string): Uint32Array;
  /** How many passages have the term; it reads no postings. */
  frequency(term: string): number;
}
