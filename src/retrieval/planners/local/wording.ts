import { unique } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";

const MAX_NAME_LENGTH = 80;

export function quoted(words: readonly string[], most: number = 3): string {
  return unique(words)
    .slice(0, most)
    .map((word) => `“${clipped(word)}”`)
    .join(", ");
}

/** A node as people call it: by its title, unless that is a whole sentence and it has a short id. */
export function nameOf({ id, title }: GraphNode): string {
  return title.length > MAX_NAME_LENGTH && !id.includes(" ") ? id : clipped(title.replace(/@L\d+$/, "") || id);
}

function clipped(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > MAX_NAME_LENGTH ? `${line.slice(0, MAX_NAME_LENGTH - 1)}…` : line;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
