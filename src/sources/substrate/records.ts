// What one file says, before any reference is resolved. Plain JSON, so the cache can keep it.

export type Scalar = string | number | boolean;

/** Flat, short facts with lower-case keys: `severity`, `category`, `pillar_id`, `http_method`. */
export type Props = Record<string, Scalar | Scalar[]>;

/** What a node stands for, relative to the source root. */
export interface Location {
  path: string;
  line?: number;
  end_line?: number;
  /** In a PDF, from 1. */
  page?: number;
  /** In a transcript. */
  start_ms?: number;
  end_ms?: number;
}

export interface Section {
  name: string;
  /** Decoded, with `\n` line ends. */
  text: string;
  /** The line that cites the section: its heading, key or row. */
  line: number;
  /** The file's line on which `text` starts, when its lines are the file's own. */
  textLine?: number;
}

/** One file's contribution to a node. Parts that share an id become one node. */
export interface NodePart {
  id: string;
  label: string;
  title: string;
  line: number;
  /** A sidecar, reflection, doc note or addendum: it leads the node only when its partner is missing. */
  companion?: true;
  /** Its lines in the checkout are not to be indexed. */
  bodiless?: true;
  kind?: string;
  aliases?: string[];
  props?: Props;
  location?: Location;
  sections: Section[];
}

/** How a reference names its target. A `path` is relative to the workspace. */
export type ReferenceStyle = "id" | "code" | "sidecar" | "concept" | "doc" | "path";

export interface Reference {
  style: ReferenceStyle;
  text: string;
}

/** An asserted edge, read as "source TYPE target". */
export interface Link {
  source: Reference;
  type: string;
  target: Reference;
  line: number;
  props?: Props;
  /** The file itself says that the edge is a guess. */
  inferred?: true;
  /** It may not name a node at all, so it is dropped if unresolved, and leaves no stub. */
  optional?: true;
}

/** Damage that cost, at most, the file or row that has it. */
export interface Problem {
  file: string;
  line: number;
  message: string;
}

export interface FileRecords {
  parts: NodePart[];
  links: Link[];
  problems: Problem[];
}
