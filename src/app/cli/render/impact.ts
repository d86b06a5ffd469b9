import { groupBy, sum } from "../../../base/collections.js";
import { plural, someOf } from "../../../base/wording.js";
import { GROUPS, type ImpactRow } from "../../../query/analysis/impact/rows.js";
import type { TestFile } from "../../../query/analysis/impact/tests.js";
import type { GroupCounts } from "../../../query/analysis/impact.js";
import type { Hit, Page } from "../../../query/tools/results.js";
import type { Impact } from "../../../retrieval/freshness/tools.js";
import { oneLine, paint, screenWidth } from "../terminal.js";
import { changedWithLines } from "./changed-with.js";
import { freshnessLine } from "./freshness.js";
import { pageFooter } from "./hits.js";
import { groupHeading, reachedLines } from "./paths.js";

const NAMES_SHOWN = 8;

interface ImpactView {
  /** How many rows of each group to show. */
  each: number;
  /** Every edge of each path, and not only the last. */
  paths: boolean;
}

export function impactLines(impact: Impact, view: ImpactView): string[] {
  const { subjects, unindexed, counts, mentions, possible, frontier, depth, repos } = impact;
  const home = repos[0]?.repo ?? "";
  const rowLines = (row: ImpactRow): string[] => {
    const isInferred = row.path.some(({ inferred }) => inferred);
    return reachedLines(
      row,
      home,
      view.paths ? row.path : row.path.slice(-1),
      `hop ${row.hop}${isInferred ? " · inferred" : ""}`,
    );
  };
  const groups = (rows: ImpactRow[], totals: GroupCounts, suffix: string): string[] => {
    const grouped = groupBy(rows, ({ group }) => group);
    return GROUPS.flatMap((group) => {
      const own = grouped.get(group) ?? [];
      if (!own.length) return [];
      const rest = own.length > view.each ? [`  … and ${own.length - view.each} more: --group ${group}`] : [];
      return [
        "",
        groupHeading(group + suffix, totals[group] ?? 0),
        ...own.slice(0, view.each).flatMap(rowLines),
        ...rest,
      ];
    });
  };
  const changed = subjects.map(({ name, kind, change }) => {
    const note = change && change !== "edited" ? `${kind}, ${change}` : kind;
    return `${paint("bold", oneLine(name))} (${note})`;
  });
  const nothing = possible.total
    ? "nothing by a resolved edge, but other code has the name"
    : "nothing that the graph records";
  const summary = subjects.length
    ? [`A change to ${some(changed)}`, `affects ${tally(counts) || nothing}.`]
    : [unindexed.length ? "No changed file is in the graph." : "git shows no change to the source."];
  return [
    ...summary,
    ...(tally(mentions.counts) ? [`By mention only: ${tally(mentions.counts)}.`] : []),
    ...groups(impact.results, counts, ""),
    ...(impact.more ? ["", pageFooter(impact)] : []),
    ...listLines("possible uses, which the graph could not resolve", possible, view, possibleLines),
    ...listLines("test files to run", impact.tests_to_run, view, testLine),
    ...groups(mentions.results, mentions.counts, ", by mention only"),
    ...(mentions.more ? ["", `Mentions: ${pageFooter(mentions)}`] : []),
    ...changedWithLines(impact.changed_with),
    "",
    ...(frontier.total
      ? [
          `Incomplete: ${frontier.total} at depth ${depth} lead further ` +
            `(${some(frontier.results.map(({ title }) => oneLine(title, 40)))}). Raise --depth.`,
        ]
      : []),
    ...(unindexed.length ? [`Changed, but not in the graph: ${some(unindexed)}.`] : []),
    "The graph cannot see:",
    ...impact.blind_spots.map((spot) => paint("dim", `  ${spot}`)),
    ...repos.map(({ repo, freshness }) =>
      freshnessLine(freshness, repos.length > 1 ? `Freshness of ${repo}` : undefined),
    ),
  ];
}

function listLines<Row>(
  name: string,
  page: Page<Row>,
  { each }: ImpactView,
  linesOf: (row: Row) => string[],
): string[] {
  const shown = page.results.slice(0, each);
  const rest = page.results.length - shown.length + (page.more?.remaining ?? 0);
  if (!shown.length) return [];
  return [
    "",
    groupHeading(name, page.total),
    ...shown.flatMap(linesOf),
    ...(rest ? [`  … and ${rest} more: --limit`] : []),
  ];
}

function possibleLines({ title, excerpt = "", excerpt_cite, cite }: Hit): string[] {
  return [
    `  ${paint("bold", oneLine(title, 60))}  ${paint("cyan", oneLine(excerpt_cite ?? cite))}`,
    `    ${paint("dim", oneLine(excerpt, screenWidth() - 4))}`,
  ];
}

function testLine({ path, hop, tests }: TestFile): string[] {
  const notes = [hop ? `hop ${hop}` : "changed", tests.length && plural(tests.length, "test")];
  return [`  ${paint("cyan", oneLine(path))}  ${paint("dim", notes.filter(Boolean).join(" · "))}`];
}

function tally(counts: GroupCounts): string {
  const total = sum(Object.values(counts));
  const groups = Object.entries(counts).map(([group, count]) => `${group} ${count}`);
  return total ? `${total} (${groups.join(", ")})` : "";
}

function some(names: string[]): string {
  return someOf(names, NAMES_SHOWN);
}
