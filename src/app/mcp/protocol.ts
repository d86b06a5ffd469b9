// The MCP server itself, whichever transport carries it: the tool list, progress, cancellation and the deadline.

import {
  type CallToolResult,
  type InputRequiredResult,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { unlessAborted } from "../../base/abort.js";
import { VERSION } from "../../base/package.js";
import { clip } from "../../base/wording.js";
import { MAX_ERROR_LENGTH } from "../../retrieval/agent/size.js";
import { startDeadline } from "../../retrieval/loop/deadline.js";
import type { CallHooks, ServerView, TaskReply, ToolCall } from "./messages.js";
import { toolsIn, WRITING_TOOLS } from "./tools.js";

/** Most clients give up on a call after 60 seconds. */
const DEFAULT_DEADLINE_MS = 50_000;
/** A loop stops at this share of the deadline, which leaves time to send its best answer. */
const LOOP_SHARE = 0.9;
const FIRST_PROGRESS_MS = 500;
const PROGRESS_EVERY_MS = 2000;

interface Service {
  view: ServerView;
  deadlineMs?: number;
  /** May ask the client for something first. The call then comes again. */
  prepare?(server: McpServer, context: ServerContext): Promise<InputRequiredResult | undefined>;
  run(call: ToolCall, hooks: Required<CallHooks>): Promise<TaskReply>;
}

export function createServer(service: Service): McpServer {
  const { instructions, tools } = toolsIn(service.view);
  const server = new McpServer({ name: "graph-retriever", version: VERSION }, { instructions });
  for (const { name, description, schema } of tools) {
    const annotations = { readOnlyHint: !WRITING_TOOLS.includes(name), destructiveHint: false, openWorldHint: false };
    server.registerTool(
      name,
      { description, inputSchema: schema, annotations },
      async (input, context) => (await service.prepare?.(server, context)) ?? answer(service, name, input, context),
    );
  }
  return server;
}

/** The result goes once, as text. A structured copy would double what some clients count against their limit. */
async function answer(
  { view, deadlineMs = DEFAULT_DEADLINE_MS, run }: Service,
  tool: string,
  input: ToolCall["input"],
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const { signal, release } = startDeadline(deadlineMs, mcpReq.signal);
  let message = "Working";
  const stopProgress = sendProgress(mcpReq, () => message);
  const onProgress = (latest: string): void => {
    message = latest;
  };
  try {
    const call = { tool, input, view, deadline: Date.now() + LOOP_SHARE * deadlineMs };
    const { status, text } = await unlessAborted(run(call, { signal, onProgress }), signal);
    return status === "done" ? { content: [{ type: "text", text }] } : refusal(text);
  } catch (error) {
    if (!signal.aborted) throw error;
    const seconds = deadlineMs / 1000;
    return refusal(`No answer in ${seconds} s (${message}). If an index is being built, that goes on: call again.`);
  } finally {
    release();
    stopProgress();
  }
}

function refusal(text: string): CallToolResult {
  return { content: [{ type: "text", text: clip(text, MAX_ERROR_LENGTH) }], isError: true };
}

/** Only to a client that asked for it, and not for a quick call. Returns the function that ends it. */
function sendProgress({ _meta, notify }: ServerContext["mcpReq"], latest: () => string): () => void {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const send = (): void => {
    const params = { progressToken, progress: ++progress, message: latest() };
    notify({ method: "notifications/progress", params }).catch(() => {});
    timer = setTimeout(send, PROGRESS_EVERY_MS);
  };
  let timer = setTimeout(send, FIRST_PROGRESS_MS);
  return () => clearTimeout(timer);
}
