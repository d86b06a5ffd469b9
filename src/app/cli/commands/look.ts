// search, list, node, neighbours and traverse: one tool each.
import { type Command, InvalidArgumentError, Option } from "commander";
import { at } from "../../../base/collections.js";
import type { Conditions, Filter } from "../../../query/tools/filter.js";
import type { ListRow } from "../../../query/tools/list.js";
import { nodesTool } from "../../../query/tools/nodes.js";
import type { Mode, Page } from "../../../query/tools/results.js";
import type { Paging } from "../../../query/tools/tool.js";
import { type NeighboursInput, neighboursTool, traverseTool } from "../../../query/tools/traverse.js";
import { type Fresh, freshListTool, freshSearchTool } from "../../../retrieval/freshness/look.js";
import { searchAll } from "../../../retrieval/library/all-repos.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { modeOption, repeated, revisionOption, wholeNumber } from "../flags.js";
import { withAllRepos, withOntology } from "../open.js";
import { knownFreshnessLines } from "../render/freshness.js";
import { edgeLines, hitLines, idLines, pageFooter } from "../render/hits.js";
import { matchLines } from "../render/matches.js";
import { nodeLines, walkLines } from "../render/node.js";
import { pathLines } from "../render/paths.js";
import { paint } from "../terminal.js";

interface Flags
  extends CommonFlags,
    Paging,
    Pick<NeighboursInput, "direction" | "inferred">,
    Pick<Filter, "where" | "not"> {
  label?: string[];
  kind?: string[];
  edge?: string[];
  mode?: Mode;
  regex?: boolean;
  explain?: boolean;
  depth?: number;
  to?: string;
  section?: string;
}

const EVERY_ROW = 2 ** 31;

export const registerLook: Register = (program) => {
  withFilter(
    withPaging(
      defineCommand(program, "search <text...>", "rank nodes against text, in one pass", [
        "search refund rounding --label RefactoringScope",
        'search "POST /api/orders"',
        `search '"idempotency key"'`,
        `search --regex 'retr(y|ies)\\('`,
      ]),
    ),
  )
    .addOption(modeOption())
    .option("--explain", "show each hit's features, and their shares of its score")
    .option("--regex", "the text is a regular expression: give every matching line, grouped by function")
    .action(async (words: string[], flags: Flags) => {
      const { mode, regex, explain, limit = regex ? EVERY_ROW : undefined, offset } = flags;
      const input = { text: words.join(" "), mode, regex, explain, ...filterOf(flags), limit, offset };
      const merged = await withAllRepos(flags, (repos, warnings) => searchAll(repos, warnings, freshSearchTool, input));
      show(
        flags,
        merged ?? (await withOntology(flags, (ontology) => freshSearchTool.run(ontology, input))),
        (result) => [
          ...(regex
            ? matchLines(result, merged !== undefined)
            : pageLines(result, flags, "full", merged !== undefined)),
          paint(
            "dim",
            `Match: ${result.match}. Mode: ` +
              `${result.mode}${result.fallback_reason ? ` (${result.fallback_reason})` : ""}.`,
          ),
        ],
      );
    });

  withFilter(
    withPaging(
      defineCommand(program, "list", "list every node that passes a filter", [
        "list --label RefactoringScope --where severity=HIGH",
        'list --kind controller-method --where "route=/api/orders*" --not http_method=GET',
      ]),
    ),
  ).action(async (flags: Flags) => {
    const input = { ...filterOf(flags), ...pagingOf(flags) };
    show(flags, await withOntology(flags, (ontology) => freshListTool.run(ontology, input)), (result) =>
      pageLines(result, flags, "brief"),
    );
  });

  defineCommand(program, "node <id...>", "read nodes by id, name, path:line or path:first-last", [
    "node F-001",
    "node placeOrder src/cart.ts:12 src/cart.ts:40-60",
    "node F-001 --section description",
  ])
    .option("--section <name>", "only this section")
    .addOption(revisionOption())
    .action(async (ids: string[], flags: Flags) => {
      const read = await withOntology(flags, (ontology) =>
        nodesTool.run(ontology, { id: ids.length > 1 ? ids : at(ids, 0), section: flags.section }),
      );
      show(flags, read, (result) =>
        "results" in result
          ? result.results.flatMap((node, i) => [...(i ? [""] : []), ...nodeLines(node)])
          : nodeLines(result),
      );
    });

  withEdges(
    defineCommand(program, "neighbours <id>", "list a node's edges", ["neighbours F-001 --direction in --no-inferred"]),
  )
    .alias("neighbors")
    .action(async (id: string, flags: Flags) => {
      show(flags, await withOntology(flags, (ontology) => neighboursTool.run(ontology, edgesOf(id, flags))), walkLines);
    });

  withFilter(
    withEdges(
      defineCommand(program, "traverse <id>", "walk the graph from a node", [
        "traverse F-001 --depth 3 --edge PART_OF_FEATURE --edge EXPOSES",
        "traverse F-002 --to REFACTOR-005",
      ]),
    ),
  )
    .option("--to <id>", "give the shortest paths to this node, by calls if any lead there")
    .option("--depth <n>", "how many edges away (default: 2, or 12 with --to)", wholeNumber(1))
    .action(async (id: string, flags: Flags) => {
      const input = { ...edgesOf(id, flags), ...filterOf(flags), depth: flags.depth, to: flags.to };
      show(flags, await withOntology(flags, (ontology) => traverseTool.run(ontology, input)), (result) => [
        ...(result.paths ? pathLines(result) : walkLines(result)),
        ...(result.frontier
          ? [`The graph goes on beyond ${result.frontier} of the nodes reached: --depth ${result.depth + 1}.`]
          : []),
      ]);
    });
};

function withPaging(command: Command): Command {
  return command
    .option("--limit <n>", "how many to show", wholeNumber(1))
    .option("--offset <n>", "how many to skip", wholeNumber(0))
    .addOption(revisionOption());
}

function withFilter(command: Command): Command {
  return command
    .option("--label <label>", "only this label; repeat for any of several", repeated)
    .option("--kind <kind>", "only this kind; repeat for any of several", repeated)
    .option("--where <key=value>", "only with this property; * at either end is any text; repeatable", condition)
    .option("--not <key=value>", "only without this property; repeatable", condition);
}

function withEdges(command: Command): Command {
  return withPaging(command)
    .addOption(
      new Option("--direction <direction>", "which edges to follow (default: both)").choices(["in", "out", "both"]),
    )
    .option("--edge <type>", "only edges of this type; repeatable", repeated)
    .option("--no-inferred", "leave out edges inferred from mentions");
}

function condition(text: string, earlier: Conditions = {}): Conditions {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError("Write it as key=value, such as severity=HIGH.");
  return { ...earlier, [key]: [earlier[key] ?? [], value].flat() };
}

const pagingOf = ({ limit, offset }: Flags): Paging => ({ limit, offset });
const filterOf = ({ label, kind, where, not }: Flags): Filter => ({ labels: label, kinds: kind, where, not });
const edgesOf = (id: string, flags: Flags): NeighboursInput => ({
  id,
  direction: flags.direction,
  edges: flags.edge,
  inferred: flags.inferred,
  ...pagingOf(flags),
});

function pageLines(
  page: Fresh<Page<ListRow>>,
  { offset = 0 }: Flags,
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
