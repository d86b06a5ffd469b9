import type { ListRow } from "../../../query/tools/list.js";
import type { Mode, Page } from "../../../query/tools/results.js";
import type { Paging } from "../../../query/tools/tool.js";
import { type Fresh, type FreshSearch, freshListTool, freshSearchTool } from "../../../retrieval/freshness/look.js";
import { searchAll } from "../../../retrieval/library/all-repos.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { type FilterFlags, filterFrom, pagingFrom, withFilterFlags, withPagingFlags } from "../filter-flags.js";
import { explainOption, modeOption, revisionOption } from "../flags.js";
import { withAllRepos, withOntology } from "../open.js";
import { knownFreshnessLines } from "../render/freshness.js";
import { edgeLines, hitLines, idLines, pageFooter } from "../render/hits.js";
import { matchLines } from "../render/matches.js";
import { paint } from "../terminal.js";

type ListFlags = CommonFlags & Paging & FilterFlags;

interface SearchFlags extends ListFlags {
  mode?: Mode;
  regex?: boolean;
  explain?: boolean;
}

const EVERY_ROW = 2 ** 31;

export const registerSearch: Register = (program) => {
  const command = defineCommand(program, "search <text...>", "rank nodes against text, in one pass", [
    "search refund rounding --label RefactoringScope",
    'search "POST /api/orders"',
    `search '"idempotency key"'`,
    `search --regex 'retr(y|ies)\\('`,
  ]);
  withFilterFlags(withPagingFlags(command))
    .addOption(revisionOption())
    .addOption(modeOption())
    .addOption(explainOption())
    .option("--regex", "the text is a regular expression: give every matching line, grouped by function")
    .action(async (words: string[], flags: SearchFlags) => {
      const { mode, regex, explain, limit = regex ? EVERY_ROW : undefined, offset } = flags;
      const input = { text: words.join(" "), mode, regex, explain, ...filterFrom(flags), limit, offset };
      const merged = await withAllRepos(flags, (repos, warnings) => searchAll(repos, warnings, freshSearchTool, input));
      const result = merged ?? (await withOntology(flags, (ontology) => freshSearchTool.run(ontology, input)));
      const withRepo = merged !== undefined;
      show(flags, result, () => [
        ...(regex ? matchLines(result, withRepo) : pageLines(result, flags, "full", withRepo)),
        modeLine(result),
      ]);
    });
};

export const registerList: Register = (program) => {
  const command = defineCommand(program, "list", "list every node that passes a filter", [
    "list --label RefactoringScope --where severity=HIGH",
    'list --kind controller-method --where "route=/api/orders*" --not http_method=GET',
  ]);
  withFilterFlags(withPagingFlags(command))
    .addOption(revisionOption())
    .action(async (flags: ListFlags) => {
      const input = { ...filterFrom(flags), ...pagingFrom(flags) };
      const result = await withOntology(flags, (ontology) => freshListTool.run(ontology, input));
      show(flags, result, () => pageLines(result, flags, "brief"));
    });
};

function pageLines(
  page: Fresh<Page<ListRow>>,
  { offset = 0 }: Paging,
  detail: "brief" | "full",
  withRepo: boolean = false,
): string[] {
  return [
    ...page.results.flatMap((hit, i) => [
      ...hitLines(hit, offset + i + 1, detail, withRepo),
      ...idLines(hit),
      ...edgeLines(hit.path),
    ]),
    pageFooter(page),
    ...knownFreshnessLines(page.freshness),
  ];
}

function modeLine({ match, mode, fallback_reason }: FreshSearch): string {
  return paint("dim", `Match: ${match}. Mode: ${mode}${fallback_reason ? ` (${fallback_reason})` : ""}.`);
}
