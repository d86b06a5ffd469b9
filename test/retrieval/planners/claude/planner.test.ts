import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openRetriever } from "../../../../src/index.js";
import { answering, BIRDS, birdWorkspace, QUESTION, suggestionFor } from "../../../support/birds.js";
import { runCli } from "../../../support/cli.js";
import {
  DUMMY_KEY,
  failure,
  HANG_UP,
  messagesServer,
  raw,
  reply,
  SILENCE,
  text,
  thinking,
  toolUse,
} from "../../../support/messages-server.js";

const finish = (...answer) => toolUse("finish", answering(...answer));
const search = (words) => toolUse("search", { text: words, why: `nothing on ${words} yet` });
const ids = (hits) => hits.map(({ node_id }) => node_id);
const lastSaid = (request) => request.messages.at(-1).content;

/** For the tests that write nothing. */
const BIRD_WORKSPACE = birdWorkspace();

async function ask(options = {}, workspace = BIRD_WORKSPACE) {
  const retriever = await openRetriever({ workspace });
  return retriever.retrieve(QUESTION, { planner: "claude", ...options }).finally(() => retriever.close());
}

describe("a retrieval", () => {
  test("of an easy question costs one request, with the prompt, the guidance and the first findings", async () => {
    const { requests } = await messagesServer(reply(toolUse("finish", { ...answering(), keep_findings: true })));
    const result = await ask({}, birdWorkspace([], { "retriever.yaml": "guidance: A cape is a headland." }));
    expect(result).toMatchObject({ planner: "claude", stop_reason: "converged", usage: { requests: 1 } });
    expect(ids(result.answer)).toEqual(["lighthouse"]);

    const [{ system, tools, messages }] = requests;
    expect(readFileSync("agents/graph-retriever.md", "utf8")).toContain(system[0].text);
    expect(system[0].text).not.toContain("mcp__");
    expect(tools.map(({ name }) => name).join(" ")).toBe("search node traverse impact ownership bundle dedup finish");
    expect(messages[0].content[0].text).toMatch(/^Guidance: A cape is a headland\..*\{lighthouse\}.*on the cape/s);
    expect(messages[0].content[1].text).toContain(QUESTION);
  });

  test("searches, reads and walks, passing thinking back unchanged and marking what to cache", async () => {
    const { requests, rejections } = await messagesServer(
      reply(thinking("Try a bird."), text(""), search("heron")),
      reply(thinking("Read it."), toolUse("node", { id: "heron" }), toolUse("traverse", { id: "heron", depth: 1 })),
      reply(finish({ node_id: "heron", quote: "nests alone", why: "it says so" })),
    );
    const result = await ask();
    expect(rejections).toEqual([]);
    expect(result.answer).toMatchObject([{ node_id: "heron", excerpt: "nests alone", cite: "nodes.jsonl:9" }]);
    expect(result.trace[1]).toMatchObject({ query: "heron", why: "nothing on heron yet", read: ["heron"] });
    expect(result.usage).toEqual({
      requests: 3,
      input_tokens: 300,
      output_tokens: 60,
      cache_read_tokens: 90,
      cache_write_tokens: 15,
    });
    expect(lastSaid(requests[1])[0].content).toMatch(
      /^1 exact match\.\n1\. .* The heron \{heron\}.*A heron nests alone/s,
    );
    for (const request of requests) {
      expect([request.system[0], lastSaid(request).at(-1)].map((block) => block.cache_control.type)).toEqual([
        "ephemeral",
        "ephemeral",
      ]);
    }
  });

  test("tells the model of a bad call, which opens no iteration", async () => {
    const bad = [toolUse("shell", {}), toolUse("search", { txt: "auk" }), toolUse("node", { id: "herron" })];
    const { requests } = await messagesServer(reply(...bad), reply(finish("lighthouse")));
    const result = await ask();
    expect(lastSaid(requests[1])).toMatchObject(
      [/no such tool/, /txt/, /heron/].map((said) => ({ is_error: true, content: expect.stringMatching(said) })),
    );
    expect(result).toMatchObject({ iterations: 1, stop_reason: "converged" });
  });

  test("writes a sound suggestion, and drops a bad one without losing the answer", async () => {
    const suggestions = [suggestionFor("lighthouse"), suggestionFor("auk"), { node_id: 3 }];
    await messagesServer(reply(toolUse("finish", { ...answering("lighthouse"), suggestions })));
    const workspace = birdWorkspace();
    const result = await ask({ feedback: true }, workspace);
    const folder = join(workspace, "lineage/coast/retrieval-feedback");
    const written = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
    expect(written).toEqual([expect.stringContaining("Say what it eats.")]);
    expect(written[0]).not.toMatch(new RegExp(`auk|${DUMMY_KEY}`));
    expect(ids(result.answer)).toEqual(["lighthouse"]);
    expect(result.warnings.join()).toContain("2 of the planner's suggestions");
  });
});

describe("a rejected answer", () => {
  test.each([
    ["a node that no tool returned", "auk", "no tool in this retrieval returned"],
    ["words that the node lacks", { node_id: "lighthouse", quote: "on the moon" }, "does not say"],
  ])("goes back with the reason: %s", async (_, claim, reason) => {
    const { requests } = await messagesServer(reply(finish(claim)), reply(finish("lighthouse")));
    expect(await ask()).toMatchObject({ stop_reason: "converged", summary: "The model's summary." });
    expect(lastSaid(requests[1])).toMatchObject([{ is_error: true, content: expect.stringContaining(reason) }]);
  });

  test("ends the loop the second time, and the result says whose answer it is", async () => {
    const { requests } = await messagesServer(() => reply(finish("auk")));
    const result = await ask();
    expect(requests).toHaveLength(2);
    expect(result.stop_reason).toBe("error");
    expect(ids(result.answer)).toEqual(["lighthouse"]);
    expect(result.warnings.join()).toMatch(/rejected twice.*local planner's first pass/);
  });
});

describe("at a bound", () => {
  const isLastTurn = (request) => /The loop has stopped/.test(lastSaid(request).at(-1).text ?? "");
  /** A model that makes these calls until it is told to answer. */
  const until = (calls) => (request) =>
    isLastTurn(request) ? reply(finish("lighthouse")) : reply(...calls(request.messages.length >> 1));

  test.each([
    ["iteration-limit", {}, (turn) => [search(BIRDS[turn])], { iterations: 10, usage: { requests: 11 } }],
    ["iteration-limit", {}, () => BIRDS.map(search), { iterations: 10, usage: { requests: 2 } }],
    ["no-progress", {}, () => [search("lighthouse")], { iterations: 3 }],
    ["no-progress", {}, () => [text("It is on the cape.")], { usage: { requests: 4 } }],
    ["budget", { tokenBudget: 300 }, (turn) => [search(BIRDS[turn])], { usage: { requests: 3 } }],
  ])("the model has one last turn: %s, case %#", async (stop_reason, options, calls, expected) => {
    const { rejections } = await messagesServer(until(calls));
    expect(await ask(options)).toMatchObject({ stop_reason, summary: "The model's summary.", ...expected });
    expect(rejections).toEqual([]);
  });

  test("the last turn comes while there is still time for one as slow as those before", async ({ onTestFinished }) => {
    const now = performance.now.bind(performance);
    onTestFinished(() => vi.restoreAllMocks());
    await messagesServer(
      until(() => {
        vi.spyOn(performance, "now").mockImplementation(() => now() + 50_000);
        return [search("auk")];
      }),
    );
    expect(await ask()).toMatchObject({
      stop_reason: "budget",
      summary: "The model's summary.",
      usage: { requests: 2 },
    });
  });

  test("a model that wastes its last turn gets no other", async () => {
    const { requests } = await messagesServer(() => reply(search("auk")));
    const result = await ask({ maxIterations: 1 });
    expect(requests).toHaveLength(2);
    expect(result).toMatchObject({
      stop_reason: "iteration-limit",
      iterations: 1,
      answer: [{ node_id: "lighthouse" }],
    });
  });

  test("an iteration has twelve calls", async () => {
    const reads = Array.from({ length: 12 }, () => toolUse("node", { id: "auk" }));
    const { requests } = await messagesServer(reply(search("auk"), ...reads), reply(finish("auk")));
    expect((await ask()).trace[1].steps).toHaveLength(12);
    expect(lastSaid(requests[1]).map(({ is_error }) => is_error === true)).toEqual([...Array(12).fill(false), true]);
  });

  test("cancelling drops the request, and returns the first findings", async () => {
    const controller = new AbortController();
    await messagesServer(() => {
      controller.abort();
      return SILENCE;
    });
    const result = await ask({ signal: controller.signal });
    expect(result).toMatchObject({ stop_reason: "cancelled", answer: [{ node_id: "lighthouse" }] });
  });
});

describe("a failure gives the local planner's answer, and says so", () => {
  test.each([
    ["401", failure(401, `Bad key ${DUMMY_KEY}`), 1, "check ANTHROPIC_API_KEY"],
    ["400", failure(400), 1, "400"],
    ["408", failure(408), 3, "408"],
    ["409", failure(409), 3, "409"],
    ["a lost connection", HANG_UP, 3, "Connection to"],
    ["429", failure(429), 3, "429"],
    ["500", failure(500), 3, "500"],
    ["overload", failure(529, "Overloaded"), 3, "529 Overloaded"],
    ["a refusal", { ...reply(), stop_reason: "refusal" }, 1, "refused"],
    ["a cut-off reply", { ...reply(finish("lighthouse")), stop_reason: "max_tokens" }, 1, "cut off"],
    ["a full context", { ...reply(), stop_reason: "model_context_window_exceeded" }, 1, "cut off"],
    ["a page of HTML", raw("<html>Sign in</html>"), 1, "not JSON"],
    ["broken JSON", raw('{"content": [', "application/json"), 1, "not JSON"],
    ["an empty reply", reply(), 1, "empty"],
  ])("%s", async (_, turn, attempts, reason) => {
    const { requests } = await messagesServer(reply(search("auk")), turn);
    const events = [];
    const { warnings, usage, ...result } = await ask({ onEvent: (event) => events.push(event) });
    expect(requests).toHaveLength(1 + attempts);
    expect({ ...result, warnings: warnings.slice(1) }).toEqual(await ask({ planner: "local" }));
    expect(warnings[0]).toMatch(new RegExp(`^The Claude planner failed.*${reason}`));
    expect(usage.requests).toBeGreaterThan(0);
    expect(events.filter(({ type }) => type === "stop")).toHaveLength(1);
    expect(JSON.stringify([warnings, result, events])).not.toContain(DUMMY_KEY);
  });

  test("a timeout", async () => {
    await messagesServer(SILENCE);
    // Once the loop has started, the clock jumps to a little before Claude's share of the deadline ends.
    const now = performance.now.bind(performance);
    const onEvent = () => vi.spyOn(performance, "now").mockImplementation(() => now() + 56_700);
    const result = await ask({ deadlineMs: 60_000, onEvent }).finally(() => vi.restoreAllMocks());
    expect(result).toMatchObject({ planner: "local", answer: [{ node_id: "lighthouse" }] });
    expect(result.warnings[0]).toContain("timed out");
  });
});

describe("the choice of planner", () => {
  const retrieve = (flags, env) => runCli(["retrieve", QUESTION, "--json", ...flags], { cwd: birdWorkspace(), env });

  test("is not made by a key", async () => {
    const { requests } = await messagesServer(reply(finish("lighthouse")));
    expect((await ask({ planner: undefined })).planner).toBe("local");
    expect(requests).toEqual([]);
  });

  test("is made by the variable, unless the option says otherwise", async () => {
    await messagesServer(reply(finish("lighthouse")));
    vi.stubEnv("GRAPH_RETRIEVER_PLANNER", "claude");
    expect((await ask({ planner: undefined })).planner).toBe("claude");
    expect((await ask({ planner: "local" })).planner).toBe("local");
    await expect(ask({ planner: "clod" })).rejects.toThrow('must be "local" or "claude"');
  });

  test("is made by the flag, and the SDK's log holds no key and stays off stdout", async () => {
    const { requests } = await messagesServer(reply(finish("lighthouse")));
    const run = await retrieve(["--planner", "claude", "--model", "some-model"], { ANTHROPIC_LOG: "debug" });
    expect(run.json().planner).toBe("claude");
    expect(requests[0].model).toBe("some-model");
    expect(run.stderr).toContain("sending request");
    expect(run.stderr).not.toContain(DUMMY_KEY);
  });

  test("is bad usage with no credentials", async () => {
    const { requests } = await messagesServer(reply(finish("lighthouse")));
    const run = await retrieve(["--planner", "claude"], { ANTHROPIC_API_KEY: "" });
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Set ANTHROPIC_API_KEY") });
    expect(requests).toEqual([]);
  });
});
