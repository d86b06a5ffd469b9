/** A stretch of a document that can be cited by itself: a section, a page, or what one speaker says. */
export interface Passage {
  /** A section's heading. The text before the first heading has none, and neither has a page or a cue. */
  heading?: string;
  /** Of a heading, from 1. */
  depth?: number;
  text: string;
  /** In the file. A page has none. */
  line?: number;
  endLine?: number;
  /** The line on which `text` starts, when its lines are the file's own. */
  textLine?: number;
  /** From 1. */
  page?: number;
  start_ms?: number;
  end_ms?: number;
  /** The targets of its links, as written. */
  links?: { target: string; line: number }[];
}

export interface DocumentText {
  title?: string;
  passages: Passage[];
  /** What of it could not be read. */
  problem?: string;
}

/** The file yields no text. The message says what it is, and what to do. */
export class UnreadableDocument extends Error {
  override readonly name: string = "UnreadableDocument";
}

/** What a page or a cue is called: `Design notes, page 3` or `Stand-up, at 1:02`. */
export function titleOf({ heading, page, start_ms }: Passage, document: string): string {
  if (page !== undefined) return `${document}, page ${page}`;
  return start_ms === undefined ? (heading ?? document) : `${document}, at ${clock(start_ms)}`;
}

/** What ends its id. These are the fragments that open a PDF at a page, and a recording at a time. */
export function fragmentOf({ page, start_ms }: Pick<Passage, "page" | "start_ms">): string | undefined {
  if (page !== undefined) return `page=${page}`;
  return start_ms === undefined ? undefined : `t=${start_ms / 1000}`;
}

export function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (parts[0] ? parts : parts.slice(1)).map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}
