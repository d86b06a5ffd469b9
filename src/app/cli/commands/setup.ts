import { resolve } from "node:path";
import { findWorkspace } from "../../../sources/substrate/workspace.js";
import type { Agent } from "../../setup/agents.js";
import { type CommonFlags, examplesText, type Register, show } from "../command.js";
import { paint } from "../terminal.js";

const AGENTS: Record<Agent, { adds: string; next: string }> = {
  claude: {
    adds: "/retrieve, its subagent and the MCP server",
    next: 'Start Claude Code there, approve the graph-retriever server, and ask: /retrieve "your question"',
  },
  cursor: { adds: "the MCP server", next: "Open it in Cursor, and turn graph-retriever on in the MCP settings." },
  vscode: { adds: "the MCP server", next: "Open it in VS Code, and start graph-retriever from MCP: List Servers." },
  codex: { adds: "the MCP server", next: "Start Codex there, and trust the project: only then is its file read." },
};

export const registerSetup: Register = (program) => {
  const setup = program
    .command("setup")
    .description(`install into a coding agent: ${Object.keys(AGENTS).join(", ")}`)
    .helpCommand(false);
  for (const [agent, { adds, next }] of Object.entries(AGENTS)) {
    setup
      .command(agent)
      .description(`add ${adds} to a project; what you changed is kept`)
      .option("--workspace <dir>", "the project (default: the nearest folder upward with lineage/, or else .git)")
      .option("--json", "print JSON")
      .addHelpText("after", examplesText([`setup ${agent}`]))
      .action(async (flags: CommonFlags) => {
        const { install } = await import("../../setup/install.js");
        const project = resolve(flags.workspace ?? findWorkspace(".") ?? ".");
        show(flags, install(agent as Agent, project), ({ files }) => [
          ...files.flatMap(({ path, action, note }) => [
            `${paint(action === "kept" ? "yellow" : "green", action.padEnd(9))} ${path}`,
            ...(note ? [`          ${note}`] : []),
          ]),
          "",
          `The project is ${project}.`,
          next,
        ]);
      });
  }
};
