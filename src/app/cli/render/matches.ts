import { plural } from "../../../base/wording.js";
import type { FreshSearch } from "../../../retrieval/freshness/look.js";
import { oneLine, paint } from "../terminal.js";
import { knownFreshnessLines } from "./freshness.js";
import { pageFooter } from "./hits.js";

/** The lines that a regular expression matched, under the function or record that holds them. */
export function matchLines(result: FreshSearch, withRepo: boolean): string[] {
  const rows = result.results.flatMap(({ node_id, repo, title, kind, label, matches = [] }, i) => {
    const heading = `${withRepo ? `[${repo}] ` : ""}${paint("bold", oneLine(title))}  ${paint("dim", kind ?? label)}`;
    return [
      ...(result.results[i - 1]?.node_id === node_id ? [] : [heading]),
      ...matches.map(({ path, line, text }) => `  ${paint("cyan", `${path}:${line}`)}  ${text.trim()}`),
    ];
  });
  const count = result.results.flatMap(({ matches }) => matches ?? []).length;
  const footer = result.more ? pageFooter(result) : `${plural(count, "line")}.`;
  return [...rows, footer, ...knownFreshnessLines(result.freshness)];
}
