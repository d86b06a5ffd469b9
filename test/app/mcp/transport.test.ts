import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { withoutOversizedFrames } from "../../../src/app/mcp/frames.js";
import { findProject } from "../../../src/app/mcp/project.js";
import { birdWorkspace, QUESTION } from "../../support/birds.js";
import { CLI, EXAMPLE } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import { connect, inProcess, newClient } from "../../support/mcp.js";
import { messagesServer, SILENCE } from "../../support/messages-server.js";

const TEXT = [CLI, "mcp", "--view", "text"];

test("the text view's ten tools take under 10 KB, and an oversized frame does not end the server", async () => {
  const { client, call } = await connect(birdWorkspace(), { args: TEXT });
  const listed = await client.listTools();
  expect(listed.tools).toHaveLength(10);
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThan(10_000);
  await expect(call("node", { id: "x".repeat(11 * 2 ** 20) })).rejects.toThrow("the limit is 10485760");
  expect(await call("node", { id: "auk" })).toContain("A auk nests alone.");
});

test("an oversized frame's error has the request's id, and never one from its parameters", async () => {
  const params = JSON.stringify({ id: 7, text: "x".repeat(2000), more: { id: 8 } });
  const lines = [
    `{"jsonrpc":"2.0","id":"a","params":${params}}`,
    `{"params":${params},"id":2}`,
    `{"params":${params}}`,
    "{}",
  ];
  const errors = [];
  const chunks = `${lines.join("\n")}\n`.match(/.{1,97}/gs).map((chunk) => Buffer.from(chunk));
  const passed = await text(Readable.from(chunks).pipe(withoutOversizedFrames((error) => errors.push(error), 1000)));
  expect([passed, errors.map(({ id }) => id)]).toEqual(["{}\n", ["a", 2, undefined]]);
});

test.each([
  ["the first protocol", {}],
  ["the later protocol", { versionNegotiation: { mode: "auto" } }],
])("the project is found by the client's roots, in %s", async (_, options) => {
  const client = newClient({ ...options, capabilities: { roots: { listChanged: true } } });
  let root = birdWorkspace();
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  const { call } = await connect(scratchFolder(), { client });
  expect((await call("node", { id: "auk" })).title).toBe("The auk");
  root = birdWorkspace([{ id: "F-001", label: "Feature" }]);
  if (!options.versionNegotiation) await client.sendRootsListChanged();
  expect((await call("node", { id: "F-001" })).label).toBe("Feature");
});

test("a named project wins over the working folder, unless only that has an ontology, or lies within it", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const [project, other, bare] = [birdWorkspace(), birdWorkspace(), scratchFolder()];
  const inner = join(project, "inner");
  mkdirSync(join(inner, "lineage"), { recursive: true });
  expect(findProject([], other)).toBeUndefined();
  expect([findProject([project], other), findProject([project], inner)]).toEqual([project, inner]);
  expect([findProject([bare], other), findProject([bare], EXAMPLE)]).toEqual([other, bare]);
  vi.stubEnv("CLAUDE_PROJECT_DIR", project);
  expect([findProject([], bare), findProject([other], bare)]).toEqual([project, other]);
});

test("a long call sends progress, and stops when it is cancelled", async () => {
  const { requests, unanswered } = await messagesServer(SILENCE);
  const { call } = await connect(birdWorkspace(), {
    args: [...TEXT, "--planner", "claude", "--deadline-ms", "600000"],
  });
  const controller = new AbortController();
  const onprogress = vi.fn();
  const cancelled = call("retrieve", { question: QUESTION }, { signal: controller.signal, onprogress }).catch(
    () => "gone",
  );
  await expect.poll(() => onprogress.mock.calls.length && requests.length, { timeout: 40_000 }).toBe(1);
  controller.abort();
  expect(await cancelled).toBe("gone");
  await expect.poll(() => unanswered.length, { timeout: 15_000 }).toBe(1);
});

test("at a call's deadline, a loop gives its best answer so far", async () => {
  await messagesServer(SILENCE);
  const { call } = inProcess(birdWorkspace(), "text", { planner: "claude", deadlineMs: 0 });
  expect(await call("retrieve", { question: QUESTION })).toMatch(/Warning: .*(timed out|ms ran out|nearly out)/);
});

test("a call that no loop can cut short is answered at the deadline all the same", async () => {
  const workspace = birdWorkspace([{ id: "slow", text: `${"a".repeat(80)}!` }]);
  const { call } = await connect(workspace, { args: [...TEXT, "--deadline-ms", "300"] });
  await expect(call("search", { text: "^(a+)+$", regex: true })).rejects.toThrow("No answer in");
});
