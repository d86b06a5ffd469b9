import type { FileFacts } from "../facts.js";

/** By path: the methods of the repository whose names the file calls on a type from outside. */
export type ForeignCalls = Record<string, string[]>;

/**
 * Limits a link to some files. Their rows, and the edges that start in them, come out as in a whole link. Other files
 * are read only for their interfaces and test helpers, and their rows are incomplete.
 */
export interface Scope {
  has(file: FileFacts): boolean;
  /** From the last whole link. */
  foreignCalls: ForeignCalls;
}

export function foreignCallsOf(
  { foreignCalls }: Pick<Scope, "foreignCalls">,
  { path }: Pick<FileFacts, "path">,
): string[] {
  return (Object.hasOwn(foreignCalls, path) && foreignCalls[path]) || [];
}

export const WHOLE: Scope = { has: () => true, foreignCalls: {} };
