// How near a candidate is in meaning: by the built-in word vectors, and by embeddings where they have been built.
import type { Query } from "../query.js";
import { COSINE_SCALE, similarityOf } from "../similarity.js";
import type { Feature } from "./feature.js";

export const WORD_VECTOR_FEATURES: Feature[] = [
  {
    name: "chunkVector",
    reason: "a part of it is about the same things",
    value: (candidate, query) => COSINE_SCALE * similarityOf(candidate, query).bestChunk,
  },
  {
    name: "documentVector",
    reason: "as a whole it is about the question's subject",
    value: (candidate, query) => COSINE_SCALE * similarityOf(candidate, query).whole,
  },
  {
    name: "headlineVector",
    reason: "a part of it is about the same things",
    value: (candidate, query) => COSINE_SCALE * similarityOf(candidate, query).headlineChunk,
  },
];

export const EMBEDDING_FEATURES: Feature[] = [
  {
    name: "meaning",
    reason: "it is close to the question in meaning",
    value: ({ node }, query) => meaningOf(node.index, query),
  },
  {
    name: "nearestMeaning",
    reason: "it is close to the question in meaning",
    relative: true,
    value: ({ node }, query) => Math.max(0, meaningOf(node.index, query)) ** 3,
  },
];

/** The cosine, in units of three deviations from the graph's mean. It is 0 without embeddings. */
function meaningOf(node: number, { ranking: { similarities } }: Query): number {
  const cosine = similarities?.cosines.get(node);
  return similarities && cosine !== undefined ? (cosine - similarities.mean) / (3 * similarities.deviation) : 0;
}
