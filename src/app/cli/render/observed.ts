import { plural } from "../../../base/wording.js";
import type { Hit } from "../../../query/tools/results.js";

/** What traces and logs show of a hit; nothing when they show nothing. */
export function observedText({ observed, evidence_grade }: Hit): string | undefined {
  if (!observed) return undefined;
  const { count, error_count, last_seen, cite } = observed;
  const last = `${last_seen.slice(0, 16).replace("T", " ")} UTC`;
  return `${evidence_grade}: ${plural(count, "call")}, ${plural(error_count, "error")}, last ${last} (${cite})`;
}
