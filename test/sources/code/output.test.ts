import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { digest } from "../../../src/base/digest.js";
import { InputError } from "../../../src/base/errors.js";
import { extract } from "../../../src/sources/code/extract.js";
import { open } from "../../support/checkouts.js";
import { spawnCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { allOutputOf, extracted, extractIn, outputOf } from "./support.js";

const source = { "a.py": "from b import g\ndef f():\n    g()\n", "b.py": "def g(): ...\n", "c.py": "def h(): ...\n" };

describe("the output", () => {
  it("is sorted, and the same bytes in any folder, from the cache, and whatever is ignored", async () => {
    const files = { ...source, ".gitignore": "*.log\n" };
    const first = await extracted(files);
    const bytes = allOutputOf(first.root);
    expect(first.nodes.map(({ id }) => id)).toEqual(first.nodes.map(({ id }) => id).sort());
    expect(allOutputOf((await extracted({ ...files, "run.log": "x" })).root)).toBe(bytes);
    expect((await extractIn(first.root)).result.parsed).toBe(0);
    expect(allOutputOf(first.root)).toBe(bytes);
    expect(bytes).not.toContain(first.root);
  });

  it("is the same from a checkout with other line ends, and over files that were saved as UTF-16", async () => {
    const files = { ...source, ".gitignore": "*.log\n" };
    const bytes = allOutputOf((await extracted(files)).root);
    const crlf = Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]);
    const { root } = await extracted(Object.fromEntries(crlf));
    expect(allOutputOf(root)).toBe(bytes);
    for (const path of [".gitignore", "lineage/shop/manifest.yaml", "lineage/shop/nodes.jsonl"])
      writeFiles(root, { [path]: Buffer.from(`\uFEFF${readFileSync(join(root, path), "utf8")}`, "utf16le") });
    expect((await extractIn(writeFiles(root, { "run.log": "x" }))).result.skipped).toEqual({ ignored: 1 });
  });

  it("records the commit and each digest, and a source root only inside the workspace", async () => {
    const workspace = scratchFolder();
    const dir = writeFiles(join(workspace, "code"), { "b.py": source["b.py"], "logo.png": "" });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.test", ...args], { cwd: dir });
    git("init", "-q");
    git("commit", "-qm", "start", "--allow-empty", "--no-gpg-sign");
    await extract({ dir, workspace, repo: "shop" });
    expect(load(outputOf(workspace, "manifest.yaml"))).toEqual({
      format_version: 1,
      generator: "graph-retriever",
      repo: "shop",
      last_scan_commit: String(git("rev-parse", "HEAD")).trim(),
      source_root: "code",
      nodes: 2,
      edges: 1,
      skipped: { binary: 1 },
      files: { "b.py": digest(source["b.py"]) },
    });
    const elsewhere = scratchFolder();
    await extract({ dir, workspace: elsewhere, repo: "shop" });
    expect(outputOf(elsewhere, "manifest.yaml")).not.toContain("source_root");
  });

  it("parses only what changed, drops what was deleted, and leaves what people added", async () => {
    const { root } = await extracted(source);
    writeFiles(root, { "c.py": "\n\ndef h(): ...\n", "lineage/shop/understanding/h.md": "mine" });
    rmSync(join(root, "b.py"));
    const { result, node, links } = await extractIn(root);
    expect(result).toMatchObject({ files: 2, parsed: 1 });
    expect(node("h")).toMatchObject({ id: "shop python c.py function:h", path: "c.py:3" });
    expect([node("g"), links("CALLS")]).toEqual([undefined, []]);
    expect(outputOf(root, "understanding/h.md")).toBe("mine");
  });

  it("parses again when the cache is damaged", async () => {
    const { root } = await extracted(source);
    const cache = join(process.env.GRAPH_RETRIEVER_CACHE, "indexes");
    for (const name of readdirSync(cache, { recursive: true }).filter((name) => name.endsWith(".segment")))
      writeFileSync(join(cache, name), readFileSync(join(cache, name), "latin1").replace('"g"', '"x"'), "latin1");
    const { result, links } = await extractIn(root);
    expect([result.parsed, links("CALLS")]).toEqual([3, ["f -> g"]]);
  });

  it.each(["reading", "linking", "writing"])("stays whole when stopped while %s", async (stopAt) => {
    const { root } = await extracted(source);
    const before = allOutputOf(root);
    writeFiles(root, { "d.py": "" });
    const stop = new AbortController();
    // At "writing", the signal arrives once the drafts are on disk.
    const onProgress = ({ phase }) => phase === stopAt && setImmediate(() => setImmediate(() => stop.abort()));
    await expect(extractIn(root, { signal: stop.signal, onProgress })).rejects.toThrow(/abort/i);
    expect(allOutputOf(root)).toBe(before);
    expect(readdirSync(join(root, "lineage/shop")).sort()).toEqual(["edges.jsonl", "manifest.yaml", "nodes.jsonl"]);
  });

  /** Extracts after an edit, in a process whose nth rename into the substrate does `fault` instead. */
  async function withFaultyRename(nth, fault) {
    const { root } = await extracted(source);
    const before = allOutputOf(root);
    writeFiles(root, { "a.py": "def moved(): ...\n" });
    const preload = `const fs = require("node:fs"), { renameSync } = fs;
      let count = 0;
      fs.renameSync = (from, to) => {
        if (to.includes("lineage") && ++count === ${nth}) ${fault};
        renameSync(from, to);
      };
      require("node:module").syncBuiltinESMExports();`;
    const script = join(writeFiles(scratchFolder(), { "fault.cjs": preload }), "fault.cjs");
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(script)}` };
    return { root, before, ...(await spawnCli(["extract", "."], { cwd: root, env })) };
  }

  it.each([2, 3])("stays whole when rename %i fails", async (nth) => {
    const { root, before, status, stderr } = await withFaultyRename(nth, 'throw new Error("in use")');
    expect([status, stderr, allOutputOf(root)]).toEqual([1, expect.stringContaining("in use"), before]);
    expect(readdirSync(join(root, "lineage/shop"))).toHaveLength(3);
  });

  it.each([2, 3])("is not taken for fresh after a kill at rename %i, and the next run mends it", async (nth) => {
    const { root } = await withFaultyRename(nth, 'process.kill(process.pid, "SIGKILL")');
    const retriever = await open(root);
    expect((await retriever.search("a.py")).freshness.decision).toBe("refresh");
    await extractIn(root);
    expect((await retriever.search("a.py")).freshness.decision).toBe("use");
    expect(readdirSync(join(root, "lineage/shop"))).toHaveLength(3);
  });

  it.each([
    [
      "another program's nodes",
      { "nodes.jsonl": '{"id": "a"}\n', "manifest.yaml": "repo: shop\n" },
      /--repo shop-code/,
    ],
    ["nodes with no manifest", { "nodes.jsonl": '{"id": "a"}\n' }, /nodes.jsonl was not written by/],
    [
      "nodes put under our manifest",
      { "nodes.jsonl": '{"id": "a"}\n', "manifest.yaml": "generator: graph-retriever\n" },
      /not written by/,
    ],
    ["a newer format", { "manifest.yaml": "format_version: 2\ngenerator: graph-retriever\n" }, /Upgrade/],
  ])("refuses to replace %s", async (_, files, message) => {
    const root = writeFiles(scratchFolder(), source);
    writeFiles(join(root, "lineage/shop"), files);
    await expect(extractIn(root)).rejects.toThrow(message);
    for (const [name, text] of Object.entries(files)) expect(outputOf(root, name)).toBe(text);
  });

  it("refuses a missing or empty folder, a repo that is a path, and a lineage that leads elsewhere", async () => {
    const root = writeFiles(scratchFolder(), source);
    await expect(extractIn(root, { dir: join(root, "none") })).rejects.toThrow(InputError);
    await expect(extractIn(root, { dir: scratchFolder() })).rejects.toThrow(/no file to extract/);
    await expect(extractIn(root, { repo: "../up" })).rejects.toThrow(InputError);
    symlinkSync(scratchFolder(), join(root, "lineage"), "junction");
    await expect(extractIn(root)).rejects.toThrow(/link out of the workspace/);
  });
});

describe("what is left out", () => {
  it("is counted and listed by reason", async () => {
    const root = writeFiles(scratchFolder(), {
      ".gitignore": "out/\n*.log\n",
      "out/a.py": "",
      "src/.gitignore": "!kept.log\n",
      "src/kept.log": "kept",
      "src/lineage/graph.py": "",
      "lineage/other/nodes.jsonl": "",
      "node_modules/kit/index.js": "",
      "blob.dat": Buffer.from([1, 2, 0, 0, 3, 4]),
      "bundle.js": "a();".repeat(1000),
      "long.md": "word ".repeat(1000),
      "api.go": "// Code generated by a tool. DO NOT EDIT.\npackage api",
      "maker.go": 'package api\nconst head = "// Code generated by a tool. DO NOT EDIT."',
      "big.txt": "a\n".repeat(600_000),
      ".env.local": "A=1",
    });
    symlinkSync(join(writeFiles(scratchFolder(), { "far.py": "" }), "far.py"), join(root, "far.py"));
    symlinkSync(root, join(root, "loop"), "junction");
    const { result, nodes } = await extractIn(root);
    expect(result.skips.map(({ reason, path }) => `${reason} ${path}`)).toEqual([
      "binary blob.dat",
      "generated api.go",
      "ignored out/",
      "link loop",
      "link-outside far.py",
      "minified bundle.js",
      "oversized big.txt",
      "secret .env.local",
      "vendored node_modules/",
    ]);
    expect(result.skipped.secret).toBe(1);
    expect(
      nodes
        .filter(({ kind }) => kind === "file")
        .map(({ path }) => path)
        .sort(),
    ).toEqual([".gitignore", "long.md", "maker.go", "src/.gitignore", "src/kept.log", "src/lineage/graph.py"]);
  });

  it("is not a file in UTF-16 or with CRLF, which gives the same rows", async () => {
    const { nodes } = await extracted(source);
    const saved = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
    expect(
      (await extracted(Object.fromEntries(Object.entries(source).map(([path, text]) => [path, saved(text)])))).nodes,
    ).toEqual(nodes);
  });
});
