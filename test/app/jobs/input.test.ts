import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readItems } from "../../../src/app/jobs/input/read.js";
import { InputError } from "../../../src/base/errors.js";
import { jsonl, scratchFolder, writeFiles } from "../../support/files.js";

const ROWS = [
  { id: "7", text: "The café’s till is slow" },
  { id: "b", text: "Second\nline" },
];
const CLEAN = jsonl(ROWS);
const read = (content, name = "in.jsonl", field = "text") =>
  readItems(join(writeFiles(scratchFolder(), { [name]: content }), name), field);
const said = ({ items }) => items.map(({ id, text }) => ({ id, text }));

describe("rows", () => {
  it.each([
    ["a byte-order mark", `\ufeff${CLEAN}`, [1, 2]],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n"), [1, 2]],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le"), [1, 2]],
    ["Windows-1252", Buffer.from(CLEAN.replace("’", "\x92"), "latin1"), [1, 2]],
    ["blank lines and no final newline", `\n${CLEAN.trim().replace("\n", "\n\n")}`, [2, 4]],
    ["a JSON array", JSON.stringify(ROWS, null, 2), [2, 6]],
    ["keys in other case", CLEAN.replaceAll('"id"', '"ID"').replaceAll('"text"', '"Text"'), [1, 2]],
    ["a numeric id", CLEAN.replace('"7"', "7"), [1, 2]],
    ["decomposed accents", CLEAN.normalize("NFD"), [1, 2]],
  ])("read the same with %s", (_form, content, lines) => {
    const found = read(content);
    expect(said(found)).toEqual(ROWS);
    expect(found.items.map(({ line }) => line)).toEqual(lines);
    expect(found.rejected).toEqual([]);
  });

  it("refuse a numeric id whose digits would be lost", () => {
    const { items, rejected } = read(`{"id": 12345678901234567891, "text": "a"}\n${CLEAN}`);
    expect([items.length, rejected]).toMatchObject([2, [{ line: 1, message: expect.stringContaining("in quotes") }]]);
  });

  it("put a title before its text", () => {
    expect(read(jsonl([{ id: 1, title: "Slow", text: "Very." }])).items[0].text).toBe("Slow\n\nVery.");
  });

  it("report merge-conflict markers as such, and keep both sides", () => {
    const found = read(`<<<<<<< ours\n${jsonl([ROWS[0]])}=======\n${jsonl([ROWS[1]])}>>>>>>> theirs\n`);
    expect(said(found)).toEqual(ROWS);
    expect(found).toMatchObject({
      rejected: [],
      warnings: [{ line: 1, message: expect.stringContaining("merge-conflict") }],
    });
  });

  it.each([
    ["id,text\n1,slow\n", "in.jsonl", /in\.jsonl:1: .*not valid JSON/],
    [Buffer.from([80, 75, 3, 4, 0, 0, 0, 0, 0, 0, 1, 1]), "in.xlsx", /not text/],
    ["- id: a", "in.yaml", /not a list of questions/],
  ])("refuse a file that has none: %#", (content, name, message) => {
    expect(() => read(content, name, "question")).toThrow(message);
  });

  it("refuse a missing file, and accept an empty one", () => {
    expect(() => readItems(join(scratchFolder(), "absent.jsonl"), "text")).toThrow(/no such file/);
    expect(read("")).toMatchObject({ items: [], rejected: [], warnings: [] });
  });

  it("never crash on damage", () => {
    const path = join(scratchFolder(), "in.jsonl");
    const damage = fc.tuple(fc.nat(CLEAN.length), fc.nat(20), fc.string({ unit: "binary" }));
    const survives = ([start, length, noise]) => {
      writeFiles("", { [path]: CLEAN.slice(0, start) + noise + CLEAN.slice(start + length) });
      try {
        return readItems(path, "text").items.every(({ id }) => id);
      } catch (error) {
        return error instanceof InputError;
      }
    };
    fc.assert(fc.property(damage, survives), { seed: 3 });
  });
});

describe("a folder", () => {
  it("gives a draft for each document, in order of name", () => {
    const found = readItems(
      writeFiles(scratchFolder(), {
        "a.md": "# Slow till\r\n\r\nIt takes a minute.\r\n",
        "b.md": "---\nid: X-1\nseverity: HIGH\nfile: src/Till.java\n---\n## Lost receipts\n\nNone arrive.\n",
        "c.YML": "ID: 007\nTitle: Wrong total\nText: Off by one.\n",
        "d.yaml": "drafts:\n\t- id: p\n\t  text: First.\n\t- id: q\n\t  text: Second.\n",
        "more/TASK-9-note.md": "Just a line.",
        "more/plain.md": "Another.",
        ".hidden/e.md": "Not read.",
        "picture.png": "Not read.",
      }),
      "text",
    );
    expect(said(found)).toEqual([
      { id: "a", text: "Slow till\n\nIt takes a minute." },
      { id: "X-1", text: "Lost receipts\n\nNone arrive.\n\nsrc/Till.java" },
      { id: "007", text: "Wrong total\n\nOff by one." },
      { id: "p", text: "First." },
      { id: "q", text: "Second." },
      { id: "TASK-9", text: "Just a line." },
      { id: "more/plain", text: "Another." },
    ]);
    expect(found.rejected).toEqual([]);
  });

  it("reports an empty file, a repeated id and a link that leads outside", () => {
    const root = writeFiles(scratchFolder(), {
      "in/a.md": "One.",
      "in/a.yaml": "text: Two.",
      "in/b.md": "",
      "out.md": "No.",
    });
    symlinkSync(join(root, "out.md"), join(root, "in/c.md"));
    const found = readItems(join(root, "in"), "text");
    expect(said(found)).toEqual([{ id: "a", text: "One." }]);
    expect(found.rejected.map(({ message }) => message).join()).toMatch(/symbolic link.*empty.*"a" was used at/);
  });
});
