import { choosePlanner } from "../../../retrieval/library/planner-choice.js";
import type { ServerOptions } from "../../mcp/handlers.js";
import { defineCommand, type Register } from "../command.js";
import { modelOption, plannerOption } from "../flags.js";
import { note, warn } from "../terminal.js";

export const registerMcp: Register = (program) => {
  defineCommand(program, "mcp", "serve the tools to an MCP client, on stdio", [
    "mcp",
    "mcp --workspace . --no-feedback",
  ])
    .addOption(plannerOption("who drives the retrieve tool"))
    .addOption(modelOption())
    .option("--no-feedback", "never write to retrieval-feedback/")
    .action(async (flags: ServerOptions) => {
      const planner = choosePlanner(flags.planner);
      const { serve } = await import("../../mcp/server.js");
      if (process.stdin.isTTY) note("Waiting for an MCP client on stdin. Ctrl-D ends it.");
      await serve({ ...flags, planner }, (error) => warn(error.message));
    });
};
