// Everything here is a promise to users: the errors, each method's options and result, and their shared parts.
export { InputError, OperationError } from "./base/errors.js";
export type { NodeResult } from "./query/tools/node.js";
export type { Hit } from "./query/tools/results.js";
export type { NeighboursResult, TraverseResult } from "./query/tools/traverse.js";
export type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "./retrieval/feedback/review.js";
export type { FreshList as ListResult, FreshSearch as SearchResult } from "./retrieval/freshness/look.js";
export type { FreshBundle as Bundle, Impact, Ownership } from "./retrieval/freshness/tools.js";
export type { Dedup, DedupOptions } from "./retrieval/library/dedup.js";
export type { RetrieverOptions } from "./retrieval/library/locate.js";
export type { RetrieveOptions } from "./retrieval/library/retrieve.js";
export {
  type BundleOptions,
  type ImpactOptions,
  type ListOptions,
  type NeighboursOptions,
  type NodeOptions,
  type OwnershipOptions,
  openRetriever,
  type Retriever,
  type SearchOptions,
  type TraverseOptions,
} from "./retrieval/library/retriever.js";
export type { CoverageOptions } from "./retrieval/loop/coverage-options.js";
export type { Coverage, Freshness, Iteration, Retrieval, RetrievalEvent } from "./retrieval/loop/retrieval.js";
