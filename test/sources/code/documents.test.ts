import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("Markdown", () => {
  it("has a row for each heading, front matter as properties, and edges for links and paths", async () => {
    const { nodes, node, links } = await extracted({
      "docs/guide.md": `---
title: The guide
status: draft
line: 99
---
# Start
See [paying](../README.md#how-to-pay), \`src/cart.py\` and [away](https://example.test/README.md).
\`\`\`
# not a heading
\`\`\`
## Start
till.py is unique; util.py is not.
`,
      "README.md": "How to pay\n==========\n\nBy card.\n",
      ...Object.fromEntries(["src/cart.py", "src/till.py", "a/util.py", "b/util.py"].map((path) => [path, ""])),
    });
    const sections = nodes.filter(({ kind }) => kind === "section");
    expect(sections.map(({ label, path, metadata }) => `${label} ${path}-${metadata.end_line}`)).toEqual([
      "Doc README.md:1-4",
      "Doc docs/guide.md:6-10",
      "Doc docs/guide.md:11-12",
    ]);
    expect(node("docs/guide.md").title).toBe("The guide");
    expect(node("docs/guide.md").metadata).toEqual({ status: "draft", line_count: 12 });
    expect(links("CONTAINS")).toContain("start -> start~2");
    expect(links("DOC_REFERENCES")).toEqual(["start -> how-to-pay", "start -> src/cart.py", "start~2 -> src/till.py"]);
  });

  it("finds the headings and links that CommonMark does", async () => {
    const { nodes, links } = await extracted({
      "a.md":
        "## Trays\ntext\n# Harvest\n- [pears][p]\n\n  ### Indented ###\n<!--\n# no\n" +
        "-->\n\nTwo\nlines\n-\n\n    # code\n\n[p]: b(1).md",
      "b(1).md": "",
    });
    const titles = nodes.filter(({ kind }) => kind === "section").map(({ title, path }) => `${title} ${path}`);
    expect(titles.sort()).toEqual(["Harvest a.md:3", "Indented a.md:6", "Trays a.md:1", "Two lines a.md:11"]);
    expect(links("DOC_REFERENCES")).toEqual(["harvest -> b(1).md"]);
  });

  it("leads a link with no anchor to the file, whatever its headings are called", async () => {
    const { links } = await extracted({ "a.md": "# Start\n[b](b.md)\n", "b.md": "# Undefined\n" });
    expect(links("DOC_REFERENCES")).toEqual(["start -> b.md"]);
  });

  it("leaves the files of a collection to it", async () => {
    const { result, node } = await extracted({
      "lineage/shop/retriever.yaml": "collections:\n  - { glob: backlog/*.md, label: Task }\n",
      "backlog/T-1.md": "# One\n",
      "README.md": "",
    });
    expect(result.skips).toEqual([{ path: "backlog/T-1.md", reason: "collection" }]);
    expect(node("backlog/T-1.md")).toBeUndefined();
  });
});

describe("manifests", () => {
  it.each([
    ["package.json", '{ "name": "app",\n"devDependencies": {\n"kit": "^1" } }', "app -> kit", "^1", 3],
    [
      "Cargo.toml",
      '[package]\nname = "app"\n[dependencies]\nkit-a.workspace = true\nkit = { version = "1" }',
      "app -> kit",
      "1",
      5,
    ],
    [
      "pyproject.toml",
      '[project]\nname = "app"\ndependencies = [\n"kit[x]>=1; os_name == \'nt\'"]',
      "app -> kit",
      ">=1",
      4,
    ],
    [
      "setup.py",
      'from setuptools import setup\nsetup(name="app",\ninstall_requires=["kit>=1"])',
      "app -> kit",
      ">=1",
      3,
    ],
    ["requirements.txt", "# pinned\n-r base.txt\nkit==1  # why", "shop -> kit", "==1", 3],
    ["go.mod", "module app\nrequire (\n\ta.test/kit v1.0.0\n)\n", "app -> a.test/kit", "v1.0.0", 3],
    ["build.gradle", "dependencies {\n  implementation('g:kit:1')\n}", "shop -> g:kit", "1", 2],
    [
      "libs.versions.toml",
      '[versions]\nv = "1"\n[libraries]\nk = { module = "g:kit", version.ref = "v" }',
      "shop -> g:kit",
      "1",
      4,
    ],
    [
      "pom.xml",
      `<project><parent><groupId>p</groupId><artifactId>up</artifactId></parent><artifactId>app</artifactId>
<dependencies><dependency><groupId>g</groupId><artifactId>kit</artifactId><version>1</version></dependency>\
</dependencies></project>`,
      "p:app -> g:kit",
      "1",
      2,
    ],
  ])("reads %s", async (name, text, link, version, line) => {
    const { links, edges } = await extracted({ [name]: text });
    expect(links("DEPENDS_ON")).toContain(link);
    expect(edges.find(({ type, dst }) => type === "DEPENDS_ON" && dst.endsWith("kit")).metadata).toMatchObject({
      version,
      line,
    });
  });

  it("depends on a sibling package itself", async () => {
    const { nodes, links } = await extracted({
      "a/package.json": '{ "name": "a", "dependencies": { "b": "*" } }',
      "b/package.json": '{ "name": "b" }',
    });
    expect(links("DEPENDS_ON")).toEqual(["a -> b"]);
    expect(nodes.map(({ kind }) => kind)).not.toContain("dependency");
  });

  it("keeps a malformed one as inventory, and says so", async () => {
    const { result, node } = await extracted({ "Cargo.toml": "[package", "notes.txt": "hello" });
    expect(result.problems.map(({ path }) => path)).toEqual(["Cargo.toml"]);
    expect([node("Cargo.toml").metadata.inventory, node("notes.txt").metadata.inventory]).toEqual([true, true]);
  });
});
