// Every feature of the ranker, by group. After adding one, run the fit again: see docs/ranking.md.
import { HISTORY_FEATURES, KIND_FEATURES } from "./kinds.js";
import { LIKENESS_FEATURES } from "./likeness.js";
import { NAME_FEATURES } from "./names.js";
import { CODE_LEAD_FEATURES, HOP_FEATURES, type SupportFeature } from "./support.js";
import { TEXT_FEATURES } from "./text.js";
import { EMBEDDING_FEATURES, WORD_VECTOR_FEATURES } from "./vectors.js";

/** These depend on the query alone, and are worked out once. */
export const FIXED_GROUPS = {
  text: TEXT_FEATURES,
  vectors: WORD_VECTOR_FEATURES,
  embeddings: EMBEDDING_FEATURES,
  names: NAME_FEATURES,
  likeness: LIKENESS_FEATURES,
  kinds: KIND_FEATURES,
  history: HISTORY_FEATURES,
};
export const SUPPORT_GROUPS = { leads: CODE_LEAD_FEATURES, hops: HOP_FEATURES };

export const FIXED_FEATURES = Object.values(FIXED_GROUPS).flat();
export const SUPPORT_FEATURES = Object.values(SUPPORT_GROUPS).flat();
export const FEATURES: SupportFeature[] = [...FIXED_FEATURES, ...SUPPORT_FEATURES];
