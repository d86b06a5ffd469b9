import { describe, expect, it } from "vitest";
import { readMarkdown } from "../../../src/sources/substrate/markdown.js";
import { itemsOf, plainOf, readYaml, textOf, yamlField } from "../../../src/sources/substrate/yaml.js";
import { loadFiles, problemAt } from "./load.js";

describe("sound YAML", () => {
  it("changes no value by reading it as a number", () => {
    const { root } = readYaml("a: 1234e56\nb: 007\nc: 1.10\nd: 3\ne: '3'\nf: True\ng: ~\n", "f");
    expect(plainOf(root)).toEqual({ a: "1234e56", b: "007", c: "1.10", d: 3, e: "3", f: true, g: null });
  });

  it("finds a key in any case, and knows each item's line", () => {
    const { root } = readYaml("# note\nNodeIds:\n  - a\n\n  - b\n", "f", 10);
    expect(itemsOf(yamlField(root, "node_ids")).map(({ line }) => line)).toEqual([12, 14]);
  });

  it("follows aliases and merge keys", () => {
    const { root } = readYaml("base: &b {x: 1, y: 1}\nown:\n  <<: *b\n  y: 2\n", "f");
    expect(plainOf(root).own).toEqual({ x: 1, y: 2 });
  });

  it("reads an empty document as nothing", () => {
    expect(readYaml("# only a comment\n", "f")).toEqual({ root: undefined, problems: [] });
  });
});

describe("broken YAML", () => {
  it.each([
    ["b: 1\nb: 2", 2, 3, /repeated/],
    ["b:\n  - ok\n  - @Value is read", ["ok", "@Value is read"], 4, /starts with @/],
    ["b:\n- `code` here\n- ok", ["`code` here", "ok"], 3, /starts with `/],
    ['b: "never closed', "never closed", 2, /unclosed quote/],
    ["b: Note: it has a colon\n  and goes on", "Note: it has a colon and goes on", 2, /colon/],
    ['b: "quoted" (remark)', "quoted (remark)", 2, /after a closing quote/],
    ["b: [x, `y, z`, @w]", ["x", "`y, z`", "@w"], 2, /broken YAML/],
    ["b: **bold** start", "**bold** start", 2, /broken YAML/],
    ["b:\n  - c: 1\n    d: x: y\n  - c: 2", [{ c: 1, d: "x: y" }, { c: 2 }], 4, /colon/],
  ])("recovers %j", (middle, value, line, cause) => {
    const { root, problems } = readYaml(`a: 1\n${middle}\nz: "last"\n`, "f");
    expect(plainOf(root)).toEqual({ a: 1, b: value, z: "last" });
    expect(problems).toEqual([problemAt("f", line, cause)]);
  });

  it("keeps the node, its edges and its text", () => {
    const read = loadFiles({
      "concepts/detail/entities/a.yaml":
        "name: Cart: the basics\nnotes:\n  - @Transactional is missing\nnodes:\n" +
        "  - one (note: a remark)\nnodes:\n  - two\n",
    });
    expect(read.node("entity:a").title).toBe("Cart: the basics");
    expect(read.node("entity:a").sections[0].text).toContain("@Transactional is missing");
    expect(read.links).toEqual(["?one MENTIONS_CONCEPT entity:a @5", "?two MENTIONS_CONCEPT entity:a @7"]);
    expect(read.problems.map(({ line }) => line)).toEqual([1, 3, 6]);
  });
});

describe("Markdown", () => {
  it("reports broken front matter at the file's line", () => {
    const { frontMatter, sections, problems } = readMarkdown("---\nID: 4\ntitle: a: b\n---\nText\n", "f");
    expect(textOf(yamlField(frontMatter, "id"))).toBe("4");
    expect(sections).toMatchObject([{ level: 0, text: "Text", textLine: 5 }]);
    expect(problems).toEqual([problemAt("f", 3, /colon/)]);
  });

  it("loses no section to a fence or front matter that never closes", () => {
    const { frontMatter, sections } = readMarkdown("---\nid: a\n\n## One\n```\ncode\n## Two\ntext\n", "f");
    expect(plainOf(frontMatter)).toEqual({ id: "a" });
    expect(sections.map(({ heading, line }) => `${heading} ${line}`)).toEqual(["One 4", "Two 7"]);
  });
});
