// What the tools return. Outside programs rely on these names: add to them, rename nothing.
import type { Location } from "../substrate/records.js";

export interface Hit {
  repo: string;
  node_id: string;
  label: string;
  title: string;
  score: number;
  /** Relative to `lineage/{repo}/`, with forward slashes; a collection's may begin with `../`. */
  source_file: string;
  /** 1-based; in a JSONL file, the node's own row. */
  source_line: number;
  /** `source_file:source_line`. */
  cite: string;
  kind?: string;
  /** What the node stands for, from the source root. */
  location?: Location;
  /** An endpoint's verb and route: `GET /api/orders`. */
  route?: string;
  severity?: string;
  /** Ids of nodes with identical text, folded into this hit; never in a set answer. */
  duplicates?: string[];
  /** The sentence that matched, exactly as the decoded record has it. */
  excerpt?: string;
  /** Where the excerpt stands, when that is not `cite`. */
  excerpt_cite?: string;
  why?: string;
  /** An unresolved reference, which is no answer. */
  stub?: true;
}

export type Mode = "lexical" | "semantic" | "hybrid";

export interface SearchMode {
  /** `auto` is hybrid where embeddings have been built, and lexical elsewhere. */
  requested_mode: Mode | "auto";
  mode: Mode;
  fallback_reason?: string;
}
