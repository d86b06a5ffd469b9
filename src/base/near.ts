import { distance } from "fastest-levenshtein";

/** The candidates that `text` could be a misspelling of, nearest first. */
export function nearNames(text: string, candidates: Iterable<string>, limit: number = 3): string[] {
  const wanted = text.toLowerCase();
  const allowed = Math.max(2, Math.floor(wanted.length / 3));
  const near = new Map<string, number>();
  for (const name of candidates) {
    if (Math.abs(name.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits <= allowed) near.set(name, edits);
  }
  return [...near]
    .sort(([, a], [, b]) => a - b)
    .slice(0, limit)
    .map(([name]) => name);
}
