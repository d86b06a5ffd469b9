// A bundle. Outside programs rely on these names: add to them, rename nothing.

/** A whole section of a record, or a range of source. */
export interface BundleItem {
  node_id: string;
  title: string;
  /** The node's kind or label. */
  kind: string;
  /** `source` is cited from the source root, and `record` from `lineage/{repo}/`. */
  origin: "source" | "record";
  section?: string;
  path: string;
  line: number;
  end_line: number;
  cite: string;
  why: string;
  /** Left out where `markdown` has it. */
  text?: string;
}

export interface FileCard extends Pick<BundleItem, "origin" | "path"> {
  ranges: { line: number; end_line: number; titles: string[] }[];
}

export interface LeftOut extends Pick<BundleItem, "node_id" | "title" | "cite"> {
  tokens: number;
}

export interface Bundle {
  /** Its first words, when it is long. */
  task: string;
  repo: string;
  revision: string | null;
  view: "evidence" | "files";
  budget: number;
  /** The estimated size of the bundle in its format, never above the budget. */
  tokens: number;
  /** Empty in the files view. */
  items: BundleItem[];
  /** Empty in the evidence view. */
  files: FileCard[];
  /** What did not fit: how much, and as many of the best as there was room to name. */
  left_out: { total: number; results: LeftOut[] };
  open_questions: string[];
  warnings: string[];
  /** With the format `markdown`: the whole bundle, to paste. */
  markdown?: string;
}

export type Piece = Required<Pick<BundleItem, "text">> & BundleItem;

/** Tokenizers give code and English 3 to 4.5 bytes a token, so this errs on the high side. */
export const BYTES_PER_TOKEN = 3;
/** What the command line prints as an escape or a replacement. */
const ESCAPED = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text.replace(ESCAPED, "\\u0000")) / BYTES_PER_TOKEN);
}
