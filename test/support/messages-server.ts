// A loopback server that speaks the Messages API, and rejects the requests that the real one would.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { onTestFinished, vi } from "vitest";

export const DUMMY_KEY = "sk-dummy-key-for-loopback-tests";
const USAGE = { input_tokens: 100, output_tokens: 20, cache_read_input_tokens: 30, cache_creation_input_tokens: 5 };
const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

let blocks = 0;
export const toolUse = (name, input) => ({ type: "tool_use", id: `toolu_${++blocks}`, name, input });
export const text = (words) => ({ type: "text", text: words });
export const thinking = (words) => ({ type: "thinking", thinking: words, signature: `signature-${++blocks}` });

/** A turn: the model's reply, made of these blocks. Spread it to change `stop_reason` or `usage`. */
export const reply = (...content) => ({ content });
/** A turn: an error in the API's form. Retries follow at once, unless `headers` say otherwise. */
export const failure = (status, message = "It failed.", headers = { "retry-after-ms": "1" }) => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),
});
/** A turn: a 200 with this very body. */
export const raw = (body, type = "text/html") => ({ status: 200, headers: { "content-type": type }, body });
/** A turn: no reply ever comes. */
export const SILENCE = Symbol("silence");
/** A turn: the connection is dropped. */
export const HANG_UP = Symbol("hang up");

/**
 * Serves `turns` in order, and the last one again after that. A turn may be a function of the request's body.
 * For the rest of the test, this process and those it starts have the server's address and a dummy key.
 */
export async function messagesServer(...turns) {
  const requests = [];
  const rejections = [];
  /** The requests that met silence, in the order in which the client gave them up. */
  const unanswered = [];
  const thoughts = new Map();
  const server = createServer(async (request, response) => {
    const send = ({ status, headers, body }) => response.writeHead(status, headers).end(body);
    if (request.method !== "POST" || request.url !== "/v1/messages") return send(failure(404));
    const key = request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
    if (key !== DUMMY_KEY) return send(failure(401, `Invalid key: ${key}`));
    const body = await json(request);
    const fault = faultOf(body, thoughts);
    if (fault) {
      rejections.push(fault);
      return send(failure(400, fault));
    }
    const planned = turns[Math.min(requests.push(body), turns.length) - 1];
    const turn = typeof planned === "function" ? await planned(body) : planned;
    if (turn === SILENCE) return response.on("close", () => unanswered.push(body));
    if (turn === HANG_UP) return request.socket.destroy();
    if (turn.status) return send(turn);
    // The API may send an empty text block, and never accepts one back.
    const kept = turn.content.filter((block) => block.text !== "");
    for (const block of kept) {
      if (block.type === "thinking") thoughts.set(block.signature, { reply: kept, context: contextOf(body) });
    }
    const stop_reason = turn.content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
    const message = { id: "msg_1", type: "message", role: "assistant", model: body.model, stop_reason, usage: USAGE };
    send(raw(JSON.stringify({ ...message, ...turn }), "application/json"));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}`;
  vi.stubEnv("ANTHROPIC_BASE_URL", url);
  vi.stubEnv("no_proxy", "127.0.0.1");
  vi.stubEnv("ANTHROPIC_API_KEY", DUMMY_KEY);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
  });
  return { url, requests, rejections, unanswered };
}

const blocksOf = (message) =>
  typeof message?.content === "string" ? [text(message.content)] : (message?.content ?? []);

/** What a thinking block is bound to: all that came before it, cache markers apart. */
function contextOf({ system, tools, messages }) {
  return JSON.stringify([system, tools, messages], (key, value) => (key === "cache_control" ? undefined : value));
}

function faultOf(body, thoughts) {
  const { model, max_tokens, messages, tools = [], tool_choice } = body;
  if (!model || !(max_tokens > 0) || !messages?.length) return "model, max_tokens and messages are required";
  if ("temperature" in body) return "temperature is not supported";
  if (["any", "tool"].includes(tool_choice?.type)) return "this model does not support a forced tool_choice";
  if (tools.some(({ name, input_schema }) => !/^[\w-]{1,64}$/.test(name) || input_schema?.type !== "object"))
    return "a tool needs a name, and an input_schema of type object";
  if (JSON.stringify(body).split('"cache_control":').length > 5) return "at most 4 blocks may have cache_control";
  if (messages.at(-1).role !== "user") return "the conversation must end with a user message";
  for (const [i, message] of messages.entries()) {
    const content = blocksOf(message);
    if (message.role !== (i % 2 ? "assistant" : "user")) return `messages.${i}: roles must alternate, from user`;
    if (!content.length || content.some((block) => block.type === "text" && !block.text.trim()))
      return `messages.${i}: content must not be empty`;
    const asked = blocksOf(messages[i - 1]).flatMap((block) => (block.type === "tool_use" ? [block.id] : []));
    const answered = content.flatMap((block) => (block.type === "tool_result" ? [block.tool_use_id] : []));
    if (!isDeepStrictEqual(asked.toSorted(), answered.toSorted()))
      return `messages.${i}: each tool_use needs exactly one tool_result in the next message`;
    if (content.slice(0, answered.length).some(({ type }) => type !== "tool_result"))
      return `messages.${i}: tool_result blocks must come first`;
    const sent = [...thoughts.values()].find(({ reply }) => reply.some(({ id }) => id && id === content.at(-1).id));
    const thought = thoughts.get(content.find(({ type }) => type === "thinking")?.signature) ?? sent;
    if (!thought && !content.some(({ type }) => type === "thinking")) continue;
    if (!isDeepStrictEqual(thought?.reply, content)) return `messages.${i}: thinking blocks cannot be modified`;
    if (thought.context !== contextOf({ ...body, messages: messages.slice(0, i) }))
      return `messages.${i}: what came before a thinking block cannot be modified`;
  }
  return undefined;
}
