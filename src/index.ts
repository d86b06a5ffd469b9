// Everything here is a promise to users, so it is a short list.
export { InputError, OperationError } from "./base/errors.js";
export type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "./feedback/review.js";
export type { FreshBundle as Bundle, Impact, Ownership } from "./freshness/tools.js";
export type { Dedup, DedupOptions } from "./library/dedup.js";
export type { RetrieveOptions } from "./library/retrieve.js";
export { openRetriever, type Retriever, type RetrieverOptions } from "./library/retriever.js";
export type { CoverageOptions } from "./loop/coverage-options.js";
export type { Coverage, Freshness, Iteration, Retrieval, RetrievalEvent } from "./loop/retrieval.js";
export type { Hit } from "./tools/results.js";
