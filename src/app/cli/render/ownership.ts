import { unique } from "../../../base/collections.js";
import { ROLES } from "../../../query/analysis/ownership/roles.js";
import type { Ownership } from "../../../retrieval/freshness/tools.js";
import { oneLine, paint } from "../terminal.js";
import { freshnessLine } from "./freshness.js";
import { observedText } from "./observed.js";
import { groupHeading, reachedLines } from "./paths.js";

export function ownershipLines(ownership: Ownership): string[] {
  const { repo, subject, results, total, counts, next_cursor, code_owners, freshness } = ownership;
  const roles = ROLES.flatMap((role) => {
    const rows = results.filter((row) => row.role === role);
    if (!counts[role]) return ["", `${groupHeading(`${role}s`, 0)}: none in the graph`];
    if (!rows.length) return [];
    const lines = rows.flatMap((row) => reachedLines(row, repo, row.path.slice(-1), row.operation_id ?? row.kind));
    return ["", groupHeading(`${role}s`, counts[role]), ...lines];
  });
  const owners = (code_owners ?? []).flatMap(({ path, owners, pattern, cite }) => [
    `  ${paint("bold", owners.join(" ") || "nobody")}  ${path}`,
    `    ${paint("cyan", cite)}  ${paint("dim", pattern)}`,
  ]);
  const observed = unique(
    results.flatMap((row) =>
      row.observed && row.role !== "consumer" ? `  ${oneLine(row.route ?? row.title)}  ${observedText(row)}` : [],
    ),
  );
  const absence = code_owners ? ": no entry" : ": no source checkout is known; pass --source DIR";
  return [
    `${paint("bold", oneLine(subject.name))} (${subject.kind}), ` +
      `as ${repo} declares it${observed.length ? "." : "; nothing here was observed at run time."}`,
    ...observed,
    ...roles,
    "",
    paint("bold", "CODEOWNERS") + (owners.length ? "" : absence),
    ...owners,
    "",
    ...(next_cursor ? [`${results.length} of ${total} shown. The next page: --cursor ${next_cursor}`] : []),
    freshnessLine(freshness),
  ];
}
