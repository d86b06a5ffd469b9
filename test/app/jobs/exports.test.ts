import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { describeFields, readItems } from "../../../src/app/jobs/input/read.js";
import { dedup } from "../../../src/retrieval/library/dedup.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";
import { ontologyAt } from "../../support/ontology.js";

const read = (name, content, field = "text") =>
  readItems(join(writeFiles(scratchFolder(), { [name]: content }), name), field);
const said = ({ items }) => items.map(({ id, text }) => [id, text]);
const pretty = (value) => JSON.stringify(value, null, 2);

const ISSUES = [
  { n: 4, title: "Till freezes, twice a day", body: 'Steps:\nPress "Total".' },
  { n: 9, title: "Café menu is blank", body: "Nothing loads." },
];
const github = ISSUES.map(({ n, title, body }) => ({
  body: body.replace("\n", "\r\n"),
  id: `I_${n}`,
  labels: [{ name: "bug" }],
  number: n,
  state: "OPEN",
  title,
}));
const gitlab = ISSUES.map(({ n, title, body }) => ({ id: 700 + n, iid: n, title, description: body }));
const paragraph = (text) => ({ type: "paragraph", content: [...text].map((text) => ({ type: "text", text })) });
const richText = (body) => ({ type: "doc", version: 1, content: body.split("\n").map(paragraph) });
const jira = (describe) => ({
  total: 2,
  issues: ISSUES.map(({ n, title, body }) => ({
    id: `100${n}`,
    key: `T-${n}`,
    fields: { summary: title, description: describe(body) },
  })),
});
const table = (header, cells, delimiter = ",") =>
  [header, ...ISSUES.map((issue) => cells(issue).map((cell) => `"${String(cell).replaceAll('"', '""')}"`))]
    .map((row) => `${row.join(delimiter)}\r\n`)
    .join("");
const plain = (delimiter) => table(["ID", "Title", "Description"], Object.values, delimiter);
const jiraCsv = table(["Summary", "Issue key", "Issue id", "Labels", "Labels", "Description"], ({ n, title, body }) => [
  ...[title, `T-${n}`, 1000 + n],
  ...["till", "bug", body],
]);

describe("an export", () => {
  it.each([
    ["gh", "a.json", JSON.stringify(github), ""],
    ["pages in a row", "a.json", github.map((issue) => JSON.stringify([issue])).join(""), ""],
    ["a comment above it", "a.json", `// Open bugs\n${pretty(github)}`, ""],
    ["GitLab", "a.json", pretty(gitlab), ""],
    ["Jira", "a.json", pretty(jira(String)), "T-"],
    ["Jira Cloud", "a.json", JSON.stringify(jira(richText)), "T-"],
    ["Jira's pages", "a.json", jsonl(jira(String).issues.map((issue) => ({ issues: [issue] }))), "T-"],
    ["Jira's CSV", "a.csv", jiraCsv, "T-"],
    ["rows that end in carriage returns", "a.csv", plain(",").replaceAll("\r\n", "\r"), ""],
    ["semicolons under a title", "a.csv", `sep=;\r\nOpen "bugs\r\n\r\n${plain(";")};;\r\n`, ""],
    ["a spreadsheet's Unicode text", "a.txt", Buffer.from(`\ufeff${plain("\t")}`, "utf16le"), ""],
  ])("is read whole: %s", (_form, name, content, prefix) => {
    const found = read(name, content);
    expect(said(found)).toEqual(ISSUES.map(({ n, title, body }) => [prefix + n, `${title}\n\n${body}`]));
    expect(found).toMatchObject({ rejected: [], warnings: [] });
  });

  it("gives each issue the line on which it starts", () => {
    expect(read("a.csv", `Bugs\n${jiraCsv}`).items.map(({ line }) => line)).toEqual([3, 5]);
    expect(read("a.json", pretty(jira(String))).items.map(({ line }) => line)).toEqual([4, 12]);
  });

  it("has its fields named", () => {
    expect(describeFields(read("a.csv", jiraCsv), "text")).toBe(
      'Read 2 drafts: the id from "Issue key", the title from "Summary", the body from "Description".',
    );
  });

  it("of several projects is told apart by the ids that differ", () => {
    const found = read("a.json", pretty(gitlab.map((issue) => ({ ...issue, iid: 1 }))));
    expect(found.items.map(({ id }) => id)).toEqual(["704", "709"]);
  });

  it("is refused, or warned of, when its text has an unknown name", () => {
    expect(() => read("a.csv", "Nr,Titel\n1,Kasse\n")).toThrow(/fields are "Nr", "Titel"\. Name them "title"/);
    expect(() => read("a.json", '[{"id": 1, "titel": "Kasse"}]')).toThrow(/fields are "id", "titel"/);
    const { warnings } = read("a.csv", "id,title,Story\n1,Slow,The till takes a minute to print a receipt\n");
    expect(warnings).toMatchObject([{ message: expect.stringMatching(/only titles.*"Story"/) }]);
  });

  it("loses only its damaged rows, and says so", () => {
    const found = read("a.csv", 'id,title,body\n1,a,b, c\n,d,e\n3,f,g\n4,"h,i\n5,j,k\n');
    expect(said(found)).toEqual([["3", "f\n\ng"]]);
    expect(found.rejected.map(({ line, message }) => `${line} ${message}`).join()).toMatch(
      /^2 .*4 cells.*,3 .*no "id",5 a quote is never closed/,
    );
  });

  it("has its secrets masked", () => {
    const found = read("a.csv", `id,body\n1,"It logs ghp_${"a1B2".repeat(9)}"\n2,Fine\n`);
    expect(found.items.map(({ text }) => text)).toEqual(["It logs ••••••", "Fine"]);
  });
});

describe("a list of questions", () => {
  it.each([
    ["q.txt", "Who pays, and when?\r\n\r\n#4 is about what?"],
    ["q.md", "# Open questions\n\n1. Who pays, and when?\n- [ ] #4 is about what?\n"],
    ["q.json", '["Who pays, and when?", "#4 is about what?"]'],
    ["q.csv", "Question\nWho pays, and when?\n#4 is about what?\n"],
  ])("is read from %s", (name, content) => {
    expect(said(read(name, content, "question"))).toEqual([
      ["item-1", "Who pays, and when?"],
      ["item-2", "#4 is about what?"],
    ]);
  });
});

describe("a collection", () => {
  const collected = (glob, files) =>
    ontologyAt(writeFiles(workspaceWith({ "retriever.yaml": `collections:\n  Issue: "${glob}"\n` }), files));

  it("has a node for each issue of an export, which drafts are checked against", async () => {
    const ontology = await collected("tracker/*.{json,csv}", {
      "tracker/a.json": pretty(github),
      "tracker/b.csv": "Issue key,Summary,Labels,Labels,Description\nT-1,Labels fade,print,ink,The ink is thin.\n",
    });
    const first = async (text, id) => (await dedup(ontology, { text, id }, {})).candidates[0];
    expect(await first("The till freezes")).toMatchObject({ node_id: "4", title: ISSUES[0].title });
    expect((await first("The till freezes", "4"))?.node_id).not.toBe("4");
    expect(await first("thin ink")).toMatchObject({
      node_id: "T-1",
      source_file: "../../tracker/b.csv",
      source_line: 2,
    });
    expect(ontology.graph.byId("4").props).toMatchObject({ status: "OPEN", tags: ["bug"] });
    expect(ontology.graph.byId("T-1").props.tags).toEqual(["print", "ink"]);
  });

  it("reads no export that its glob does not ask for", async () => {
    const { graph } = await collected("notes", { "notes/a.md": "# A note", "notes/b.json": pretty(github) });
    expect(graph.nodeCount).toBe(1);
  });
});
