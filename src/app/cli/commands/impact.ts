import { InvalidArgumentError, Option } from "commander";
import { GROUPS, type ImpactGroup } from "../../../query/analysis/impact/rows.js";
import type { ImpactInput } from "../../../query/analysis/impact.js";
import type { Reach } from "../../../retrieval/freshness/tools.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { revisionOption, siblingsOption, wholeNumber } from "../flags.js";
import { withOntology } from "../open.js";
import { impactLines } from "../render/impact.js";
import { TEST_FORMS, type TestForm, testList } from "../render/tests.js";

const ROWS_OF_EACH_GROUP = 8;
const HTTP_VERB = /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/i;

interface Flags extends CommonFlags, Reach, Pick<ImpactInput, "diff" | "depth" | "limit" | "offset"> {
  group?: ImpactGroup[];
  paths?: boolean;
  tests?: TestForm | true;
}

export const registerImpact: Register = (program) => {
  defineCommand(program, "impact [subject...]", "show what a change to a file, symbol, endpoint or key affects", [
    "impact StockLedger",
    'impact "POST /api/orders" --paths',
    "impact --diff main --tests | xargs -r pytest",
  ])
    .option("--diff [ref]", "take the subjects from git: uncommitted edits, and with a ref the commits since it")
    .option("--depth <n>", "how many hops to follow (default: all)", wholeNumber(1))
    .option("--group <name>", `show all of one group; repeatable (${GROUPS.join(", ")})`, group)
    .option("--paths", "show every edge that leads to a result, and not only the last")
    .addOption(
      new Option("--tests [form]", "print only the tests to run, nearest first, one a line (default: files)").choices(
        TEST_FORMS,
      ),
    )
    .option("--limit <n>", "how many to show, nearest first", wholeNumber(1))
    .option("--offset <n>", "how many to skip", wholeNumber(0))
    .addOption(siblingsOption())
    .addOption(revisionOption())
    .action(async (words: string[], flags: Flags) => {
      const { freshImpactTool } = await import("../../../retrieval/freshness/tools.js");
      const input = { ...flags, subject: subjectsIn(words), groups: flags.group, limit: flags.limit ?? Infinity };
      const isPaged = (flags.limit ?? flags.offset ?? flags.group) !== undefined;
      const each = isPaged ? Infinity : ROWS_OF_EACH_GROUP;
      const [impact, root] = await withOntology(
        flags,
        async (ontology) => [await freshImpactTool.run(ontology, input), ontology.sourceRoot] as const,
      );
      const form = flags.tests === true ? "files" : flags.tests;
      if (!form) show(flags, impact, () => impactLines(impact, { each, paths: flags.paths ?? false }));
      else show(flags, testList(impact, form, root), ({ tests }) => tests);
    });
};

function group(name: string, earlier: ImpactGroup[] = []): ImpactGroup[] {
  const known = GROUPS.find((known) => known === name);
  if (!known) throw new InvalidArgumentError(`The groups are: ${GROUPS.join(", ")}.`);
  return [...earlier, known];
}

/** A verb and its route are one subject, with or without quotes. */
function subjectsIn(words: string[]): string[] {
  const subjects: string[] = [];
  for (const word of words) {
    const followsVerb = word.startsWith("/") && HTTP_VERB.test(subjects.at(-1) ?? "");
    subjects.push(followsVerb ? `${subjects.pop()} ${word}` : word);
  }
  return subjects;
}
