// What every command shares: its definition, the common flags, and opening the substrate.
import { setImmediate } from "node:timers/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { groupBy } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { requireRevision } from "../freshness/revision.js";
import { allReposFor, type RetrieverOptions, shelfFor } from "../library/retriever.js";
import type { Ontology } from "../tools/ontology.js";
import { note, printJson, printLines, progress, warn } from "./terminal.js";

/** Adds one command, or a family of them, to the program. Heavy work is imported inside the action. */
export type Register = (program: Command) => void;

export interface CommonFlags extends Pick<RetrieverOptions, "workspace" | "repo" | "source" | "documentation"> {
  json?: boolean;
  revision?: string;
}

const COMMON_HEADING = "Common options:";
const COMMON_OPTIONS: [flags: string, description: string][] = [
  ["--json", "print JSON"],
  ["--workspace <dir>", "the folder that holds lineage/ (default: the nearest one upward)"],
  ["--repo <name>", "the folder under lineage/ (default: the only one); search and retrieve also take all"],
  ["--source <dir>", "the source checkout, when it is outside the workspace"],
  ["--documentation <dir>", "the checkout that holds the prose of doc-nodes.jsonl"],
];

export function defineCommand(program: Command, usage: string, summary: string, examples: string[]): Command {
  const command = program.command(usage).description(summary);
  for (const [flags, description] of COMMON_OPTIONS)
    command.addOption(new Option(flags, description).helpGroup(COMMON_HEADING));
  return command
    .addHelpOption(new Option("-h, --help", "display help for command").helpGroup(COMMON_HEADING))
    .configureHelp({ groupItems: commonLast })
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  graph-retriever ${example}`).join("\n")}`);
}

/** A command's own options come first in its help, though they are added last. */
function commonLast<Item>(_all: Item[], visible: Item[], headingOf: (item: Item) => string): Map<string, Item[]> {
  const isCommon = (item: Item): number => Number(headingOf(item) === COMMON_HEADING);
  const ownFirst = visible.toSorted((a, b) => isCommon(a) - isCommon(b));
  return groupBy(ownFirst, headingOf);
}

/** Shows a long build's progress, and ends it at Ctrl-C: the index is replaced in one step, so nothing is left half done. */
function watchIndexing(): { update: (done: number, total: number) => void; end: () => Promise<void> } {
  const bar = progress("Indexing");
  let watching = false;
  const stop = (): never => {
    bar.end();
    note("Stopped while indexing, with no result yet. The next command will index again.");
    process.exit(1);
  };
  return {
    update(done, total): void {
      if (!watching) process.once("SIGINT", stop);
      watching = true;
      bar.update(done, total);
    },
    async end(): Promise<void> {
      if (!watching) return;
      // A signal that came while the build was busy is heard only after a whole turn of the event loop.
      await setImmediate();
      await setImmediate();
      process.off("SIGINT", stop);
      watching = false;
      bar.end();
    },
  };
}

export async function withOntology<Result>(
  flags: CommonFlags,
  work: (ontology: Ontology) => Result | Promise<Result>,
): Promise<Result> {
  const indexing = watchIndexing();
  const shelf = shelfFor({ ...flags, refresh: true, onProgress: indexing.update });
  try {
    return await shelf.use(async (ontology) => {
      await indexing.end();
      requireRevision(ontology, flags.revision);
      return work(ontology);
    });
  } finally {
    await indexing.end();
    await shelf.close();
  }
}

/** Runs `work` on every repo under `--repo all`, and otherwise gives nothing. */
export async function withAllRepos<Result>(
  flags: CommonFlags,
  work: (repos: Ontology[], warnings: string[]) => Promise<Result>,
): Promise<Result | undefined> {
  const indexing = watchIndexing();
  const all = allReposFor({ ...flags, onProgress: indexing.update });
  if (all && flags.revision) throw new InputError("A revision belongs to one repo. Name it with --repo.");
  try {
    return await all?.use(async (repos, warnings) => {
      await indexing.end();
      return work(repos, warnings);
    });
  } finally {
    await indexing.end();
    await all?.close();
  }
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

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
    return Number(text);
  };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function revisionOption(): Option {
  return new Option("--revision <sha>", "fail unless the graph was indexed at this commit");
}

export function modeOption(): Option {
  return new Option("--mode <mode>", "how to search (default: hybrid where embeddings are built)").choices([
    "lexical",
    "semantic",
    "hybrid",
  ]);
}
