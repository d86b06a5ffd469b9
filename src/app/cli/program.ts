import { Command } from "commander";
import { VERSION } from "../../base/package.js";
import type { Register } from "./command.js";
import { registerBatch } from "./commands/batch.js";
import { registerBuild } from "./commands/build.js";
import { registerBundle } from "./commands/bundle.js";
import { registerCoverage } from "./commands/coverage.js";
import { registerDedup } from "./commands/dedup.js";
import { registerDoctor } from "./commands/doctor.js";
import { registerEval } from "./commands/eval.js";
import { registerExtract } from "./commands/extract.js";
import { registerFeedback } from "./commands/feedback.js";
import { registerImpact } from "./commands/impact.js";
import { registerLegacy } from "./commands/legacy.js";
import { registerMcp } from "./commands/mcp.js";
import { registerNode } from "./commands/node.js";
import { registerOwnership } from "./commands/ownership.js";
import { registerRetrieve } from "./commands/retrieve.js";
import { registerList, registerSearch } from "./commands/search.js";
import { registerServe } from "./commands/serve.js";
import { registerSetup } from "./commands/setup.js";
import { registerNeighbours, registerTraverse } from "./commands/traverse.js";
import { registerWorker } from "./commands/worker.js";
import { note } from "./terminal.js";

/** Every command, under its heading in the help. */
const GROUPS: Record<string, Register[]> = {
  "Ask:": [registerRetrieve, registerCoverage],
  "Look:": [
    registerSearch,
    registerList,
    registerNode,
    registerNeighbours,
    registerTraverse,
    registerImpact,
    registerOwnership,
    registerBundle,
  ],
  "Jobs:": [registerDedup, registerBatch, registerWorker, registerFeedback],
  "Set up:": [registerExtract, registerBuild, registerSetup, registerMcp, registerServe, registerDoctor, registerEval],
  "For scripts written for lineage-extractor:": [registerLegacy],
};

export function createProgram(): Command {
  const program = new Command("graph-retriever")
    .description("Cited answers from a codebase's ontology graph.")
    .version(VERSION)
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[options]", "").trim()}`.trim(),
    })
    .configureOutput({ writeErr: (text) => note(text.trimEnd()) })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const [heading, registers] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const register of registers) register(program);
  }
  return program.commandsGroup("Set up:").helpCommand("help [command]", "show a command's flags and examples");
}
