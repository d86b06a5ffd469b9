import { distance } from "fastest-levenshtein";

/** The candidates that `text` could be a slip for, nearest first. */
export function nearNames(text: string, candidates: Iterable<string>, limit: number = 3): string[] {
  const wanted = text.toLowerCase();
  const allowed = Math.max(2, Math.floor(wanted.length / 3));
  const near: { name: string; edits: number }[] = [];
  for (const name of new Set(candidates)) {
    if (Math.abs(name.length - wanted.length) > allowed) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits <= allowed) near.push({ name, edits });
  }
  return near
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ name }) => name);
}
