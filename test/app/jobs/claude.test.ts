import { describe, expect, it } from "vitest";
import { failure, messagesServer, reply, SILENCE, text, toolUse } from "../../support/messages-server.js";
import { doubtful, FINDINGS, job, OPINION, until } from "./harness.js";

const CLAUDE = ["--planner", "claude", "--json"];
const opinion = (changes) => reply(toolUse("verdict", { ...OPINION, ...changes }));
const draftOf = (request) => JSON.parse(request.messages[0].content).draft;
/** What the loopback server charges for one request. */
const COST = 155;

describe("dedup with Claude", () => {
  it("sends only the doubtful drafts, and takes its verdict", async () => {
    const server = await messagesServer(opinion({ verdict: "duplicate", probability: 0.9 }));
    const copy = { id: "copy", text: `${FINDINGS[3].title}\n\n${FINDINGS[3].text}` };
    const run = job([copy, ...doubtful(1), { id: "far", text: "Zebras graze" }]);
    expect((await run.run(...CLAUDE)).json()).toMatchObject({ done: 3, tokens: COST });
    expect(server.requests.map(draftOf)).toEqual([doubtful(1)[0].text]);
    expect(run.rows()).toMatchObject([
      { verdict: "duplicate" },
      { verdict: "duplicate", score: 0.9, reason: "Claude: Another mailer." },
      { verdict: "new" },
    ]);
  });

  it("sends nothing unless it was chosen, though a key is set", async () => {
    const server = await messagesServer(opinion());
    expect((await job(doubtful(1)).run()).status).toBe(0);
    expect(server.requests).toEqual([]);
  });

  it("refuses to start without credentials", async () => {
    expect(await job(doubtful(1)).run(...CLAUDE)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("ANTHROPIC_API_KEY"),
    });
  });

  it("does not pay again for what was kept before a kill", async () => {
    const server = await messagesServer(opinion(), opinion(), SILENCE, opinion());
    const run = job(doubtful(5));
    const child = run.start(...CLAUDE, "--concurrency", "1");
    await until(() => server.requests.length === 3);
    await child.kill();
    expect((await run.run(...CLAUDE)).json()).toMatchObject({ done: 5, earlier: 2, tokens: 5 * COST });
    expect(server.requests).toHaveLength(6);
  });

  it.each([
    ["an error", failure(400, "No."), 0],
    ["prose", reply(text("Perhaps.")), COST],
    ["a node that is no candidate", opinion({ node_id: "BUG-99" }), COST],
  ])("fails just that draft on %s, and tries it again next time", async (_what, bad, cost) => {
    const server = await messagesServer(bad, opinion());
    const run = job(doubtful(2));
    const first = await run.run(...CLAUDE, "--concurrency", "1");
    expect([first.status, first.json()]).toMatchObject([1, { done: 1, failed: 1 }]);
    expect(run.rows()[0]).toMatchObject({ verdict: "related", error: expect.stringContaining("local verdict") });
    expect((await run.run(...CLAUDE)).json()).toMatchObject({ done: 2, failed: 0, tokens: 2 * COST + cost });
    expect(server.requests).toHaveLength(3);
  });

  it("holds the budget across resumptions, and goes on when it is raised", async () => {
    const server = await messagesServer(opinion());
    const run = job(doubtful(6));
    for (const _attempt of [1, 2]) {
      const { status, json } = await run.run(...CLAUDE, "--token-budget", String(3 * COST));
      expect([status, json()]).toMatchObject([1, { done: 3, skipped: 3, stopped: expect.stringContaining("budget") }]);
    }
    expect((await run.run(...CLAUDE, "--token-budget", "9999")).status).toBe(0);
    expect(server.requests).toHaveLength(6);
  });
});

describe("batch with Claude", () => {
  const search = () => reply(toolUse("search", { text: "refunds" }));

  it("fails an item that fell back to the local planner, and keeps that answer in its row", async () => {
    await messagesServer(failure(400, "No."));
    const run = job([{ id: "q", question: "Why are receipts lost?" }], "batch");
    expect((await run.run(...CLAUDE)).json()).toMatchObject({ done: 0, failed: 1 });
    expect(run.rows()).toMatchObject([{ planner: "local", error: expect.stringContaining("400") }]);
  });

  it("cuts the question in hand short when the run's budget ends, and starts no other", async () => {
    const server = await messagesServer(search);
    const run = job(
      ["a", "b"].map((id) => ({ id, question: "Why are receipts lost?" })),
      "batch",
    );
    expect((await run.run(...CLAUDE, "--token-budget", "100")).json()).toMatchObject({ failed: 1, skipped: 1 });
    expect(run.rows()).toMatchObject([
      { id: "a", stop_reason: "budget", error: expect.stringContaining("token budget") },
    ]);
    expect(server.requests).toHaveLength(2);
  });
});
