// What every command shares: its definition, the common flags, and how its result is shown.
import { type Command, Option } from "commander";
import { groupBy } from "../../base/collections.js";
import type { RetrieverOptions } from "../../retrieval/library/locate.js";
import { excludeOption } from "./flags.js";
import { printJson, printLines, warn } from "./terminal.js";

/** Adds one command, or a family of them, to the program. Heavy work is imported inside the action. */
export type Register = (program: Command) => void;

export interface CommonFlags extends Omit<RetrieverOptions, "refresh"> {
  json?: boolean;
  revision?: string;
}

const COMMON_HEADING = "Common options:";
const COMMON_OPTIONS: [flags: string, description: string][] = [
  ["--json", "print JSON"],
  ["--workspace <dir>", "the folder that holds lineage/ (default: the nearest one upward, else this repository)"],
  ["--repo <name>", "the folder under lineage/ (default: the only one); search and retrieve also take all"],
  ["--source <dir>", "the source checkout, when it is outside the workspace"],
  ["--documentation <dir>", "the checkout that holds the prose of doc-nodes.jsonl"],
  ["--frozen", "answer from the extracted files, even where the source has changed"],
];

export function defineCommand(program: Command, usage: string, summary: string, examples: string[]): Command {
  const command = program.command(usage).description(summary);
  for (const [flags, description] of COMMON_OPTIONS)
    command.addOption(new Option(flags, description).helpGroup(COMMON_HEADING));
  command.addOption(excludeOption().helpGroup(COMMON_HEADING));
  return command
    .addHelpOption(new Option("-h, --help", "display help for command").helpGroup(COMMON_HEADING))
    .configureHelp({ groupItems: commonLast })
    .addHelpText("after", examplesText(examples));
}

export function examplesText(examples: string[]): string {
  return `\nExamples:\n${examples.map((example) => `  graph-retriever ${example}`).join("\n")}`;
}

/** A command's own options come first in its help, though they are added last. */
function commonLast<Item>(_all: Item[], visible: Item[], headingOf: (item: Item) => string): Map<string, Item[]> {
  const isCommon = (item: Item): number => Number(headingOf(item) === COMMON_HEADING);
  const ownFirst = visible.toSorted((a, b) => isCommon(a) - isCommon(b));
  return groupBy(ownFirst, headingOf);
}

/** The result goes to stdout, as JSON or as lines for people, and its warnings to stderr. */
export function show<Result extends object>(
  flags: CommonFlags,
  result: Result,
  render: (result: Result) => string[],
): void {
  if (flags.json) printJson(result);
  else printLines(render(result));
  if ("warnings" in result && Array.isArray(result.warnings)) result.warnings.forEach(warn);
}
