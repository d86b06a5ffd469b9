import { Script } from "node:vm";
import { expect, test, vi } from "vitest";
import { searchTool } from "../../../src/query/tools/search.js";
import { runCli } from "../../support/cli.js";
import { harbour } from "../../support/harbour.js";
import { ontologyAt, ontologyWith } from "../../support/ontology.js";

const workspace = await harbour({ "a_test.py": "mooring_fee(1)\n" });
const grep = (ontology, text, more) => searchTool.run(ontology, { text, regex: true, limit: 1000, ...more });
const linesOf = ({ results }) =>
  results.flatMap(({ title, matches }) => matches.map(({ path, line }) => `${title} ${path}:${line}`));

test("gives every matching line under its function, the product's before the tests'", async () => {
  const ontology = await ontologyAt(workspace);
  expect(linesOf(await grep(ontology, "mooring_fee\\("))).toEqual([
    "mooring_fee harbour/berths.py:15",
    "Tug.fits harbour/tugs.py:6",
    "a_test.py a_test.py:1",
    "test_fee tests/test_berths.py:5",
  ]);
  expect((await grep(ontology, "^CLASS")).total).toBe(0);
  expect((await grep(ontology, "(?i)^CLASS", { where: { path: "*tugs.py" } })).results).toMatchObject([
    { title: "Tug" },
  ]);
  const { stdout } = await runCli(["search", "--regex", "day = day"], { cwd: workspace });
  expect(stdout.match(/harbour\/tides\.py:\d+ +day = day/g)).toHaveLength(400);
});

test("pages without losing a line, and says where the rest are", async () => {
  const ontology = await ontologyAt(workspace);
  const whole = await grep(ontology, "return|day");
  const paged = [];
  for (let more = { offset: 0 }; more; ) {
    const page = await grep(ontology, "return|day", { limit: 50, offset: more.offset });
    paged.push(...linesOf(page));
    more = page.more;
    expect((page.more_in ?? []).reduce((sum, { lines }) => sum + lines, 0)).toBe(whole.line_count - paged.length);
  }
  expect(paged).toEqual(linesOf(whole));
});

test("searches records too, and cuts a long line around its match", async () => {
  const ontology = await ontologyWith([{ id: "N-1", text: `${"ebb ".repeat(200)}FLOOD-7${" ebb".repeat(200)}` }]);
  const [{ matches }] = (await grep(ontology, "FLOOD-\\d")).results;
  expect(matches).toEqual([
    { path: "nodes.jsonl", line: 1, text: expect.stringMatching(/^….{40,60}FLOOD-7.{100,150}…$/) },
  ]);
});

test("a secret can be neither shown nor guessed", async () => {
  const ontology = await ontologyAt(workspace);
  expect((await grep(ontology, "SECRET_KEY")).results[0].matches[0].text).toMatch(/^SECRET_KEY = "•+"$/);
  expect((await grep(ontology, 'SECRET_KEY = "k9')).total).toBe(0);
});

test("a broken pattern, and one that would never end, are refused", async () => {
  const ontology = await ontologyWith([{ id: "N-1", text: `${"a".repeat(80)}!` }]);
  await expect(grep(ontology, "fits(")).rejects.toThrow("Put a backslash");
  // The same limit, with a hundredth of the wait.
  const run = Script.prototype.runInContext;
  vi.spyOn(Script.prototype, "runInContext").mockImplementation(function (context, { timeout }) {
    return run.call(this, context, { timeout: Math.ceil(timeout / 100) });
  });
  await expect(grep(ontology, "^(a+)+$")).rejects.toThrow("takes too long");
});
