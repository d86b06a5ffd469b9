import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assemble } from "../../../src/index/graph/assemble.js";
import { decodeText } from "../../../src/sources/substrate/decode.js";
import * as limits from "../../../src/sources/substrate/limits.js";
import { workspaceWith, writeFiles } from "../../support/files.js";
import { FIXTURE } from "./fixture.js";
import { load, loadFiles, problemAt } from "./load.js";

const CONCEPT = "concepts/detail/entities/a.yaml";

describe("limits", () => {
  const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`).join("\n");

  it.each([
    ["aliases", CONCEPT, `a0: &a0 text\n${bomb}\n`, /aliases expand past/],
    ["nesting", CONCEPT, `a: ${"[".repeat(100_000)}`, /nested more than 64/],
    ["values", CONCEPT, `a: [${"a,".repeat(limits.MAX_YAML_VALUES)}]`, /lines and values/],
    ["a document", CONCEPT, `a: ${"x".repeat(limits.MAX_DOCUMENT_LENGTH)}`, /over \d+ characters/],
    ["a row", "nodes.jsonl", `{"id":"a","text":"${"x".repeat(limits.MAX_ROW_LENGTH)}"}`, /row is over/],
    ["an id", "nodes.jsonl", `{"id":"${"x".repeat(limits.MAX_ID_LENGTH + 1)}"}`, /"id" is over/],
  ])("refuses %s past the limit", (_name, file, text, cause) => {
    expect(loadFiles({ [file]: text }).problems).toEqual([problemAt(file, expect.any(Number), cause)]);
  });

  it("refuses an oversized file", () => {
    const [input] = loadFiles({ "nodes.jsonl": "" }).inputs;
    const { problems } = input.read(Buffer.allocUnsafe(limits.MAX_FILE_BYTES + 1));
    expect(problems).toEqual([problemAt("nodes.jsonl", 1, /over \d+ bytes/)]);
  });

  it("reads a row whose metadata is nested without end", () => {
    const deep = "[".repeat(50_000) + "]".repeat(50_000);
    expect(loadFiles({ "nodes.jsonl": `{"id":"a","metadata":{"x":${deep}}}` }).nodes).toMatchObject([{ id: "a" }]);
  });

  it("gives up on a file in another format, with few messages", () => {
    const { problems, nodes } = loadFiles({ "nodes.jsonl": `${"a,b\n".repeat(limits.MAX_DAMAGE + 1)}{"id":"a"}` });
    expect(nodes).toEqual([]);
    expect(problems).toHaveLength(limits.MAX_PROBLEMS_PER_FILE + 1);
    expect(problems.at(-1).message).toMatch(/\d+ more problems/);
  });
});

describe("damaged input", () => {
  const items = {
    "a.md": "---\nid: A-1\ntags: [a]\n---\n# A\n\n[b](b.yaml)\n",
    "b.yaml": "- id: 1\n  notes:\n    - a: b\n- id: 2\n",
  };
  const workspace = workspaceWith({ ...FIXTURE, "retriever.yaml": "collections: ['*']" });
  const { inputs } = load(writeFiles(workspace, items));
  const pieces = [..."\"'`[]{}():,#*&!|>-@\\\t\n\r\0", "\n---\n", "\n- ", "\n  ", "null", "\n<<<<<<< a\n", "__proto__"];
  const edit = fc.record({
    at: fc.nat(),
    cut: fc.nat(40),
    put: fc.oneof(fc.constantFrom(...pieces), fc.string(), fc.uint8Array({ maxLength: 4 })),
  });
  const damaged = (bytes, { at, cut, put }) => {
    const start = at % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, start), Buffer.from(put), bytes.subarray(start + cut)]);
  };

  const check = ({ file, read }, bytes) => {
    const records = read(bytes);
    const { parts, links, problems } = records;
    // A reader's own bug would show as a file skipped for a reason that is not among these.
    const crashes = problems.filter(({ message }) => /^the file was skipped: (?!it is (empty|not text))/.test(message));
    expect(crashes).toEqual([]);
    const lines = decodeText(bytes).split("\n").length;
    const cited = [...parts, ...parts.flatMap(({ sections }) => sections), ...links, ...problems];
    expect(cited.filter(({ line }) => !(line >= 1 && line <= lines))).toEqual([]);
    expect(JSON.parse(JSON.stringify(records))).toEqual(records);
    const { nodes, edges } = assemble([{ file, ...records }], "shop");
    expect(new Set(nodes.map(({ id }) => id)).size).toBe(nodes.length);
    expect(nodes.filter(({ id, title }) => !id || !title)).toEqual([]);
    expect(edges.filter(({ source, target }) => !nodes[source] || !nodes[target])).toEqual([]);
  };

  it.each(inputs)("$file gives sound records after any edits", (input) => {
    const sound = Buffer.from(FIXTURE[input.file] ?? items[input.file.replace("../../", "")]);
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 6 }), (edits) =>
      check(input, edits.reduce(damaged, sound)),
    );
    fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it.each(inputs.filter(({ file }) => file.endsWith(".jsonl")))("$file takes any value under any key", (input) => {
    const row = JSON.parse(FIXTURE[input.file].split("\n")[0]);
    const changes = fc.dictionary(fc.constantFrom(...Object.keys(row), "metadata", "label"), fc.jsonValue());
    const property = fc.property(changes, (changed) =>
      check(input, Buffer.from(JSON.stringify({ ...row, ...changed }))),
    );
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});
