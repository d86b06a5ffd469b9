import { existsSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { BlockFile, writeBlockFile } from "../../../src/index/storage/block-file.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { openRetriever } from "../../../src/retrieval/library/retriever.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace, idsOf } from "../../support/ontology.js";
import { contentOf, gap, gapPath } from "./harness.js";

const lamps = (text = "The lantern burns oil.") =>
  graphWorkspace(
    [
      { id: "L-1", text },
      { id: "L-2", text: "A wick for L-1." },
    ],
    [],
    {
      "edges.jsonl": '{"src":"L-1","dst":"L-2","type":"HOLDS","metadata":{"since":"dusk"}}\n',
    },
  );

async function visit(workspace) {
  const handle = indexHandleFor({ workspace });
  return handle.use(({ graph, cache }) => ({ content: contentOf(graph), ...cache })).finally(() => handle.close());
}

function blocksOf(bytes) {
  const length = bytes.readUInt32LE(bytes.length - 4);
  return JSON.parse(bytes.subarray(-8 - length, -8).toString()).blocks;
}

const flipped = (bytes, position) => Buffer.from(bytes).fill(bytes.at(position) ^ 1, position, position + 1);

function useCache(folder) {
  vi.stubEnv("GRAPH_RETRIEVER_CACHE", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test.each([
  ["empty", (path) => truncateSync(path)],
  ["cut in half", (path, bytes) => truncateSync(path, bytes.length >> 1)],
  ["missing its start", (path, bytes) => writeFileSync(path, bytes.subarray(16))],
  ["corrupt in its trailer", (path, bytes) => writeFileSync(path, flipped(bytes, bytes.length - 20))],
  ["another program's", (path) => writeFileSync(path, "SQLite format 3\0".repeat(99))],
  ["another substrate's", async (path) => writeFileSync(path, readFileSync((await visit(lamps("Other."))).path))],
  [
    "an older version's",
    (path) => {
      const file = new BlockFile(path);
      file.close();
      writeBlockFile(path, { ...file.header, version: "older" }, { nodes: Buffer.from("[]") });
    },
  ],
])("a cache that is %s is rebuilt", async (_, damage) => {
  const workspace = lamps();
  const cold = await visit(workspace);
  await damage(cold.path, readFileSync(cold.path));
  expect(await visit(workspace)).toEqual(cold);
  expect((await visit(workspace)).parsed_files).toBe(0);
});

test("one wrong bit in any block changes no result, before an update or after", async () => {
  const workspace = lamps();
  const { path, content } = await visit(workspace);
  for (const name of Object.keys(blocksOf(readFileSync(path)))) {
    const bytes = readFileSync(path);
    const damaged = flipped(bytes, blocksOf(bytes)[name].offset);
    writeFileSync(path, damaged);
    expect((await visit(workspace)).content, name).toEqual(content);
    writeFileSync(path, damaged);
    utimesSync(join(workspace, "lineage/shop/nodes.jsonl"), 1, 1);
    expect((await visit(workspace)).content, name).toEqual(content);
  }
});

test("damage that questions meet halfway costs one rebuild, and no answer", async () => {
  const workspace = lamps();
  const { path } = await visit(workspace);
  const [retriever, handle] = [await openRetriever({ workspace }), indexHandleFor({ workspace })];
  await handle.use(() => {});
  const bytes = readFileSync(path);
  writeFileSync(
    path,
    flipped(bytes, Object.entries(blocksOf(bytes)).find(([name]) => name.startsWith("texts."))[1].offset),
  );
  const { answer, stop_reason } = await retriever.retrieve("lantern oil");
  expect([answer[0].excerpt, stop_reason === "error"]).toEqual(["The lantern burns oil.", false]);
  const graphs = await Promise.all([1, 2, 3].map(() => handle.use(({ graph }) => contentOf(graph) && graph)));
  expect(new Set(graphs).size).toBe(1);
  await Promise.all([retriever.close(), handle.close()]);
});

test("several processes start cold at once", async () => {
  const [workspace, cache] = [lamps(), scratchFolder()];
  const ask = () => runCli(["search", "lantern", "--json"], { cwd: workspace, env: { GRAPH_RETRIEVER_CACHE: cache } });
  for (const run of await Promise.all([ask(), ask(), ask(), ask()]))
    expect([run.status, run.stderr, idsOf(run.json().results)]).toEqual([0, "", ["L-1"]]);
  expect(readdirSync(join(cache, "indexes"))).toHaveLength(1);
});

test("with nowhere to write, it works and updates from memory", async () => {
  const workspace = lamps();
  const { content } = await visit(workspace);
  useCache(join(workspace, "lineage/shop/nodes.jsonl/cache"));
  expect(await visit(workspace)).toMatchObject({ content, path: null, write_error: expect.stringContaining("write") });
  const handle = indexHandleFor({ workspace });
  await handle.use(() => writeFiles(join(workspace, "lineage/shop"), { [gapPath(1)]: gap(1, "Oil.") }));
  expect(await handle.use(({ graph, cache }) => [graph.nodes.length, cache.parsed_files])).toEqual([3, 1]);
  await handle.close();
});

test("a build clears old files of ours, and nothing else", async () => {
  useCache(scratchFolder());
  const folder = dirname((await visit(lamps())).path);
  const kept = [...readdirSync(folder), "notes.txt", `${"c".repeat(16)}.index.12.tmp`];
  const old = [`${"a".repeat(16)}.index`, `${"b".repeat(16)}.index.12.tmp`, "notes.txt"];
  for (const name of [...old, kept.at(-1)]) writeFileSync(join(folder, name), "");
  for (const name of old) utimesSync(join(folder, name), 1, 1);
  kept.push(basename((await visit(lamps())).path));
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
});

test.runIf(existsSync("/dev/fd"))("edits, damage and failures leak no descriptor", async () => {
  const workspace = lamps();
  const { path } = await visit(workspace);
  const before = readdirSync("/dev/fd").length;
  const retriever = await openRetriever({ workspace });
  for (let i = 0; i < 4; i++) {
    writeFiles(join(workspace, "lineage/shop"), { [gapPath(i)]: gap(i, "Oil.") });
    await expect(retriever.node("nothing")).rejects.toThrow("No node");
    truncateSync(path, 9);
    await retriever.search("oil");
    truncateSync(path, 9);
    await visit(workspace);
  }
  await retriever.close();
  expect(readdirSync("/dev/fd").length).toBe(before);
});
