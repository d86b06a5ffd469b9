import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { McpHandlers } from "../../src/app/mcp/handlers.js";
import { toolsIn } from "../../src/app/mcp/tools.js";
import { indexPoolFor } from "../../src/retrieval/library/locate.js";
import { CLI } from "./cli.js";

/** Starts the built server, or another command that should start it, and connects the official client. */
export async function connect(
  cwd,
  { command = process.execPath, args = [CLI, "mcp"], env = {}, client = newClient() } = {},
) {
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...process.env, ...env } }));
  onTestFinished(() => client.close());
  return { client, ...callsBy(askerOf(client)) };
}

export const newClient = (options) => new Client({ name: "test", version: "1" }, options);

/** Gives the reply's text, or throws the tool's error. */
export const askerOf = (client) => async (name, input, options) => {
  const { content, isError } = await client.callTool({ name, arguments: input }, options);
  if (isError) throw new Error(content[0].text);
  return content[0].text;
};

/** The server's work without its process or its transport, which is much quicker to start. */
export function inProcess(workspace, view = "json", { feedback = true, planner = "local", deadlineMs = 50_000 } = {}) {
  const pool = indexPoolFor({ workspace });
  const handlers = new McpHandlers(pool, { planner, idPrefix: "r-", feedback });
  onTestFinished(() => {
    handlers.close();
    return pool.close();
  });
  return callsBy(async (tool, raw, waiting = {}) => {
    const input = toolsIn(view)
      .tools.find(({ name }) => name === tool)
      .schema.parse(raw);
    return handlers.call({ tool, input, view, deadline: Date.now() + deadlineMs }, waiting);
  });
}

/** `call` parses a JSON reply, and leaves text as it is. No reply may pass Claude Code's limit. */
export function callsBy(ask) {
  const call = async (name, input, options) => {
    const text = await ask(name, input, options);
    if (Buffer.byteLength(text) > 40_000) throw new RangeError(`The reply of ${name} is too long.`);
    return text.startsWith('{"') ? JSON.parse(text) : text;
  };
  const begin = async (question, more) => {
    const briefing = await call("begin", { question, ...more });
    const retrieval_id = briefing.retrieval_id ?? /^retrieval_id: (\S+)/.exec(briefing)[1];
    return { briefing, retrieval_id, call: (name, input, options) => call(name, { ...input, retrieval_id }, options) };
  };
  return { call, begin };
}
