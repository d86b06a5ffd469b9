import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { birdWorkspace, QUESTION } from "../../support/birds.js";
import { CLI, EXAMPLE, runCli } from "../../support/cli.js";
import { jsonl, scratchFolder, writeFiles } from "../../support/files.js";
import { connect, inProcess } from "../../support/mcp.js";

const ids = (hits) => hits.map(({ node_id }) => node_id);

test("lists ten tools with hints, each answers from the example, and the full view is the command's", async () => {
  const { client, call } = await connect(EXAMPLE);
  const { tools } = await client.listTools();
  const names = "retrieve search node traverse impact ownership bundle dedup begin finish".split(" ");
  expect(tools.map(({ name }) => name)).toEqual(names);
  expect(tools.flatMap(({ name, annotations }) => (annotations.readOnlyHint ? [] : name))).toEqual([
    "retrieve",
    "finish",
  ]);
  expect(tools[0].inputSchema.required).toEqual(["question"]);
  for (const name of names) expect(client.getInstructions()).toContain(name);

  const question = "Why is a customer charged twice?";
  const printed = (await runCli(["retrieve", question, "--json", "--no-feedback"])).json();
  expect(await call("retrieve", { question, feedback: false, view: "full" })).toEqual(printed);
  const compact = await call("retrieve", { question, feedback: false });
  expect(compact.answer).toEqual(printed.answer);
  expect(JSON.stringify(compact).length).toBeLessThan(JSON.stringify(printed).length);

  expect(ids((await call("search", { labels: ["Feature"] })).results)).toEqual(["F-001", "F-002", "F-003", "F-004"]);
  expect(ids((await call("search", { text: "refunds", labels: ["Feature"] })).results)[0]).toBe("F-004");
  expect(await call("node", { id: "F-003" })).not.toHaveProperty("source_file");
  expect(await call("node", { id: "F-003", view: "full" })).toHaveProperty("source_file");
  expect(ids((await call("traverse", { id: "F-003", depth: 1 })).results).join()).toContain("StockLedger");
  expect(ids((await call("impact", { subject: "StockLedger" })).results)).toContain("F-003");
  expect(ids((await call("ownership", { subject: "POST /api/orders" })).results).join()).toContain("placeOrder");
  expect((await call("bundle", { task: "expire stock holds sooner", view: "files" })).files).not.toEqual([]);
  const draft = "Clicking Pay twice charges the customer twice";
  expect(ids((await call("dedup", { text: draft })).candidates)).toContain("REFACTOR-001");
});

test("bad input is an error that names the remedy, and the server goes on", async () => {
  const { call } = await connect(birdWorkspace());
  await expect(call("node", { id: "herron" })).rejects.toThrow(/Near names:\s+heron/);
  await expect(call("search", {})).rejects.toThrow("Give `text`, a filter, or both");
  await expect(call("search", { text: "auk", limit: 0 })).rejects.toThrow("limit");
  await expect(call("retrieve", { question: " " })).rejects.toThrow("empty");
  await expect(call("begin", { question: " " })).rejects.toThrow("empty");
  await expect(call("retrieve", { question: QUESTION, repo: "../coast" })).rejects.toThrow("Unknown repo");
  await expect(call("retrieve", { question: QUESTION, planner: "claude" })).rejects.toThrow("planner");
  expect(ids((await call("retrieve", { question: QUESTION })).answer)).toEqual(["lighthouse"]);
});

test("starts with no substrate, and notices new repos and changed files at each request", async () => {
  const workspace = scratchFolder();
  const { call } = await connect(workspace, { args: [CLI, "mcp", "--workspace", workspace] });
  await expect(call("search", { text: "otter" })).rejects.toThrow("graph-retriever extract");
  writeFiles(workspace, { "lineage/river/nodes.jsonl": jsonl([{ id: "vole" }]) });
  expect((await call("search", { text: "otter" })).total).toBe(0);
  appendFileSync(join(workspace, "lineage/river/nodes.jsonl"), jsonl([{ id: "otter" }]));
  expect(ids((await call("search", { text: "otter" })).results)).toEqual(["otter"]);
  writeFiles(workspace, { "lineage/pond/nodes.jsonl": jsonl([{ id: "newt" }]) });
  await expect(call("node", { id: "newt" })).rejects.toThrow("pond, river");
  expect((await call("node", { id: "newt", repo: "pond" })).node_id).toBe("newt");
});

test("long results are paged without loss, and what cannot be paged is cut and says so", async () => {
  const many = Array.from({ length: 500 }, (_, i) => ({
    id: `n${i}`,
    label: "Feature",
    title: `灯台 ${i} `.repeat(15),
  }));
  const text = Array.from({ length: 6000 }, (_, i) => `第${i}行の記録`).join("\n");
  const wide = { id: "wide", metadata: Object.fromEntries(many.map(({ id, title }) => [id, title])) };
  const { call, begin } = inProcess(birdWorkspace([...many, { id: "long", text }, wide]));
  const pages = async (ask, name, input, take) => {
    const taken = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = await ask(name, { ...input, offset });
      taken.push(take(page));
      offset = page.more?.offset;
    }
    expect(taken.length).toBeGreaterThan(1);
    return taken.flat();
  };
  const all = many.map(({ id }) => id);
  const listing = { labels: ["Feature"], limit: 1e9, view: "full" };
  expect(await pages(call, "search", listing, ({ results }) => ids(results))).toEqual(all);
  const read = await pages(call, "node", { id: "long", view: "full" }, ({ sections }) => sections[0].text);
  expect(read.join("")).toBe(text);
  const question = "List every feature";
  expect((await pages(call, "retrieve", { question }, ({ answer }) => ids(answer))).sort()).toEqual(all.toSorted());
  const session = await begin(question);
  expect(session.briefing.first_findings.answers_not_shown).toBeGreaterThan(0);
  const keep = { answer: [], keep_findings: true, summary: "All of them.", confidence: "HIGH" };
  expect((await pages(session.call, "finish", keep, ({ answer }) => ids(answer))).sort()).toEqual(all.toSorted());
  expect((await call("node", { id: "wide" })).cut).toContain("were cut");
});

test("writes only protocol messages to stdout, and exits when stdin closes, even in mid-retrieval", async () => {
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: birdWorkspace() });
  onTestFinished(() => server.kill());
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  server.stdin.write("not JSON\n");
  send({ id: 2, method: "tools/call", params: { name: "begin", arguments: { question: QUESTION } } });
  const exited = once(server, "exit");
  const replies = [];
  for await (const line of createInterface(server.stdout)) {
    if (replies.push(JSON.parse(line)) === 2) server.stdin.end();
  }
  expect(replies.map(({ id }) => id)).toEqual([1, 2]);
  expect(replies[1].result.content[0].text).toContain("retrieval_id");
  expect(await exited).toEqual([0, null]);
});
