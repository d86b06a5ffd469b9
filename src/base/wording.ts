import { compareText, sum } from "./collections.js";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** On one line, with one space between words. */
export function singleSpaced(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** At most `length` units of the text and an ellipsis. A character is never split. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** The first names, and how many are left: `a, b and 3 more`. */
export function someOf(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

const KINDS_NAMED = 6;

/** "40 zig, 3 css, 2 other": the commonest kinds of file first. Empty when there are none. */
export function filesByKind(counts: Record<string, number>): string {
  const kinds = Object.entries(counts).sort(([a, m], [b, n]) => n - m || compareText(a, b));
  const others = sum(kinds.slice(KINDS_NAMED).map(([, count]) => count));
  return [...kinds.slice(0, KINDS_NAMED), ...(others ? [["other", others]] : [])]
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", ");
}
