// Everything here is a promise to users: the errors, each method's options and result, and their shared parts.
export { InputError, OperationError } from "./base/errors.js";
export type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "./feedback/review.js";
export type { FreshList as ListResult, FreshSearch as SearchResult } from "./freshness/look.js";
export type { FreshBundle as Bundle, Impact, Ownership } from "./freshness/tools.js";
export type { Dedup, DedupOptions } from "./library/dedup.js";
export type { RetrieverOptions } from "./library/locate.js";
export type { RetrieveOptions } from "./library/retrieve.js";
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
} from "./library/retriever.js";
export type { CoverageOptions } from "./loop/coverage-options.js";
export type { Coverage, Freshness, Iteration, Retrieval, RetrievalEvent } from "./loop/retrieval.js";
export type { NodeResult } from "./tools/node.js";
export type { Hit } from "./tools/results.js";
export type { NeighboursResult, TraverseResult } from "./tools/traverse.js";
