import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { digest } from "../../../src/base/digest.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";
import { ontologyAt } from "../../support/ontology.js";
import { FIXTURE } from "./fixture.js";
import { load, problemAt } from "./load.js";

const collecting = (glob, files, own = {}) =>
  writeFiles(
    workspaceWith({ "retriever.yaml": `collections:\n  - glob: '${glob}'\n    label: Task\n`, ...own }),
    files,
  );
const filesOf = ({ inputs }) => inputs.map(({ file }) => file);
const outside = writeFiles(scratchFolder(), { "a.md": "# Outside", "nodes.jsonl": '{"id":"outside"}' });

describe("collections", () => {
  it("are nodes with their own ids, properties and links", () => {
    const read = load(
      collecting(
        "backlog/**",
        {
          "backlog/one.md":
            "---\nid: 12\ntitle: Fix: totals\nStatus: done\npriority: low\n---\n\n" +
            "See [it](old/T-2%20b.md#x), [code](../src/a.ts), [gone](no.md).\n",
          "backlog/old/T-2 b.md": "# T-2 — Second\n\n## Why\n\nBecause.\n",
          "backlog/notes.md": "Loose text.\n",
          "backlog/many.yml": "items:\n  - id: M-1\n    title: First\n  - id: M-2\n    notes: Later.\n",
          "backlog/picture.png": "",
        },
        { "nodes.jsonl": jsonl([{ id: "a", kind: "file", path: "src/a.ts" }]) },
      ),
    );
    expect(read.nodes.slice(1).map(({ id, title, file, line }) => `${id}|${title}|${file}:${line}`)).toEqual([
      "M-1|First|../../backlog/many.yml:2",
      "M-2|M-2|../../backlog/many.yml:4",
      "backlog/notes.md|notes|../../backlog/notes.md:1",
      "12|Fix: totals|../../backlog/one.md:2",
      "T-2|Second|../../backlog/old/T-2 b.md:1",
    ]);
    expect(read.node("12")).toMatchObject({ labels: ["Task"], props: { status: "done", priority: "LOW" } });
    expect(read.links).toEqual(["12 DOC_REFERENCES T-2 @8", "12 DOC_REFERENCES a @8"]);
    expect(read.problems).toEqual([problemAt("../../backlog/one.md", 3, /colon/)]);
  });

  it.each([
    ["a/*.md", ["a/x.md"]],
    ["./a", ["a/x.md", "a/b/y.md"]],
    ["a/b/y.md", ["a/b/y.md"]],
    ["{a,c (1)}/*.md", ["a/x.md", "c (1)/z.md"]],
    ["**/*.md", ["a/x.md", "a/b/y.md", "c (1)/z.md"]],
  ])("match %s", (glob, expected) => {
    const names = ["a/x.md", "a/b/y.md", "c (1)/z.md", "node_modules/n.md", ".git/g.md"];
    const workspace = collecting(glob, Object.fromEntries(names.map((name) => [name, "text"])));
    expect(filesOf(load(workspace))).toEqual(expected.map((name) => `../../${name}`));
  });

  it("never take in feedback, a gold set or an artefact twice", () => {
    const own = {
      "retrieval-feedback/a.md": "# A question",
      "mine.yaml": "queries:\n  - id: q\n    answer_set: [{node: a}]\n",
      "shoebox/detail/SHB-1.md": "# SHB-1 — A",
    };
    expect(load(collecting("**", {}, own)).nodes.map(({ labels }) => labels)).toEqual([["ShoeboxThread"]]);
  });

  it.each([
    `../${basename(outside)}/*.md`,
    `a/../../${basename(outside)}/*.md`,
    `..\\${basename(outside)}\\*.md`,
    `{..,a}/${basename(outside)}/*.md`,
    `${outside}/*.md`,
    "out/*.md",
    "*/a.md",
    "link.md",
    "*a*a*a*a*a*b",
  ])("read nothing through %s, and say so", (glob) => {
    const workspace = collecting(glob, {});
    symlinkSync(outside, join(workspace, "out"));
    symlinkSync(join(outside, "a.md"), join(workspace, "link.md"));
    const read = load(workspace);
    expect(read.inputs).toEqual([]);
    expect(read.problems.at(-1)).toMatchObject({
      file: "retriever.yaml",
      line: 2,
      message: expect.stringContaining("collection"),
    });
  });
});

describe("symbolic links in a substrate", () => {
  it("are followed only within the workspace", () => {
    const workspace = writeFiles(workspaceWith({ "manifest.yaml": "" }), { "kept/rows": '{"test_id":"inside"}' });
    const link = (target, name) => symlinkSync(target, join(workspace, "lineage", "shop", name));
    link(join(workspace, "kept", "rows"), "test-nodes.jsonl");
    link(join(outside, "nodes.jsonl"), "nodes.jsonl");
    link(join(outside, "a.md"), "retriever.yaml");
    link(outside, "understanding");
    link("edges.jsonl", "edges.jsonl");
    const read = load(workspace);
    expect(read.nodes.map(({ id }) => id)).toEqual(["inside"]);
    expect(read.problems).toEqual(
      ["retriever.yaml", "nodes.jsonl", "edges.jsonl", "understanding"].map((file) =>
        problemAt(file, 1, /symbolic link/),
      ),
    );
  });
});

describe("bodies from a checkout", () => {
  const code = "import x;\n\nclass A {\n  int n;\n  void f() {\n    go();\n  }\n}\n";
  const extracted = (paths) =>
    workspaceWith({
      "manifest.yaml": `source_root: .\nfiles:\n${paths.map((path) => `  ${path}: ${digest(code)}\n`).join("")}`,
      "nodes.jsonl": jsonl([
        { id: "f", kind: "method", path: "src/A.java:5", metadata: { end_line: 7 } },
        { id: "A", kind: "class", path: "src/A.java:3", metadata: { end_line: 8 } },
        { id: "route", path: "src/A.java:6", metadata: { end_line: 6, body: false } },
        { id: "file", kind: "file", path: "src/A.java" },
      ]),
    });
  const bodies = ({ nodes }) => nodes.map(({ sections }) => sections.map(({ textLine, text }) => [textLine, text]));

  const indexed = async (workspace) => {
    const { graph } = await ontologyAt(workspace);
    return bodies({ nodes: graph.nodes.map((node) => ({ sections: graph.sections(node) })) });
  };

  it("give each line to the innermost row", async () => {
    expect(await indexed(writeFiles(extracted(["src/A.java"]), { "src/A.java": code }))).toEqual([
      [[5, "  void f() {\n    go();\n  }"]],
      [[3, "class A {\n  int n;"]],
      [],
      [[1, "import x;"]],
    ]);
  });

  it("give a changed file whole to its own row", async () => {
    const workspace = writeFiles(extracted(["src/A.java"]), { "src/A.java": `// new\n${code}` });
    expect(await indexed(workspace)).toEqual([[], [], [], [[1, `// new\n${code.trimEnd()}`]]]);
  });

  it("come from nowhere outside the source root", async () => {
    const paths = [`../${basename(outside)}/a.md`, `${outside}/a.md`, "out/a.md", "link.md", "gone.md"];
    const rows = jsonl(paths.map((path) => ({ id: path, kind: "file", path })));
    const workspace = writeFiles(extracted(paths), { "lineage/shop/nodes.jsonl": rows });
    symlinkSync(outside, join(workspace, "out"));
    symlinkSync(join(outside, "a.md"), join(workspace, "link.md"));
    expect(await indexed(workspace)).toEqual(paths.map(() => []));
  });

  it("give documentation rows their prose, though the page has moved on", () => {
    const page = "---\na: b\n---\n# Cart\n\nIntro.\n\n## Limits\n\nTen items.\n\n### Why\n\nSpeed.\n";
    const documentationRoot = writeFiles(scratchFolder(), { "docs/cart.md": page });
    const read = load(workspaceWith({ "doc-nodes.jsonl": FIXTURE["doc-nodes.jsonl"] }), { documentationRoot });
    expect(bodies(read)).toEqual([
      [[6, "Intro."]],
      [
        [10, "Ten items."],
        [14, "Speed."],
      ],
    ]);
  });
});
