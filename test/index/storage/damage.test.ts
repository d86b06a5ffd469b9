import fs, {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { openRetriever } from "../../../src/retrieval/library/retriever.js";
import { spawnCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace, idsOf } from "../../support/ontology.js";
import { coldContent, contentOf, filesIn, gap, gapPath, useCache, visit } from "./harness.js";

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

function blocksOf(bytes) {
  const length = bytes.readUInt32LE(bytes.length - 8);
  return JSON.parse(bytes.subarray(-12 - length, -12).toString());
}

const flipped = (bytes, position) => Buffer.from(bytes).fill(bytes.at(position) ^ 1, position, position + 1);

test.each([
  ["empty", (path) => truncateSync(path)],
  ["gone", (path) => rmSync(path)],
  ["cut in half", (path, bytes) => truncateSync(path, bytes.length >> 1)],
  ["missing its start", (path, bytes) => writeFileSync(path, bytes.subarray(16))],
  ["corrupt in its trailer", (path, bytes) => writeFileSync(path, flipped(bytes, bytes.length - 20))],
  ["another program's", (path) => writeFileSync(path, "SQLite format 3\0".repeat(99))],
])("an index with a file that is %s is rebuilt", async (_, damage) => {
  const workspace = lamps();
  const cold = await visit(workspace);
  for (const kind of [".manifest", ".segment"]) {
    for (const path of filesIn(cold.path, kind)) damage(path, readFileSync(path));
    expect(await visit(workspace)).toEqual(cold);
    expect((await visit(workspace)).parsed_files).toBe(0);
  }
});

test("another substrate's index is not taken for this one's", async () => {
  const workspace = lamps();
  const [cold, other] = [await visit(workspace), await visit(lamps("Other."))];
  rmSync(cold.path, { recursive: true });
  cpSync(other.path, cold.path, { recursive: true });
  expect(await visit(workspace)).toEqual(cold);
});

test("one wrong bit in any block changes no result, before an update or after", async () => {
  const workspace = lamps();
  const { path: folder } = await visit(workspace);
  const sound = filesIn(folder).map((path) => [path, readFileSync(path)]);
  const note = join(workspace, "lineage/shop", gapPath(1));
  for (const isEdited of [false, true]) {
    if (isEdited) writeFiles(dirname(note), { [basename(note)]: gap(1, "Oil for L-2.") });
    const content = await coldContent(workspace);
    for (const [path, bytes] of sound) {
      for (const [name, { offset }] of Object.entries(blocksOf(bytes))) {
        for (const left of filesIn(folder)) rmSync(left);
        for (const [file, whole] of sound) writeFileSync(file, file === path ? flipped(bytes, offset) : whole);
        expect((await visit(workspace)).content, name).toEqual(content);
      }
    }
  }
});

test("damage that questions meet halfway costs one rebuild, and no answer", async () => {
  const workspace = lamps();
  const { path: folder } = await visit(workspace);
  const [retriever, handle] = [await openRetriever({ workspace }), indexHandleFor({ workspace })];
  await handle.use(() => {});
  for (const path of filesIn(folder)) {
    const bytes = readFileSync(path);
    if (blocksOf(bytes).texts) writeFileSync(path, flipped(bytes, blocksOf(bytes).texts.offset));
  }
  const { answer, stop_reason } = await retriever.retrieve("lantern oil");
  expect([answer[0].excerpt, stop_reason === "error"]).toEqual(["The lantern burns oil.", false]);
  const graphs = await Promise.all([1, 2, 3].map(() => handle.use(({ graph }) => contentOf(graph) && graph)));
  expect(new Set(graphs).size).toBe(1);
  await Promise.all([retriever.close(), handle.close()]);
});

/** Windows refuses to replace or remove a file that is open. */
function emulateWindows() {
  const open = new Map();
  const real = { ...fs };
  const refusing = (name, argument) =>
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if ([...open.values()].includes(args[argument])) throw Object.assign(new Error("in use"), { code: "EPERM" });
      return real[name](...args);
    });
  vi.spyOn(fs, "openSync").mockImplementation((path, ...rest) => {
    const descriptor = real.openSync(path, ...rest);
    open.set(descriptor, path);
    return descriptor;
  });
  vi.spyOn(fs, "closeSync").mockImplementation((descriptor) => open.delete(descriptor) && real.closeSync(descriptor));
  refusing("renameSync", 1);
  const removals = refusing("rmSync", 0);
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  return () => removals.mock.results.filter(({ type }) => type === "throw").length;
}

test("where an open file can be neither replaced nor removed, each update is saved, and cleared later", async () => {
  const refusals = emulateWindows();
  const workspace = lamps();
  const held = await openRetriever({ workspace });
  const edit = (round) => writeFiles(join(workspace, "lineage/shop"), { [gapPath(1)]: gap(1, `Oil ${round}.`) });
  for (let round = 0; round < 6; round++) {
    edit(round);
    await held.refresh();
    expect(await visit(workspace)).toMatchObject({ parsed_files: 0, path: expect.any(String) });
  }
  expect(refusals()).toBeGreaterThan(0);
  await held.close();
  edit("last");
  expect(filesIn((await visit(workspace)).path, ".manifest").length).toBeLessThanOrEqual(2);
});

test("several processes start cold at once", async () => {
  const [workspace, cache] = [lamps(), scratchFolder()];
  const ask = () =>
    spawnCli(["search", "lantern", "--json"], { cwd: workspace, env: { GRAPH_RETRIEVER_CACHE: cache } });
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

test("a first build clears unused indexes and an earlier release's, and nothing else", async () => {
  useCache(scratchFolder());
  const folder = dirname((await visit(lamps())).path);
  const kept = [...readdirSync(folder), "notes.txt"];
  for (const name of ["notes.txt", `${"a".repeat(16)}.index`]) writeFileSync(join(folder, name), "");
  mkdirSync(join(folder, "b".repeat(16)));
  for (const name of ["notes.txt", "b".repeat(16)]) utimesSync(join(folder, name), 1, 1);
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
    for (const file of filesIn(path)) truncateSync(file, 9);
    await retriever.search("oil");
    for (const file of filesIn(path)) truncateSync(file, 9);
    await visit(workspace);
  }
  await retriever.close();
  expect(readdirSync("/dev/fd").length).toBe(before);
});
