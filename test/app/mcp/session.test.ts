import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answering, BIRDS, birdWorkspace, QUESTION, suggestionFor } from "../../support/birds.js";
import { CLI } from "../../support/cli.js";
import { jsonl } from "../../support/files.js";
import { connect, inProcess } from "../../support/mcp.js";

const start = (workspace = birdWorkspace()) => inProcess(workspace).begin(QUESTION);

test("an agent begins, searches, reads, walks and finishes, and its only write is a suggestion", async () => {
  const edges = jsonl([{ src: "heron", dst: "egret", type: "RESEMBLES" }]);
  const workspace = birdWorkspace([], { "edges.jsonl": edges, "retriever.yaml": "guidance: Birds are notes." });
  const { briefing, call } = await start(workspace);
  expect(briefing).toMatchObject({
    guidance: "Birds are notes.",
    first_findings: { answer: [{ node_id: "lighthouse" }] },
  });
  expect((await call("search", { text: "heron", why: "a bird is missing" })).loop.iteration).toBe(2);
  await call("node", { id: "heron" });
  await call("traverse", { id: "heron", depth: 1 });
  const answer = answering("egret", { node_id: "heron", quote: "nests alone" });
  const result = await call("finish", { ...answer, suggestions: [suggestionFor("heron")], view: "full" });

  expect(result).toMatchObject({ planner: "claude", stop_reason: "converged", iterations: 2 });
  expect(result.answer).toMatchObject([{ cite: "nodes.jsonl:6" }, { cite: "nodes.jsonl:9", excerpt: "nests alone" }]);
  expect(result.trace[1]).toMatchObject({ why: "a bird is missing", read: ["heron"], walked: [{ type: "RESEMBLES" }] });
  const substrate = join(workspace, "lineage/coast");
  expect(readdirSync(substrate).sort()).toEqual(["edges.jsonl", "nodes.jsonl", "retrieval-feedback", "retriever.yaml"]);
  const [file] = readdirSync(join(substrate, "retrieval-feedback"));
  expect(result.feedback_file).toContain(file);
  expect(readFileSync(join(substrate, "retrieval-feedback", file), "utf8")).toContain("Say what it eats.");
  await expect(call("node", { id: "heron" })).rejects.toThrow("This retrieval is over");
});

test.each([
  ["the call", inProcess, { feedback: false }],
  ["the server", (workspace) => connect(workspace, { args: [CLI, "mcp", "--no-feedback"] }), { feedback: true }],
])("feedback can be turned off by %s", async (_, serve, input) => {
  const workspace = birdWorkspace();
  const { call } = await (await serve(workspace)).begin(QUESTION, input);
  await call("finish", { ...answering("lighthouse"), suggestions: [suggestionFor("lighthouse")] });
  expect(readdirSync(join(workspace, "lineage/coast"))).toEqual(["nodes.jsonl"]);
});

test("an eleventh iteration is refused, however the calls arrive, and the agent can still answer", async () => {
  const { call } = await start();
  const searches = await Promise.allSettled(BIRDS.map((text) => call("search", { text })));
  expect(searches.map(({ value }) => value?.loop.iteration)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, ...Array(3)]);
  expect(searches[9].reason.message).toContain("limit of 10 iterations");
  await expect(call("node", { id: "auk" })).rejects.toThrow("Call finish now");
  const result = await call("finish", answering("auk"));
  expect(result).toMatchObject({ iterations: 10, stop_reason: "iteration-limit", answer: [{ node_id: "auk" }] });
});

test("two retrievals at once keep separate ledgers, and a call outside both is in neither", async () => {
  const server = inProcess(birdWorkspace());
  const [one, other] = await Promise.all([server.begin(QUESTION), server.begin(QUESTION)]);
  await Promise.all([one.call("search", { text: "auk" }), server.call("search", { text: "ibis" })]);
  await expect(other.call("finish", answering("auk"))).rejects.toThrow('returned "auk"');
  await expect(one.call("finish", answering("ibis"))).rejects.toThrow('returned "ibis"');
  expect(await one.call("finish", answering("auk"))).toMatchObject({ iterations: 2, answer: [{ node_id: "auk" }] });
  expect(await other.call("finish", answering())).toMatchObject({ iterations: 1, answer: [] });
  await expect(server.call("node", { id: "auk", retrieval_id: "r-0" })).rejects.toThrow("Call `begin`");
});

test("a node that did not fit in the reply was not shown, and so is no answer", async () => {
  const many = Array.from({ length: 300 }, (_, i) => ({ id: `n${i}`, label: "Tide", title: `${i} tide `.repeat(20) }));
  const { call } = await start(birdWorkspace(many));
  const { more } = await call("search", { labels: ["Tide"], limit: 300 });
  await expect(call("finish", answering(`n${more.offset}`))).rejects.toThrow("rejected");
  expect((await call("finish", answering(`n${more.offset - 1}`))).answer).toHaveLength(1);
});

test("the same rejection twice ends the retrieval with the first findings", async () => {
  const { call } = await start();
  const invented = answering({ node_id: "lighthouse", quote: "on the moon" });
  await expect(call("finish", invented)).rejects.toThrow("does not say");
  const result = await call("finish", invented);
  expect(result).toMatchObject({ stop_reason: "error", answer: [{ excerpt: "The lighthouse is on the cape." }] });
  expect(result.warnings.join()).toContain("local planner's first pass");
});

test("a file that changes in mid-retrieval is reported, and is not cited", async () => {
  const workspace = birdWorkspace();
  const { call } = await start(workspace);
  expect(await call("node", { id: "auk" })).not.toHaveProperty("note");
  appendFileSync(join(workspace, "lineage/coast/nodes.jsonl"), jsonl([{ id: "otter" }]));
  expect((await call("node", { id: "auk" })).note).toContain("Files changed");
  const result = await call("finish", answering("auk"));
  expect(result.answer).toEqual([]);
  expect(result.warnings.join()).toContain("nodes.jsonl");
});
