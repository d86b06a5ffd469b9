import type { ChangedWith } from "../../../query/analysis/changed-with.js";
import { oneLine, paint } from "../terminal.js";
import { groupHeading } from "./paths.js";

export function changedWithLines(files: readonly ChangedWith[]): string[] {
  const rows = files.map(({ path, with: subject, commits, share }) => {
    const how = `${commits} commits, ${Math.round(100 * share)}% of those that changed ${subject}`;
    return `  ${paint("cyan", oneLine(path))}  ${paint("dim", oneLine(how))}`;
  });
  return rows.length ? ["", groupHeading("usually changed with it", rows.length), ...rows] : [];
}
