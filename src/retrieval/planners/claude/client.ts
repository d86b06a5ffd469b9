// One request to the Messages API. Importing this file is cheap: the SDK loads at the first request.

import type { Message, MessageCreateParamsNonStreaming, Model } from "@anthropic-ai/sdk/resources/messages";
import { InputError, messageOf, OperationError } from "../../../base/errors.js";
import { fetchThroughProxy } from "../../../base/proxy.js";
import { startDeadline } from "../../loop/deadline.js";
import type { TokenUsage } from "../../loop/retrieval.js";

export const DEFAULT_MODEL: Model = "claude-sonnet-5-6";
/** Room to think and then call a tool. The SDK demands streaming above 21,333. */
const MAX_REPLY_TOKENS = 16_000;
const MAX_FAILURE_LENGTH = 300;
const CREDENTIALS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"];
/** The replies that arrive whole and are of no use. */
const BAD_ENDINGS: Record<string, string> = {
  refusal: "the model refused",
  max_tokens: "the reply was cut off at its length limit",
  model_context_window_exceeded: "the reply was cut off at the model's context window",
  schema_enforcement_failed: "the reply did not fit the tool's schema",
};

/** The request failed for good. The message is a clause, such as "the model refused", and never holds the key. */
export class ClaudeFailure extends OperationError {}

interface ClaudeRequest extends Pick<MessageCreateParamsNonStreaming, "system" | "messages" | "tools"> {
  /** By default GRAPH_RETRIEVER_MODEL, or else `DEFAULT_MODEL`. */
  model?: string;
  /** For every attempt and every wait between them, together. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Is told what each reply cost, even one that is then of no use. */
  spend?: (usage: TokenUsage) => void;
}

const secrets = (): string[] => CREDENTIALS.flatMap((name) => process.env[name]?.trim() || []);

/** Reads only the environment. The SDK's profile files are never used. */
export function hasCredentials(): boolean {
  return secrets().length > 0;
}

export function requireCredentials(): void {
  if (hasCredentials()) return;
  throw new InputError(
    "The Claude planner has no credentials. Set ANTHROPIC_API_KEY (or ANTHROPIC_AUTH_TOKEN), or use --planner local.",
  );
}

export function chooseModel(model?: string): string {
  return model || process.env.GRAPH_RETRIEVER_MODEL || DEFAULT_MODEL;
}

/** Gives a whole, usable reply. The SDK retries 408, 409, 429, 5xx and lost connections twice, and nothing else. */
export async function askClaude({ model, timeoutMs, signal, spend, ...body }: ClaudeRequest): Promise<Message> {
  requireCredentials();
  const allowed = Math.max(1, Math.ceil(timeoutMs));
  const deadline = performance.now() + allowed;
  const timeout = startDeadline(allowed, signal);
  try {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    const { Console } = await import("node:console");
    // The SDK logs to stdout, where results and MCP messages go.
    const client = new Anthropic({ fetch: fetchUntil(deadline), logger: new Console(process.stderr) });
    const reply: unknown = await client.messages.create(
      { ...body, model: chooseModel(model), max_tokens: MAX_REPLY_TOKENS },
      { signal: timeout.signal },
    );
    const message = await checkedMessage(reply);
    spend?.(usageOf(message));
    const ending = BAD_ENDINGS[message.stop_reason ?? ""];
    if (ending) throw new Error(ending);
    return message;
  } catch (error) {
    if (signal?.aborted) throw new ClaudeFailure("the request was cancelled");
    throw new ClaudeFailure(timeout.signal.aborted ? `the request timed out after ${allowed} ms` : describe(error));
  } finally {
    timeout.release();
  }
}

/** The SDK obeys Retry-After however long it is. A wait that would pass the deadline is not worth starting. */
function fetchUntil(deadline: number): typeof fetch {
  return async (url, init) => {
    const response = await fetchThroughProxy(url, init);
    const after = response.headers.get("retry-after") ?? "";
    const waitMs = Number(after) * 1000 || Date.parse(after) - Date.now();
    if (response.ok || !(performance.now() + waitMs > deadline)) return response;
    const headers = new Headers(response.headers);
    headers.set("x-should-retry", "false");
    return new Response(response.body, { status: response.status, headers });
  };
}

/** The SDK passes on whatever a 200 holds, such as a proxy's page of HTML. */
async function checkedMessage(reply: unknown): Promise<Message> {
  const { z } = await import("zod");
  const count = z.number().min(0).nullish();
  const block = z.union([
    z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string() }),
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.string().refine((type) => type !== "tool_use" && type !== "text") }),
  ]);
  const usage = z.object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  });
  // The reply itself is returned, and not zod's copy: its blocks must go back to the model unchanged.
  if (z.object({ content: z.array(block), usage }).safeParse(reply).success) return reply as Message;
  throw new Error(typeof reply === "string" ? "the reply was not JSON" : "the reply was not a message");
}

function usageOf({ usage }: Message): TokenUsage {
  return {
    requests: 1,
    input_tokens: usage.input_tokens ?? 0,
    output_tokens: usage.output_tokens ?? 0,
    cache_read_tokens: usage.cache_read_input_tokens ?? 0,
    cache_write_tokens: usage.cache_creation_input_tokens ?? 0,
  };
}

function describe(error: unknown): string {
  // A parser's message quotes a piece of the body, in which the key could be cut short and so escape notice.
  if (error instanceof SyntaxError) return "the reply was not JSON";
  const status = error instanceof Error && "status" in error ? error.status : undefined;
  const message = withoutSecrets(messageOf(error)).replace(/\s+/g, " ").slice(0, MAX_FAILURE_LENGTH).replace(/\.$/, "");
  if (status === 401) return `the credentials were refused, so check ${CREDENTIALS.join(" or ")}: ${message}`;
  return status ? `the API answered ${message}` : message;
}

/** A server's error can repeat what it was sent. */
function withoutSecrets(text: string): string {
  return secrets().reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}
