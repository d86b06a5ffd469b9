// What the tools return. Outside programs rely on these names: add to them, rename nothing.
import type { Location } from "../../sources/substrate/records.js";
import type { RunTimeEvidence } from "../observed/evidence.js";
import type { FeatureShare } from "../ranking/explanation.js";

export type { Mode, SearchMode } from "../../index/search/ranking.js";

export interface Hit extends RunTimeEvidence {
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
  /** When a commit was written, in ISO 8601, and by whom. */
  date?: string;
  author?: string;
  /** Ids of nodes with identical text, folded into this hit; never in a set answer. */
  duplicates?: string[];
  /** The sentence that matched, exactly as the decoded record has it. */
  excerpt?: string;
  /** Where the excerpt stands, when that is not `cite`. */
  excerpt_cite?: string;
  why?: string;
  /** On code: the lines that match best, in their order. */
  matching_lines?: { line: number; text: string }[];
  /** With `explain`: the features of its file or record, the largest share first. */
  explanation?: FeatureShare[];
  /** An unresolved reference, which is no answer. */
  stub?: true;
}

/** An edge that a tool followed. It reads "source TYPE target". */
export interface WalkedEdge {
  source: string;
  target: string;
  type: string;
  /** True when one node's text names the other, false when a file asserts the edge. */
  inferred: boolean;
  cite: string;
  /** Where the code makes the call or import, from the source root. */
  source_location?: string;
  /** A trace shows this call between two services. */
  observed?: true;
  /** Extraction guessed it: the name fits, but nothing shows that this is what it means. */
  ambiguous?: true;
}

/** One page of a longer result. */
export interface Page<Row> {
  results: Row[];
  total: number;
  /** Present when the page is not the last: how many are left, and the `offset` that gives them. */
  more?: { remaining: number; offset: number };
}

export function pageOf<Item, Row>(
  items: { readonly length: number; slice(from: number, to: number): Item[] },
  offset: number,
  limit: number,
  toRow: (item: Item) => Row,
  total: number = items.length,
): Page<Row> {
  const results = items.slice(offset, offset + limit).map(toRow);
  const next = offset + results.length;
  return { results, total, ...(next < total && { more: { remaining: total - next, offset: next } }) };
}

/** One step of a flow. The steps are in call order: each comes after the one that leads to it. */
export interface FlowStep extends Hit {
  /** How many steps lead to it. At 0, a chain starts. */
  depth: number;
  /** The `node_id` of the step that leads here, how it does in words, and where, as `path:line`. */
  from?: string;
  link?: string;
  at?: string;
  /** No resolved call joins the two steps: a shared name or type does. */
  inferred?: true;
}

/** Files that depend on each other more than on the rest. */
export interface OverviewPart {
  name: string;
  files: number;
  central: Hit[];
  /** With how many imports and calls lead there, the most first. */
  depends_on: { part: string; edges: number }[];
}

export interface Overview {
  /** The README, with what it says first as its excerpt. */
  about?: Hit;
  entry_points: Hit[];
  parts: OverviewPart[];
  features: Hit[];
}
