import { join, relative } from "node:path";
import { shellCommand } from "../../../base/shell.js";
import { filesByKind, plural } from "../../../base/wording.js";
import type { Extraction } from "../../../sources/code/extract.js";
import { findWorkspace, listRepos } from "../../../sources/substrate/workspace.js";
import { type CommonFlags, examplesText, type Register, show } from "../command.js";
import { excludeOption } from "../flags.js";
import { interruption } from "../signals.js";
import { note, paint, progress, warn } from "../terminal.js";

const PROBLEMS_SHOWN = 5;

interface Flags extends CommonFlags {
  listSkipped?: boolean;
}

export const registerExtract: Register = (program) => {
  program
    .command("extract [dir]")
    .description("write an ontology from a repository's source (default: the repository that you are in)")
    .option(
      "--workspace <dir>",
      "the folder to hold lineage/ (default: the nearest that has one, else this repository)",
    )
    .option("--repo <name>", "the folder under lineage/ (default: the name of the source's folder)")
    .addOption(excludeOption())
    .option("--list-skipped", "list each file that was left out, with the reason")
    .option("--json", "print JSON")
    .addHelpText("after", examplesText(["extract", "extract shop --workspace . --repo shop"]))
    .action(runExtract);
};

async function runExtract(dir: string | undefined, flags: Flags): Promise<void> {
  const { extract } = await import("../../../sources/code/extract.js");
  const bar = progress("Extracting");
  const signal = interruption();
  try {
    const result = await extract({
      dir,
      workspace: flags.workspace,
      repo: flags.repo,
      exclude: flags.exclude,
      signal,
      onProgress: ({ done, total }) => bar.update(done, total),
    }).finally(bar.end);
    show(flags, { ...result, skips: flags.listSkipped ? result.skips : undefined }, () =>
      extractionLines(result, flags),
    );
    for (const { path, message } of result.problems.slice(0, PROBLEMS_SHOWN)) warn(`${path}: ${message}`);
    if (result.problems.length > PROBLEMS_SHOWN) warn(`${result.problems.length} files in all. --json lists them.`);
  } catch (error) {
    if (!signal.aborted) throw error;
    note("Stopped. The ontology is as it was.");
    process.exitCode = 1;
  }
}

function extractionLines(result: Extraction, { listSkipped }: Flags): string[] {
  const { repo, workspace, files, parsed, nodes, edges, skipped, skips, question } = result;
  const reused = parsed < files ? ` (${parsed} new or changed)` : "";
  const reasons = Object.entries(skipped).map(([reason, count]) => `${count} ${reason}`);
  const unparsed = filesByKind(result.unparsed);
  const folder = relative(".", join(workspace, "lineage", repo));
  return [
    `Wrote ${plural(nodes, "node")} and ${plural(edges, "edge")} to ${paint("bold", folder)}, ` +
      `from ${plural(files, "file")}${reused}.`,
    ...(skips.length > 0 ? [`Skipped ${reasons.join(", ")}${listSkipped ? ":" : ". --list-skipped names them."}`] : []),
    ...(listSkipped ? skips.map(({ path, reason }) => `  ${reason.padEnd(14)} ${path}`) : []),
    ...(unparsed ? [`Not parsed, so searched only as text: ${unparsed}.`] : []),
    ...(question
      ? ["", "Try:", `  ${shellCommand(["graph-retriever", "retrieve", question, ...flagsFor(result)])}`]
      : []),
  ];
}

/** The flags that the next command needs, when it is run from here. */
function flagsFor({ repo, workspace, source, source_root }: Extraction): string[] {
  return [
    ...(findWorkspace(process.cwd()) === workspace ? [] : ["--workspace", relative(".", workspace) || "."]),
    ...(listRepos(workspace).length > 1 ? ["--repo", repo] : []),
    ...(source_root ? [] : ["--source", relative(".", source) || "."]),
  ];
}
