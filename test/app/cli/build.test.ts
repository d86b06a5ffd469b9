import { join } from "node:path";
import { expect, test } from "vitest";
import { tinyModel } from "../../index/search/semantic/tiny-model.js";
import { runCli, spawnCli } from "../../support/cli.js";
import { jsonl, workspaceWith, writeFiles } from "../../support/files.js";
import { preloading } from "./preload.js";

const notes = (count) => jsonl(Array.from({ length: count }, (_, n) => ({ id: `N-${n}`, text: `refund ${n}` })));
const build = (cwd, flags = [], env = {}) => runCli(["build", "--json", ...flags], { cwd, env });

test("counts each node, stub and edge once", async () => {
  const workspace = workspaceWith({
    "nodes.jsonl": jsonl([
      { id: "shop py app function:pay", kind: "function", descriptor: "pay" },
      { id: "N-1", label: "Note", title: "One", text: "See N-2." },
      { id: "N-2", label: "Note", title: "Two", text: "Nothing." },
      { id: "N-3", label: "Note", title: "Three", text: "Alone." },
    ]),
    "edges.jsonl": jsonl([
      { src: "N-2", dst: "N-2", type: "calls" },
      { src: "N-2", dst: "N-404", type: "calls" },
    ]),
  });
  expect((await build(workspace)).json()).toMatchObject({
    nodes: 4,
    labels: { Note: 3, CodeNode: 1 },
    stubs: 1,
    edges: 3,
    asserted_edges: 2,
    inferred_edges: 1,
    embeddings: { model: null, eligible: 4, embedded: 0, pending: 4 },
    complete: true,
  });
  const { stdout } = await runCli(["build"], { cwd: workspace });
  expect(stdout).toMatch(/up to date[\s\S]*4: 3 Note, 1 CodeNode[\s\S]*2 asserted, 1 inferred/);
});

test("embeds with a model from a folder, and later only what is new", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": notes(3) });
  const model = tinyModel();
  expect((await build(workspace, ["--embedding-model", model])).json().embeddings).toMatchObject({
    model,
    embedded: 3,
  });
  writeFiles(workspace, { "lineage/shop/nodes.jsonl": notes(5) });
  expect((await build(workspace)).json()).toMatchObject({
    embeddings: { embedded: 3, pending: 2 },
    warnings: [expect.stringContaining("build --embeddings")],
  });
  expect((await build(workspace, ["--embeddings"])).stderr).toContain("Embedding 2 texts");
});

/** Sends Ctrl-C some turns of the event loop after the embedding is announced. Each text takes one turn. */
const INTERRUPT_MIDWAY = `
  const write = process.stderr.write.bind(process.stderr);
  const after = (turns) => (turns ? setImmediate(after, turns - 1) : process.kill(process.pid, "SIGINT"));
  process.stderr.write = (text) => {
    if (text.startsWith("Embedding")) after(20);
    return write(text);
  };`;

test("Ctrl-C keeps what is embedded, and the same command finishes", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": notes(200) });
  const flags = ["--embedding-model", tinyModel()];
  const stopped = await spawnCli(["build", "--json", ...flags], { cwd: workspace, env: preloading(INTERRUPT_MIDWAY) });
  const { complete, embeddings, warnings } = stopped.json();
  expect([stopped.status, complete, warnings]).toEqual([1, false, [expect.stringContaining("Stopped")]]);
  expect(embeddings.embedded).toBeGreaterThan(0);
  expect(embeddings.pending).toBeGreaterThan(0);
  const resumed = await build(workspace, flags);
  expect(resumed.stderr).toContain(`Embedding ${embeddings.pending} texts`);
  expect(resumed.json()).toMatchObject({ complete: true, embeddings: { pending: 0 } });
});

test("fails when the index cannot be saved", async () => {
  const workspace = writeFiles(workspaceWith({ "nodes.jsonl": notes(1) }), { blocked: "" });
  const { status, stderr } = await build(workspace, [], { GRAPH_RETRIEVER_CACHE: join(workspace, "blocked") });
  expect([status, stderr]).toEqual([1, expect.stringContaining("GRAPH_RETRIEVER_CACHE")]);
});
