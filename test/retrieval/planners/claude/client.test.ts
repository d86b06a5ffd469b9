import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { askClaude, DEFAULT_MODEL, hasCredentials } from "../../../../src/retrieval/planners/claude/client.js";
import {
  DUMMY_KEY,
  failure,
  messagesServer,
  raw,
  reply,
  SILENCE,
  text,
  thinking,
  toolUse,
} from "../../../support/messages-server.js";

const hello = { role: "user", content: "Hello" };
const ask = (more = {}) => askClaude({ messages: [hello], timeoutMs: 30_000, ...more });

test("returns the reply, and reports what it cost", async () => {
  await messagesServer(reply(text("Hi")));
  const spend = vi.fn();
  expect((await ask({ spend })).content).toEqual([text("Hi")]);
  expect(spend.mock.calls).toEqual([
    [{ requests: 1, input_tokens: 100, output_tokens: 20, cache_read_tokens: 30, cache_write_tokens: 5 }],
  ]);
});

test("takes the model from the option, then the environment, then the default", async () => {
  const { requests } = await messagesServer(reply(text("Hi")));
  await ask();
  vi.stubEnv("GRAPH_RETRIEVER_MODEL", "from-variable");
  await ask();
  await ask({ model: "from-option" });
  expect(requests.map(({ model }) => model)).toEqual([DEFAULT_MODEL, "from-variable", "from-option"]);
});

test("goes through the proxy that the environment names, unless the host is exempt", async () => {
  const { url } = await messagesServer(reply(text("Hi")));
  const { host, port } = new URL(url);
  const tunnels = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(socket.on("error", () => {}));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  vi.stubEnv("http_proxy", `http://127.0.0.1:${proxy.address().port}`);
  await ask();
  expect(tunnels).toEqual([]);
  vi.stubEnv("no_proxy", "");
  expect((await ask()).content).toEqual([text("Hi")]);
  expect(tunnels).toEqual([host]);
});

test("with no credentials, says what to set and sends nothing", async () => {
  const { requests } = await messagesServer(reply(text("Hi")));
  vi.stubEnv("ANTHROPIC_API_KEY", " ");
  expect(hasCredentials()).toBe(false);
  await expect(ask()).rejects.toThrow("Set ANTHROPIC_API_KEY");
  expect(requests).toEqual([]);
});

test("accepts a token in place of a key", async () => {
  await messagesServer(reply(text("Hi")));
  vi.stubEnv("ANTHROPIC_API_KEY", undefined);
  vi.stubEnv("ANTHROPIC_AUTH_TOKEN", DUMMY_KEY);
  expect((await ask()).stop_reason).toBe("end_turn");
});

test("recovers when a retry succeeds", async () => {
  const { requests } = await messagesServer(failure(529), failure(429), reply(text("Hi")));
  expect((await ask()).content).toEqual([text("Hi")]);
  expect(requests).toHaveLength(3);
});

test("does not start a wait that would pass the deadline", async () => {
  const { requests } = await messagesServer(failure(429, "Slow down", { "retry-after": "3600" }));
  await expect(ask()).rejects.toThrow("429 Slow down");
  expect(requests).toHaveLength(1);
});

test("gives up at the deadline, and when cancelled", async () => {
  await messagesServer(SILENCE);
  await expect(ask({ timeoutMs: 200 })).rejects.toThrow("timed out after 200 ms");
  await expect(ask({ signal: AbortSignal.timeout(50) })).rejects.toThrow("cancelled");
});

test.each([
  [failure(500, `You sent ${DUMMY_KEY}`), "the API answered 500 You sent [key]"],
  [raw(`${DUMMY_KEY} is no JSON`, "application/json"), "the reply was not JSON"],
  [raw('{"content": [{"type": "tool_use"}], "usage": {}}', "application/json"), "the reply was not a message"],
])("describes a failure without the key: %#", async (turn, description) => {
  await messagesServer(turn);
  const error = await ask().catch((thrown) => thrown);
  expect(error.message).toContain(description);
  expect(error.stack).not.toContain(DUMMY_KEY.slice(0, 8));
});

describe("the loopback server rejects", () => {
  const [thought, use] = [thinking("Let me look."), toolUse("search", {})];
  const said = (...content) => ({ role: "assistant", content });
  const result = { role: "user", content: [{ type: "tool_result", tool_use_id: use.id, content: "Nothing" }] };

  test.each([
    ["an unanswered tool_use", [hello, said(thought, use), hello], "exactly one tool_result"],
    ["a changed thinking block", [hello, said({ ...thought, thinking: "Hm." }, use), result], "cannot be modified"],
    ["a dropped thinking block", [hello, said(use), result], "cannot be modified"],
    ["an edited history", [{ ...hello, content: "Hi" }, said(thought, use), result], "what came before"],
    ["a bad role order", [said(text("Hi")), hello], "roles must alternate"],
  ])("%s", async (_, messages, fault) => {
    await messagesServer(reply(thought, use), reply(text("Done")));
    await ask();
    await expect(ask({ messages })).rejects.toThrow(fault);
    await expect(ask({ messages: [hello, said(thought, use), result] })).resolves.toBeDefined();
  });
});
