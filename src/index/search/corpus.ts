// What ranking reads of the inverted index. Nothing here costs by the size of the graph.
import type { Span } from "../../base/text/passages.js";

/** The part of a node that a passage is from. */
export const FIELD = { title: 0, facts: 1, text: 2 } as const;

/**
 * A term's uses, as parallel lists with an entry for each passage that has it. Passages are in rising order, which
 * is that of the nodes, with a node's title and facts before its text.
 * A document is a source file with all that it defines, or else a node by itself; its number is that node's index.
 */
export interface Postings {
  passages: Int32Array;
  nodes: Int32Array;
  documents: Int32Array;
  fields: Uint8Array;
  counts: Uint8Array;
  /** How many terms the passage has. */
  lengths: Int32Array;
}

export function emptyPostings(size: number): Postings {
  const integers = (): Int32Array => new Int32Array(size);
  const [fields, counts] = [new Uint8Array(size), new Uint8Array(size)];
  return { passages: integers(), nodes: integers(), documents: integers(), lengths: integers(), fields, counts };
}

export interface CorpusTotals {
  nodes: number;
  documents: number;
  /** The mean number of terms in a passage, by field. */
  passageLengths: number[];
  /** The mean number of terms in a document. */
  documentLength: number;
}

/** The length of a stored vector. Its coordinates are bytes. */
export const VECTOR_SCALE = 300;

/** Some passages in a row, of the nodes from `first` to `last`, and the sum of their words' vectors. */
export interface Chunk {
  first: number;
  last: number;
  vector: Int8Array;
}

export interface DocumentVectors {
  chunks: Chunk[];
  whole: Int8Array;
}

export interface Corpus {
  totals(): CorpusTotals;
  /** How many passages have the term; it reads no postings. */
  frequency(term: string): number;
  uses(term: string): Postings;
  /** How many terms the document has, in all the passages of all its nodes. */
  documentLength(document: number): number;
  vectors(document: number): DocumentVectors | undefined;
  /** Where a passage of text lies: the position of its section in `Graph.sections`, and its span there. */
  span(passage: number): Span & { section: number };
}
