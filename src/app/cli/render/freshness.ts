import type { Freshness } from "../../../retrieval/loop/retrieval.js";
import { paint } from "../terminal.js";

const COLOURS = { use: "green", "use-with-warning": "yellow", refresh: "red", rebuild: "red", unknown: "dim" } as const;

export function freshnessLine(
  { decision, reason, indexed_revision, current_revision }: Freshness,
  heading: string = "Freshness",
): string {
  const revisions = [
    indexed_revision && `indexed ${indexed_revision.slice(0, 8)}`,
    current_revision && `now ${current_revision.slice(0, 8)}`,
  ].filter(Boolean);
  const commits = revisions.length ? ` (${revisions.join(", ")})` : "";
  return `${heading}: ${paint(COLOURS[decision], decision)}${commits}: ${reason}.`;
}

/** Nothing when there is no checkout to speak of. */
export function knownFreshnessLines(freshness: Freshness): string[] {
  return freshness.decision !== "unknown" || freshness.current_revision ? [freshnessLine(freshness)] : [];
}
