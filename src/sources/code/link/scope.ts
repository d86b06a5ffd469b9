import type { FileFacts } from "../facts/file.js";

/** By path: the distinctive names that the file calls on a type from outside. */
export type ForeignCalls = Map<string, string[]>;

/**
 * Limits a link to some files. Their rows, and the edges that start in them, come out as in a whole link. Other files
 * are read only for their interfaces and test helpers, and their rows are incomplete.
 */
export interface Scope {
  has(file: Pick<FileFacts, "path">): boolean;
  /** From the last link. */
  foreignCalls: ForeignCalls;
}

export const WHOLE: Scope = { has: () => true, foreignCalls: new Map() };
