import { choosePlanner } from "../../../retrieval/library/planner-choice.js";
import { WORKER_COMMAND } from "../../mcp/messages.js";
import type { StdioOptions } from "../../mcp/stdio.js";
import { defineCommand, type Register } from "../command.js";
import { callDeadlineOption, modelOption, plannerOption, serverViewOption } from "../flags.js";
import { note, warn } from "../terminal.js";

export const registerMcp: Register = (program) => {
  defineCommand(program, "mcp", "serve the tools to an MCP client, on stdio", [
    "mcp --view text",
    "mcp --workspace . --no-feedback",
  ])
    .addOption(serverViewOption())
    .addOption(plannerOption("who drives the retrieve tool"))
    .addOption(modelOption())
    .addOption(callDeadlineOption())
    .option("--no-feedback", "never write to retrieval-feedback/")
    .action(async (flags: StdioOptions) => {
      const planner = choosePlanner(flags.planner);
      const { serve } = await import("../../mcp/stdio.js");
      if (process.stdin.isTTY) note("Waiting for an MCP client on stdin. Ctrl-D ends it.");
      await serve({ ...flags, planner }, (error) => warn(error.message));
    });

  program
    .command(WORKER_COMMAND, { hidden: true })
    .action(async () => (await import("../../mcp/worker.js")).serveParent());
};
