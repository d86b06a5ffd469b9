// Indexing a checkout: with no set-up, and beside an extracted substrate.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { lazy } from "../../../src/base/collections.js";
import { SourceUpdate } from "../../../src/index/storage/update/source.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { extract } from "../../../src/sources/code/extract.js";
import { commit, git, open, repository, titles, ZOO } from "../../support/checkouts.js";
import { CLI, runCli, spawnCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { emptyRepository } from "../../support/history.js";
import { coldContent, filesIn, useCache, visit } from "./harness.js";

const LAMP = {
  "lamp.py": "from oil import pour\n\ndef light():\n    pour()\n",
  "oil.py": 'def pour():\n    """Fills the lantern."""\n',
};

function checkout(files = LAMP) {
  const root = join(scratchFolder(), "shop");
  repository(root, files);
  return root;
}

async function extracted(files, options) {
  const root = checkout(files);
  await extract({ dir: root, workspace: root, ...options });
  return root;
}

const pathsIn = async (root, options) => (await visit(root, options)).content.catalogue[3];
const callersOf = async (retriever, name, options) => titles((await retriever.impact(name, options)).results);

describe("with no set-up", () => {
  test("a command answers from a subfolder, cites the source, and writes nothing in the checkout", async () => {
    const root = checkout({ ...LAMP, "docs/a.txt": "" });
    const result = (await runCli(["retrieve", "Where is light?", "--json"], { cwd: join(root, "docs") })).json();
    expect(result).toMatchObject({ repo: "shop", feedback_file: null, freshness: { decision: "use" } });
    expect(result.answer[0]).toMatchObject({ title: "light", source_line: 3 });
    expect(resolve(root, "lineage/shop", result.answer[0].source_file)).toBe(join(root, "lamp.py"));
    expect(git(root, "status", "--porcelain", "--ignored")).toBe("");
  });

  test("outside a repository there is nothing to answer from, nor under --frozen", async () => {
    await expect(open(scratchFolder())).rejects.toThrow("No lineage/ folder");
    await expect(open(checkout(), { frozen: true })).rejects.toThrow("no stored files");
  });

  test("a package called lineage is source", async () => {
    expect(await pathsIn(checkout({ "lineage/core/graph.py": "" }))).toEqual(["lineage/core/graph.py"]);
  });

  test("each call takes in edits and a switch of branch", async () => {
    const root = checkout();
    const retriever = await open(root);
    git(root, "switch", "-qc", "other");
    writeFiles(root, { "wick.py": "from oil import pour\ndef soak():\n    pour()\n" });
    expect(await callersOf(retriever, "pour")).toEqual(expect.arrayContaining(["light", "soak"]));
    commit(root);
    git(root, "switch", "-q", "main");
    expect(await callersOf(retriever, "pour")).not.toContain("soak");
  });

  test("the graph is that of the extracted rows, but for its citations", async () => {
    const uncited = ({ content: { nodes, uses, totals } }) =>
      JSON.stringify({ nodes, uses, totals }, function (key, value) {
        return "file" in this && (key === "file" || key === "line") ? undefined : value;
      });
    expect(JSON.parse(uncited(await visit(checkout(ZOO))))).toEqual(
      JSON.parse(uncited(await visit(await extracted(ZOO)))),
    );
  });

  test("extract and the index parse a file once between them", async () => {
    const root = checkout();
    expect((await visit(root)).parsed_files).toBe(2);
    expect((await extract({ dir: root, workspace: root })).parsed).toBe(0);
  });

  test("it says what is skipped, and what is only searched as text", async () => {
    const { content } = await visit(checkout({ ...LAMP, "a.png": "\0", "b.zig": "fn b() {}" }));
    expect(content).toMatchObject({ skipped: { binary: 1 }, unparsed: { zig: 1 } });
  });

  test("a hit in a long text file has its line", async () => {
    const retriever = await open(checkout({ "notes.log": `${"Nothing of note.\n".repeat(900)}The snuffer broke.\n` }));
    expect((await retriever.search("snuffer")).results).toMatchObject([{ excerpt_cite: "notes.log:901" }]);
  });
});

describe("an edit", () => {
  const files = {
    ...ZOO,
    ...LAMP,
    "kiln/kiln.go": "package kiln\n\ntype Kiln struct{}\n",
    "kiln/fire.go": "package kiln\n\nfunc (k Kiln) Fire() {}\n",
    "wick.py": "class Wick:\n    def trim_wick(self): ...\n\ndef tend(wick):\n    wick.trim_wick()\n",
    "tests/helpers.py": "from oil import pour\n\ndef fill_lamp():\n    pour()\n",
    "tests/test_lamp.py": "from tests.helpers import fill_lamp\n\ndef test_lamp():\n    pass\n",
    "tests/test_oil.py": "from tests.helpers import fill_lamp\n\ndef test_filling():\n    fill_lamp()\n",
    "net/Brass.cs": "class Brass { void Shine(Brass other) { other.Rub(); } }",
    "shade.py": "from glass import Glass\n\nclass Shade(Glass): ...\n",
    "maid.py": 'import os\nfrom shade import Shade\n\ndef clean():\n    Shade().wipe(os.getenv("TINT"))\n',
  };
  // With no commit, there is no history to read for each cold build.
  const shared = lazy(() => writeFiles(emptyRepository(), files));
  const adding = (more) => (text) => text + more;

  const gone = () => undefined;
  const ALL = undefined;

  // The last column has the other files that are linked again.
  test.each([
    ["that moves lines", "lamp.py", (text) => `\n\n${text}`, []],
    ["to a body", "lamp.py", (text) => text.replace("pour()", "light()"), []],
    [
      "that moves a method of another file's type",
      "kiln/fire.go",
      (text) => text.replace("func", "\n\nfunc"),
      ["kiln/kiln.go"],
    ],
    [
      "that moves a contract's handler",
      "src/main/java/zoo/MealController.java",
      (text) => `\n${text}`,
      expect.any(Array),
    ],
    ["to a document's links", "docs/guide.md", adding("And [oil](../oil.py).\n"), []],
    ["that makes a test call a helper", "tests/test_lamp.py", (text) => text.replace("pass", "fill_lamp()"), []],
    ["to what a helper calls", "tests/helpers.py", (text) => text.replace("pour()", "pass"), ["tests/test_oil.py"]],
    ["that adds a function which nothing names", "oil.py", (text) => `def spare_can(): ...\n${text}`, []],
    ["that adds an import", "lamp.py", (text) => `from wick import Wick\n${text}`, []],
    [
      "that adds a method which is guessed at",
      "oil.py",
      adding("class Can:\n    def trim_wick(self): ...\n"),
      ["wick.py"],
    ],
    [
      "that renames a function",
      "oil.py",
      (text) => text.replace("pour", "drip"),
      ["lamp.py", "tests/helpers.py", "tests/test_oil.py"],
    ],
    ["that adds a file which nothing names", "flint.py", () => "from oil import pour\ndef strike():\n    pour()\n", []],
    [
      "that adds a missing module, whose class is inherited twice",
      "glass.py",
      () => "class Glass:\n    def wipe(self): ...\n",
      ["maid.py", "shade.py"],
    ],
    ["that adds the first reader of a key", "a.py", () => 'import os\nos.getenv("TINT")\n', ["maid.py"]],
    [
      "that adds an extension method, whose class nothing names",
      "net/Polish.cs",
      () => "static class Polish { public static void Rub(this Brass brass) {} }",
      ["net/Brass.cs"],
    ],
    ["that adds a file which is only text", "notes.zig", () => "fn b() {}", []],
    ["that removes a module", "shade.py", gone, ["maid.py"]],
    ["that removes a helper", "tests/helpers.py", gone, ["tests/test_lamp.py", "tests/test_oil.py"]],
    ["that makes a folder a package", "tests/__init__.py", () => "", ALL],
    [
      "that ends another file's guess",
      "lamp.py",
      (text) => `import os\n${text}`.replace("pour()", "os.trim_wick()"),
      ALL,
    ],
  ])("%s gives what a cold build does", async (_, path, edit, others) => {
    const root = shared();
    const put = (text) => (text === undefined ? rmSync(join(root, path)) : void writeFiles(root, { [path]: text }));
    await visit(root);
    put(edit(files[path]));
    onTestFinished(() => put(files[path]));
    const links = vi.spyOn(SourceUpdate.prototype, "linked");
    const { content } = await visit(root);
    const linked = links.mock.settledResults.at(-1).value.files.map(({ code }) => code.path);
    expect(links.mock.lastCall.length > 1 ? linked.filter((other) => other !== path).sort() : ALL).toEqual(others);
    links.mockRestore();
    expect(content).toEqual(await coldContent(root));
  });
});

describe("beside extracted rows", () => {
  const moved = { "lamp.py": "from oil import pour\n\n\n\ndef kindle():\n    pour()\n" };

  test("the answer follows the source and its notes, while frozen and a revision keep to the rows", async () => {
    const root = await extracted();
    const revision = git(root, "rev-parse", "HEAD");
    const note = "---\nnode_id: shop python oil.py function:pour\n---\n## understanding\nNever overfill.\n";
    writeFiles(root, { ...moved, "lineage/shop/understanding/pour.md": note });
    const retriever = await open(root);
    const impact = await retriever.impact("pour");
    expect(impact.results[0]).toMatchObject({ title: "kindle", cite: "../../lamp.py:5" });
    expect(impact.freshness).toMatchObject({ decision: "refresh", stale_files: ["lamp.py"] });
    expect(titles((await retriever.search("overfill")).results)).toEqual(["pour"]);
    expect(await callersOf(retriever, "pour", { revision })).toContain("light");
    expect(await callersOf(await open(root, { frozen: true }), "pour")).toContain("light");
    git(root, "checkout", "-q", "lamp.py");
    expect((await retriever.impact("pour")).results[0]).toMatchObject({ title: "light", source_file: "nodes.jsonl" });
  });

  test.each([
    ["cut at the end of a row", (text) => text.slice(0, text.indexOf("\n") + 1)],
    ["damaged", (text) => text.replace(/.*CALLS.*/, "{")],
    ["gone", () => undefined],
  ])("with edges that are %s, nothing is HIGH or complete, and doctor fails", async (_, damage) => {
    const root = await extracted();
    const path = "lineage/shop/edges.jsonl";
    const text = damage(readFileSync(join(root, path), "utf8"));
    if (text) writeFiles(root, { [path]: text });
    else rmSync(join(root, path));
    const retriever = await open(root);
    const { confidence, warnings } = await retriever.retrieve("What calls pour?");
    expect([confidence === "HIGH", warnings.join()]).toEqual([false, expect.stringContaining("edges.jsonl")]);
    expect((await retriever.impact("pour")).traversal_complete).toBe(false);
    expect((await runCli(["doctor"], { cwd: root })).status).toBe(1);
  });

  test("a large file of rows is read in pieces, with every row at its own line", async () => {
    const root = await extracted();
    const path = join(root, "lineage/shop/edges.jsonl");
    const rows = readFileSync(path, "utf8").split("\n");
    const padded = rows.map((row) => row && row + " ".repeat(1_000_000));
    writeFiles(root, { "lineage/shop/edges.jsonl": [...Array(9).fill(padded[0]), ...padded].join("\n") });
    const { content } = await visit(root);
    const lines = content.nodes.flatMap(({ edges }) =>
      edges.flatMap(({ file, line }) => (file === "edges.jsonl" ? line : [])),
    );
    expect([content.losses, Math.max(...lines)]).toEqual([[], rows.length + 8]);
  });
});

describe("which files count", () => {
  const files = { "a.py": "", "docs/b.md": "", "src/docs/c.py": "", "src/d.gen.py": "" };

  test.each([
    [["docs"], ["a.py", "src/d.gen.py"]],
    [["/docs/"], ["a.py", "src/d.gen.py", "src/docs/c.py"]],
    [["src/**", "*.md"], ["a.py"]],
    [["*.gen.{py,go}"], ["a.py", "docs/b.md", "src/docs/c.py"]],
  ])("exclude %j", async (exclude, left) => {
    expect(await pathsIn(checkout(files), { exclude })).toEqual(left);
  });

  test("what retriever.yaml or extract excluded stays out, and is no change", async () => {
    const root = await extracted(
      { ...files, "lineage/shop/retriever.yaml": "exclude: [docs]\n" },
      { exclude: ["a.py"] },
    );
    expect([await pathsIn(root), (await visit(root)).content.behind]).toEqual([["src/d.gen.py"], []]);
    expect(await pathsIn(writeFiles(root, { "e.py": "" }))).toEqual(["e.py", "src/d.gen.py"]);
  });

  test("a retriever.yaml by itself excludes, with nothing extracted", async () => {
    const root = checkout({ ...files, "lineage/shop/retriever.yaml": "exclude: [docs, src]\n" });
    expect(await pathsIn(root)).toEqual(["a.py"]);
  });

  test("a glob that cannot be used is refused", async () => {
    await expect(open(checkout(), { exclude: ["../a"] })).rejects.toThrow('Cannot exclude "../a"');
  });

  test("git decides: negations, forced files and submodules count, and other checkouts do not", async () => {
    const root = checkout({ ".gitignore": "build/\n*.tmp\n", "tools/.gitignore": "!build/\n", "tools/build/a.py": "" });
    writeFiles(root, { "build/b.py": "", "forced.tmp": "", "new.py": "" });
    git(root, "add", "-f", "forced.tmp");
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", checkout({ "s.py": "" }), "libs/sub");
    git(root, "worktree", "add", "-q", "trees/try", "-b", "try");
    const counted = (await pathsIn(root)).filter((path) => !path.includes(".git"));
    expect(counted).toEqual(["forced.tmp", "libs/sub/s.py", "new.py", "tools/build/a.py"]);
    appendFileSync(join(root, ".git/info/exclude"), "local.py\n");
    expect(await pathsIn(writeFiles(join(root, "trees/try"), { "local.py": "" }))).not.toContain("local.py");
  });

  test("stored rows cannot be excluded from, and the result says so", async () => {
    const retriever = await open(await extracted(), { exclude: ["oil.py"], frozen: true });
    expect((await retriever.list({ kinds: ["file"] })).warnings).toEqual([
      expect.stringMatching(/Nothing is excluded/),
    ]);
  });

  test("a worktree inside an extracted checkout answers for itself, and a submodule for its parent", async () => {
    const root = await extracted();
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", checkout({ "s.py": "" }), "sub");
    git(root, "worktree", "add", "-q", "trees/try", "-b", "try");
    const tree = writeFiles(join(root, "trees/try"), { "wick.py": "" });
    const filesFrom = async (cwd, ...flags) =>
      titles(
        (await runCli(["list", "--where", "path=*.py", "--kind", "file", "--json", ...flags], { cwd })).json().results,
      );
    expect(await filesFrom(tree)).toEqual(["lamp.py", "oil.py", "wick.py"]);
    expect(await filesFrom(tree, "--repo", "shop")).toEqual(["lamp.py", "oil.py", "s.py"]);
    expect(await filesFrom(join(root, "sub"))).toEqual(["lamp.py", "oil.py", "s.py"]);
  });

  test("a tracked folder that has become a link leads nowhere", async () => {
    const root = checkout({ ".gitignore": "/out\n", "a.py": "" });
    git(writeFiles(root, { "out/far.py": "" }), "add", "-f", "out/far.py");
    await visit(root);
    rmSync(join(root, "out"), { recursive: true });
    symlinkSync(writeFiles(scratchFolder(), { "far.py": "def hidden(): ..." }), join(root, "out"), "junction");
    expect(await pathsIn(root)).toEqual([".gitignore", "a.py"]);
  });
});

/** Small modules that call, extend and mention each other. */
function moduleText({ other, taken, above, names, calls, doc, base }) {
  const body = calls.map((call) => `    ${call}\n`).join("") || "    pass\n";
  return [
    "\n".repeat(above),
    `import os\nfrom m${other} import ${taken}\n`,
    `class Lamp${base}(Lamp${other % 3}):\n    def trim_wick(self):\n${body.replace(/^ /gm, "     ")}`,
    ...names.map((name) => `def ${name}(lamp):\n    """${doc}"""\n${body}`),
  ].join("\n");
}

const numbers = fc.integer({ min: 0, max: 3 });
const CALLS = ["pour_oil(1)", "light(1)", "lamp.trim_wick()", "Lamp1().trim_wick()", "os.trim_wick()", "helper(1)"];
const shape = {
  other: numbers,
  taken: fc.constantFrom("*", "Lamp0, Lamp1", "Lamp1, Lamp2, light", "pour_oil, helper"),
  base: fc.integer({ min: 0, max: 2 }),
  names: fc.subarray(["pour_oil", "light", "helper", "test_light"]),
  above: numbers,
  calls: fc.subarray([...CALLS, 'os.getenv("OIL")'], { maxLength: 2 }),
  doc: fc.constantFrom("A lantern.", "See pour_oil.", "Lamp1.trim_wick needs oil."),
};
const NOTES = {
  "lineage/shop/understanding/a.md": "---\nnode_id: shop python m0.py class:Lamp1\n---\n## understanding\nA wick.\n",
  "lineage/shop/test-map/detail/TEST-GAP-1.yaml":
    'gap_id: TEST-GAP-1\nbehaviour: Oil\nnode_ids: ["function:pour_oil"]\n',
};
const nameOf = (n) => (n === 3 ? "test_m3.py" : `m${n}.py`);

test.each([
  ["no set-up", checkout],
  ["an extracted substrate and notes", (files) => extracted({ ...files, ...NOTES })],
])("with %s, after any edits, renames, deletions and stops, an update equals a cold build", async (_, setUp) => {
  const kinds = fc.constantFrom("write", "body", "body", "body", "names", "rename", "delete", "stop");
  const edits = fc.array(fc.tuple(kinds, numbers, numbers, fc.record(shape)), { minLength: 8, maxLength: 8 });
  const start = fc.array(fc.record(shape), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(start, edits, async (first, steps) => {
    const modules = [...first];
    const root = await setUp(Object.fromEntries(modules.map((module, n) => [nameOf(n), moduleText(module)])));
    await visit(root);
    for (const [kind, n, m, next] of steps) {
      const path = join(root, nameOf(n));
      const { above, calls, doc, names } = next;
      modules[n] = { ...modules[n], ...({ body: { above, calls, doc }, names: { names } }[kind] ?? next) };
      if (kind === "rename" && existsSync(path)) renameSync(path, join(root, nameOf(m)));
      else if (kind === "delete") rmSync(path, { force: true });
      else writeFiles(root, { [nameOf(n)]: moduleText(modules[n]) });
      if (kind === "stop") {
        const handle = indexHandleFor({ workspace: root, stopIndexing: stoppedAfter(m * 6 + n) });
        await handle.use(() => {}).catch((error) => expect(error.message).toBe("stopped"));
        await handle.close();
      }
      expect((await visit(root)).content).toEqual(await coldContent(root));
    }
  });
  await fc.assert(property, { seed: 14, numRuns: Number(process.env.TEST_RUNS ?? 2) });
});

/** A signal that turns out to be aborted once it has been looked at so many times. */
function stoppedAfter(looks) {
  let left = looks;
  return {
    get aborted() {
      return left-- <= 0;
    },
    throwIfAborted() {
      if (left-- <= 0) throw new Error("stopped");
    },
  };
}

test("a stop while linking writes no node, and keeps what was parsed", async () => {
  const [root, stopping] = [checkout(), new AbortController()];
  const { allFacts } = SourceUpdate.prototype;
  const linking = vi.spyOn(SourceUpdate.prototype, "allFacts").mockImplementation(function () {
    stopping.abort(new Error("stopped"));
    return allFacts.call(this);
  });
  const linked = vi.spyOn(SourceUpdate.prototype, "linked");
  onTestFinished(() => linked.mockRestore());
  const handle = indexHandleFor({ workspace: root, stopIndexing: stopping.signal });
  await expect(handle.use(() => {})).rejects.toThrow("stopped");
  await handle.close();
  linking.mockRestore();
  expect(linked.mock.settledResults).toMatchObject([{ type: "rejected" }]);
  const next = await visit(root);
  expect([next.parsed_files, next.content]).toEqual([0, await coldContent(root)]);
});

const repeat = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("");

test("long chains, thousands of namesakes and equal headings are indexed whole", async () => {
  const subclass = (n) => `class C${n + 1}(C${n}):\n    def m${n}(self): self.base()\n`;
  const handle = indexHandleFor({
    workspace: checkout({
      "chain.py": `class C0:\n    def base(self): ...\n${repeat(300, subclass)}`,
      "same.py": "def again(): again()\n".repeat(300),
      "same.md": "# Same\n[top](same.md#same)\n".repeat(300),
    }),
  });
  await handle.use(({ graph }) => {
    const edgesTo = (name, type) => graph.edges(graph.named(name)[0].node).filter((edge) => edge.type === type).length;
    expect([graph.kinds().get("function"), edgesTo("c0base", "CALLS")]).toEqual([300, 127]);
    expect(
      graph.edges(graph.byId("shop markdown same.md section:same")).filter(({ type }) => type === "DOC_REFERENCES"),
    ).toHaveLength(299);
  });
  await handle.close();
});

test("alike interfaces and chains of test helpers give edges in step with their number", async () => {
  const helper = (n) => `def h${n}():\n    h${n + 1}()\n${n === 400 ? "    near()\n" : ""}`;
  const handle = indexHandleFor({
    workspace: checkout({
      "a.go": `package p\n${repeat(40, (n) => `type I${n} interface{ M() }\n`)}type S struct{}\nfunc (s S) M() {}\n`,
      "oil.py": "def near(): ...\ndef far(): ...\n",
      "test_oil.py": `from oil import near, far\ndef test_all(): h0()\ndef h600(): far()\n${repeat(600, helper)}`,
    }),
  });
  await handle.use(({ graph }) => {
    const count = (name, type) => graph.edges(graph.named(name)[0].node).filter((edge) => edge.type === type).length;
    expect([count("s", "IMPLEMENTS"), count("near", "COVERS"), count("far", "COVERS")]).toEqual([32, 1, 0]);
  });
  await handle.close();
});

test("an open retriever outlives an extraction and the loss of the cache", async () => {
  const [root, cache] = [checkout(), useCache(scratchFolder())];
  const retriever = await open(root);
  await callersOf(retriever, "pour");
  await extract({ dir: root, workspace: root });
  rmSync(join(cache, "indexes"), { recursive: true });
  writeFiles(root, { "wick.py": "from oil import pour\ndef soak():\n    pour()\n" });
  expect(await callersOf(retriever, "pour")).toContain("soak");
});

test.each([
  ["is gone", (path) => rmSync(path)],
  ["is empty", (path) => writeFileSync(path, "")],
])("extracted rows whose manifest %s give no all-clear", async (_, damage) => {
  const root = await extracted();
  for (const name of ["manifest.yaml", "edges.jsonl"]) damage(join(root, "lineage/shop", name));
  const retriever = await open(root);
  const { confidence, warnings } = await retriever.retrieve("Who calls pour?", { feedback: false });
  expect(confidence).not.toBe("HIGH");
  expect(warnings).toEqual([expect.stringContaining("manifest.yaml is missing or empty")]);
  expect((await retriever.coverage("`pour`")).decision).not.toBe("act");
});

describe("in several processes", () => {
  const many = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`m${n}.py`, `def step${n}():\n    return "oil"\n`]));

  test.each([1, 2, 4, 5])("a kill at write %i of an update leaves an index that equals a cold build", async (nth) => {
    const [root, env] = [checkout(), { GRAPH_RETRIEVER_CACHE: useCache(scratchFolder()) }];
    await visit(root);
    writeFiles(root, { "lamp.py": "from oil import pour\ndef kindle():\n    pour()\n" });
    const preload = `const fs = require("node:fs"), { renameSync } = fs;
      let count = 0;
      fs.renameSync = (from, to) => (++count === ${nth} ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));
      require("node:module").syncBuiltinESMExports();`;
    const script = join(writeFiles(scratchFolder(), { "kill.cjs": preload }), "kill.cjs");
    const ask = (more) => spawnCli(["list", "--kind", "function", "--json"], { cwd: root, env: { ...env, ...more } });
    expect((await ask({ NODE_OPTIONS: `--require ${JSON.stringify(script)}` })).status).toBe(null);
    expect(titles((await ask()).json().results)).toEqual(["kindle", "pour"]);
    const { path, content } = await visit(root);
    expect(content).toEqual(await coldContent(root));
    expect(filesIn(path, ".draft")).toEqual([]);
  });

  test("two update and ask at once, on worker threads", async () => {
    const root = checkout(many(320));
    const ask = () => spawnCli(["list", "--kind", "function", "--json"], { cwd: root });
    for (const total of [320, 321]) {
      for (const run of await Promise.all([ask(), ask()])) expect([run.stderr, run.json().total]).toEqual(["", total]);
      writeFiles(root, { "new.py": "def more(): ...\n" });
    }
  });

  test("Ctrl-C keeps the files that were parsed", async () => {
    const root = checkout(many(320));
    // Ctrl-C is pressed as soon as the command listens for it.
    const preload = `process.on("newListener", (name) => name === "SIGINT" && setImmediate(() => process.emit(name)));`;
    const script = join(writeFiles(scratchFolder(), { "stop.cjs": preload }), "stop.cjs");
    const child = spawn(process.execPath, ["--require", script, CLI, "build"], { cwd: root });
    const [[said], [status]] = await Promise.all([once(child.stderr, "data"), once(child, "exit")]);
    expect([status, String(said)]).toEqual([1, expect.stringContaining("What was done is kept")]);
    expect((await runCli(["build", "--json"], { cwd: root })).json().cache.parsed_files).toBeLessThan(320);
  });
});
