import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { CLI } from "./cli.js";

/** Starts the built server, or another command that should start it, and connects the official client. */
export async function connect(cwd, { command = process.execPath, args = [CLI, "mcp"], env = {} } = {}) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...process.env, ...env } }));
  onTestFinished(() => client.close());
  /** Gives the parsed reply, or throws the tool's error. No reply may pass Claude Code's limit. */
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (Buffer.byteLength(content[0].text) > 40_000) throw new RangeError(`The reply of ${name} is too long.`);
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  };
  const begin = async (question, more) => {
    const briefing = await call("begin", { question, ...more });
    return { briefing, call: (name, input) => call(name, { ...input, retrieval_id: briefing.retrieval_id }) };
  };
  return { client, call, begin };
}
