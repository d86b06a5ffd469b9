import { describe, expect, it } from "vitest";
import { decodeText } from "../../../src/sources/substrate/decode.js";
import { jsonRows } from "../../../src/sources/substrate/json-rows.js";
import { FIXTURE, HANDLER } from "./fixture.js";
import { loadFiles, problemAt } from "./load.js";

function readJsonRows(text, file) {
  const problems = [];
  return { rows: [...jsonRows(text, file, problems)], problems };
}

const result = (files) => {
  const { nodes, links, problems } = loadFiles(files);
  return { nodes: nodes.map((node) => ({ ...node, file: node.file.replace(".yml", ".yaml") })), links, problems };
};
const saved = (change, which = /./) =>
  Object.fromEntries(Object.entries(FIXTURE).map(([file, text]) => [file, which.test(file) ? change(text) : text]));
const utf16 = (text) => Buffer.from(text, "utf16le");
const windows1252 = (text) =>
  Buffer.from(text.replaceAll("“", "\x93").replaceAll("”", "\x94").replaceAll("—", "\x97"), "latin1");
const upper = (text) => text.toUpperCase();

describe("files as people save them", () => {
  const clean = result(FIXTURE);

  it.each([
    ["a byte-order mark", saved((text) => `\uFEFF${text}`)],
    ["CRLF", saved((text) => text.replaceAll("\n", "\r\n"))],
    ["CR", saved((text) => text.replaceAll("\n", "\r"))],
    ["UTF-16", saved((text) => utf16(`\uFEFF${text}`))],
    ["big-endian UTF-16", saved((text) => utf16(`\uFEFF${text}`).swap16())],
    ["UTF-16 with no mark", saved(utf16)],
    ["Windows-1252", saved(windows1252)],
    ["blank lines at the end", saved((text) => `${text}\n \n`)],
    ["no final newline", saved((text) => text.trimEnd())],
    ["decomposed accents", saved((text) => text.normalize("NFD"))],
    ["escaped decomposed accents", saved((text) => text.replaceAll("é", "e\\u0301"), /jsonl/)],
    ["a JSON array", saved((text) => `[${text.trim().replaceAll("\n", ",\n")}]`, /jsonl/)],
    ["trailing commas and NaN", saved((text) => text.replaceAll("}\n", ',"score":NaN,}\n'), /jsonl/)],
    ["no-break spaces", saved((text) => text.replace(/^(\w+:|#+(?= [A-Zu])) /gm, "$1\u00a0"))],
    ["numeric ids", saved((text) => text.replaceAll('"7"', "7"))],
    ["backslashes", saved((text) => text.replace(/"(path|repo_rel_path)":"(\w+)\//g, '"$1":"$2\\\\'), /nodes/)],
    ["upper-case JSON keys", saved((text) => text.replace(/"\w+":/g, upper), /jsonl/)],
    ["upper-case YAML keys", saved((text) => text.replace(/^\w+:/gm, upper))],
    ["other case in values", saved((text) => text.replace(/"Finding"|"HIGH"|MEDIUM/g, (v) => v.toLowerCase()))],
    ["tabs in YAML", saved((text) => text.replace(/^ {2}(?=- (?:node_id|shop))/gm, "\t"), /yaml/)],
    [".yml", Object.fromEntries(Object.entries(FIXTURE).map(([file, text]) => [file.replace(".yaml", ".yml"), text]))],
  ])("reads %s as the clean files", (_name, files) => {
    expect(files).not.toEqual(FIXTURE);
    expect(result(files)).toEqual(clean);
  });

  it("counts blank lines in citations", () => {
    const spaced = loadFiles(saved((text) => `\n\n${text}`));
    expect(spaced.problems).toEqual([]);
    expect(spaced.nodes.map(({ line }) => line)).toEqual(clean.nodes.map(({ line }) => line + 2));
  });

  it.each([
    ["nodes.jsonl", `{"id":"a"}\n<<<<<<< HEAD\n{"id":"b"}\n=======\n{"id":"c"}\n>>>>>>> other\n`, "c", 5],
    ["concepts/detail/entities/c.yaml", "a: 1\n<<<<<<< HEAD\nb: 2\n=======\nname: C\n>>>>>>> other\n", "entity:c", 5],
    ["understanding/a.md", `---\n<<<<<<< HEAD\n=======\nnode_id: ${HANDLER}\n>>>>>>> other\n---\n`, HANDLER, 4],
  ])("names a merge conflict in %s, and reads both sides", (file, text, id, line) => {
    const read = loadFiles({ [file]: text });
    expect(read.problems).toEqual([problemAt(file, 2, /merge-conflict/)]);
    expect(read.node(id).line).toBe(line);
  });

  it.each([
    ["nodes.jsonl", '{"id":"a"}'],
    ["concepts/detail/entities/a.yaml", "name: A"],
  ])("reads %s inside a code fence", (file, text) => {
    expect(loadFiles({ [file]: `\`\`\`text\n${text}\n\`\`\`\n` })).toMatchObject({
      nodes: [{ line: 2 }],
      problems: [],
    });
  });

  it.each([
    ["understanding/a.md", "markdown", "---\nnode_id: A-1\n---\n\n## understanding\n\nText."],
    ["feature-reflections/detail/F-1.yaml", "yaml", "---\nfeature_id: F-1\nstatus: open\n---\n\n## notes\n\nText."],
    ["doc-gaps/detail/DOC-GAP-1.md", "md", "# DOC-GAP-1 — A title\n\n**Severity**: LOW\n\nText."],
  ])("reads %s inside a %s fence as it does without", (file, language, text) => {
    const read = (content) => {
      const { nodes, problems } = loadFiles({ [file]: content });
      return { nodes, problems };
    };
    expect(read(`\`\`\`${language}\n${text}\n\`\`\`\n`)).toEqual(read(`\n${text}\n`));
  });

  it("decodes a file with one Windows-1252 line among UTF-8", () => {
    expect(decodeText(Buffer.concat([Buffer.from("naïve\n"), Buffer.from([0x80, 0xe9])]))).toBe("naïve\n€é");
  });
});

describe("JSON rows", () => {
  const rows = [{ id: 'a"],{', tags: [{ b: 1 }] }, { id: "b" }];

  it("cites each element of an indented array at its own line", () => {
    expect(readJsonRows(JSON.stringify(rows, null, 2), "f")).toEqual({
      rows: [
        { value: rows[0], line: 2 },
        { value: rows[1], line: 10 },
      ],
      problems: [],
    });
  });

  it("reads indented objects one after another", () => {
    const text = rows.map((row) => JSON.stringify(row, null, 2)).join("\n");
    expect(readJsonRows(text, "f").rows.map(({ line }) => line)).toEqual([1, 9]);
  });

  it("loses only the damaged element of an array", () => {
    const read = readJsonRows('[\n {"id": "a},\n {"id": "b"},\n {"id": oops},\n {"id": "c"}\n]', "f");
    expect(read.rows.map(({ value }) => value.id)).toEqual(["b", "c"]);
    expect(read.problems.map(({ line }) => line)).toEqual([2, 4]);
  });
});
