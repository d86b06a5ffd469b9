import { resolve } from "node:path";
import { findWorkspace } from "../../../sources/substrate/workspace.js";
import { type CommonFlags, type Register, show } from "../command.js";
import { paint } from "../terminal.js";

export const registerSetup: Register = (program) => {
  program
    .command("setup")
    .description("install into a coding agent: setup claude")
    .helpCommand(false)
    .command("claude")
    .description("add /retrieve, its subagent and the MCP server to a project; files that you changed are kept")
    .option("--workspace <dir>", "the project (default: the nearest folder upward with lineage/, or else this one)")
    .option("--json", "print JSON")
    .addHelpText("after", "\nExamples:\n  graph-retriever setup claude")
    .action(async (flags: CommonFlags) => {
      const { setUpClaude } = await import("../../setup/claude.js");
      const project = resolve(flags.workspace ?? findWorkspace(".") ?? ".");
      show(flags, setUpClaude(project), ({ files }) => [
        ...files.flatMap(({ path, action, note }) => [
          `${paint(action === "kept" ? "yellow" : "green", action.padEnd(9))} ${path}`,
          ...(note ? [`          ${note}`] : []),
        ]),
        "",
        ...(findWorkspace(project) ? [] : ["There is no lineage/ here yet: `graph-retriever extract` builds one."]),
        `Start Claude Code in ${project}, approve the graph-retriever server, and ask: /retrieve "your question"`,
      ]);
    });
};
