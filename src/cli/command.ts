// What every command shares: its definition, the common flags, and opening the substrate.
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../base/errors.js";
import { requireRevision } from "../freshness/revision.js";
import { allReposFor, type RetrieverOptions, shelfFor } from "../library/retriever.js";
import type { Ontology } from "../tools/ontology.js";
import { printJson, printLines, progress, warn } from "./terminal.js";

/** Adds one command, or a family of them, to the program. Heavy work is imported inside the action. */
export type Register = (program: Command) => void;

export interface CommonFlags extends Pick<RetrieverOptions, "workspace" | "repo" | "source" | "documentation"> {
  json?: boolean;
  revision?: string;
}

export function defineCommand(program: Command, usage: string, summary: string, examples: string[]): Command {
  return program
    .command(usage)
    .description(summary)
    .option("--workspace <dir>", "the folder that holds lineage/ (default: the nearest one upward)")
    .option("--repo <name>", "the folder under lineage/ (default: the only one); search and retrieve also take all")
    .option("--source <dir>", "the source checkout, when it is outside the workspace")
    .option("--documentation <dir>", "the checkout that holds the prose of doc-nodes.jsonl")
    .option("--json", "print JSON")
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  graph-retriever ${example}`).join("\n")}`);
}

export async function withOntology<Result>(
  flags: CommonFlags,
  work: (ontology: Ontology) => Result | Promise<Result>,
): Promise<Result> {
  const indexing = progress("Indexing");
  const shelf = shelfFor({ ...flags, refresh: true, onProgress: indexing.update });
  try {
    return await shelf.use((ontology) => {
      indexing.end();
      requireRevision(ontology, flags.revision);
      return work(ontology);
    });
  } finally {
    indexing.end();
    await shelf.close();
  }
}

/** Runs `work` on every repo under `--repo all`, and otherwise gives nothing. */
export async function withAllRepos<Result>(
  flags: CommonFlags,
  work: (repos: Ontology[], warnings: string[]) => Promise<Result>,
): Promise<Result | undefined> {
  const indexing = progress("Indexing");
  const all = allReposFor({ ...flags, onProgress: indexing.update });
  if (all && flags.revision) throw new InputError("A revision belongs to one repo. Name it with --repo.");
  try {
    return await all?.use((repos, warnings) => {
      indexing.end();
      return work(repos, warnings);
    });
  } finally {
    indexing.end();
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
