import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocuments } from "../../bench/documents.mjs";
import { ratioAtMost, timesFaster } from "../../bench/figures.mjs";
import { generateSubstrate } from "../../bench/generator/substrate.mjs";
import { scratchFolder } from "../support/files.js";

function generate(seed) {
  const workspace = scratchFolder();
  generateSubstrate(workspace, { scale: 0.01, seed });
  return { workspace, documents: () => readDocuments(join(workspace, "lineage", "bench")) };
}

test("the seed alone decides the substrate", () => {
  expect(generate("a").documents()).toEqual(generate("a").documents());
  expect(generate("a").documents()).not.toEqual(generate("b").documents());
});

test("a target is met, missed, or left unjudged when a side was not measured", () => {
  const line = { values: { "graph-retriever": 100, minisearch: 400 } };
  expect([timesFaster(line, 4).met, timesFaster(line, 5).met]).toEqual([true, false]);
  expect([ratioAtMost(line, 0.25).met, ratioAtMost(line, 0.2).met]).toEqual([true, false]);
  expect(timesFaster({ values: { "graph-retriever": 100 } }, 5).met).toBeUndefined();
});

test("the benchmark measures a substrate that it is pointed at, and leaves it unchanged", () => {
  const { workspace, documents } = generate("a");
  const before = documents();
  const flags = "--repo bench --peers minisearch --runs 1 --builds 1 --questions 5 --json".split(" ");
  const output = execFileSync(process.execPath, ["bench/main.mjs", "--workspace", workspace, ...flags], {
    stdio: "pipe",
  });
  const [{ figures, failures }] = JSON.parse(output).substrates;
  expect(failures).toEqual([]);
  expect(figures.map(({ values }) => values["graph-retriever"] > 0)).toEqual(Array(10).fill(true));
  expect(documents()).toEqual(before);
});
