// What the front ends conclude from a result. The answer page's script uses this too, so it imports only types.
import type { SearchMode } from "../../query/tools/results.js";
import type { Freshness, Retrieval } from "./retrieval.js";

/** The loop was stopped from outside, so an empty answer does not mean that the subject is absent. */
export function wasInterrupted({ stop_reason }: Pick<Retrieval, "stop_reason">): boolean {
  return stop_reason === "budget" || stop_reason === "cancelled" || stop_reason === "error";
}

/** What the answer cites may no longer hold. */
export function isStale({ decision }: Freshness): boolean {
  return decision === "refresh" || decision === "rebuild";
}

/** Some source file has changed since indexing, whether or not the answer cites it. */
export function isBehindSource(freshness: Freshness): boolean {
  return isStale(freshness) || freshness.decision === "use-with-warning";
}

/** One warning if the search fell back from the mode that was asked for, and otherwise none. */
export function fallbackWarnings({ mode, fallback_reason }: SearchMode): string[] {
  return fallback_reason ? [`Search was ${mode}: ${fallback_reason}.`] : [];
}
