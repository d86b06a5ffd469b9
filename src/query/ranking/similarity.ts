// How near a candidate is to the question by the words' vectors, which needs no word in common.
import { at, dot, perObject } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import { VECTOR_SCALE } from "../../index/search/corpus.js";
import { cosineWithText, vectorOf } from "../../index/search/word-vectors.js";
import type { Candidate } from "./candidate.js";
import type { Query } from "./query.js";

/** Candidates' cosines differ by about a third, and a feature should differ by about 1. */
export const COSINE_SCALE = 3;

/** Cosines. They are 0 for a candidate that has no vectors, such as a test. */
interface Similarity {
  whole: number;
  bestChunk: number;
  /** Of the best chunk with the question's first line. */
  headlineChunk: number;
  /** Between another text and the chunk that is nearest to it. */
  to(text: string): number;
  /** Of the best chunk that has some of this node. */
  ofNode(node: number): number;
}

const vectorsOf = perObject(({ text, headline, whole }: Query) => {
  const respell = (unknown: string): string =>
    whole.terms.find(({ term }) => term === unknown)?.variants[0]?.term ?? unknown;
  const ofText = vectorOf(text, respell);
  return { ofText, ofHeadline: headline === text ? ofText : vectorOf(headline, respell) };
});

const similaritiesOf = perObject((query: Query) => {
  const { ofText, ofHeadline } = vectorsOf(query);
  return perObject((node: GraphNode): Similarity => {
    const { chunks = [], whole } = query.graph.vectors(node.index) ?? {};
    const cosinesWith = (asked: Float32Array): number[] => chunks.map(({ vector }) => cosine(asked, vector));
    const cosines = cosinesWith(ofText);
    return {
      whole: whole ? cosine(ofText, whole) : 0,
      bestChunk: highest(cosines),
      headlineChunk: highest(ofHeadline === ofText ? cosines : cosinesWith(ofHeadline)),
      to: (text) => highest(cosinesWith(vectorOf(text))),
      ofNode: (index) =>
        chunks.reduce(
          (most, { first, last }, i) => (first <= index && index <= last ? Math.max(most, at(cosines, i)) : most),
          0,
        ),
    };
  });
});

export const similarityOf = ({ node }: Candidate, query: Query): Similarity => similaritiesOf(query)(node);

/** Of a short text that people wrote, such as a test's title, with the question's first line. From 0 to 1. */
export function similarityOfText(query: Query, text: string): number {
  return Math.max(0, cosineWithText(vectorsOf(query).ofHeadline, text));
}

const highest = (values: readonly number[]): number => values.reduce((most, value) => Math.max(most, value), 0);

const cosine = (unit: Float32Array, stored: Int8Array): number => dot(unit, stored) / VECTOR_SCALE;
