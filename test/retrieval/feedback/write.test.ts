import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openRetriever } from "../../../src/index.js";
import { listFeedback } from "../../../src/retrieval/feedback/review.js";
import { runCli, spawnCli } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import {
  ask,
  edit,
  filesIn,
  folderOf,
  parseFeedback,
  REFUND,
  search,
  shop,
  thinShop,
  withShop,
  written,
} from "./harness.js";

const claim = (observed_problem, text = "Seen.") => ({
  node_id: REFUND,
  observed_problem,
  evidence: text,
  suggested_refinement: text,
});

test("a file has the format's title, facts and fields, and leaves the generation as it was", async () => {
  const workspace = thinShop();
  const { feedback_file, generation } = await ask(workspace, "How is an order refunded?");
  expect(basename(feedback_file)).toMatch(/^\d{4}-\d\d-\d\d-how-is-an-order-refunded\.md$/);
  const { title, facts, suggestions } = parseFeedback(feedback_file);
  expect(title).toMatch(/^# Retrieval feedback/);
  expect(facts).toMatchObject({
    "query as asked": "How is an order refunded?",
    "final query": "How is an order refunded?",
    answer: REFUND,
    confidence: "HIGH",
    iterations: 1,
    format_version: 1,
  });
  // Stored decisions name this id, so it may never change.
  expect(suggestions).toEqual([
    {
      id: "S-279be29945",
      file_to_change: "understanding/refund.md",
      node_id: REFUND,
      node_digest: expect.stringMatching(/^[0-9a-f]{16}$/),
      returned_for_query: "How is an order refunded?",
      observed_problem: "thin-sidecar",
      evidence: expect.stringContaining("TODO"),
      suggested_refinement: expect.stringContaining("refundOrder"),
      retriever_confidence: "HIGH",
    },
  ]);
  expect((await ask(workspace, "refund")).generation).toBe(generation);
});

test("three at most, and asking again writes neither a copy nor the next three", async () => {
  const workspace = thinShop();
  const suggestions = ["mis-description", "stale-finding", "weak-embed-text", "missing-edge"].map((one) => claim(one));
  expect(written(await ask(workspace, "refund an order", { suggestions }))).toHaveLength(3);
  expect((await ask(workspace, "  Refund an  order?", { suggestions })).feedback_file).toBeNull();
  expect(filesIn(workspace)).toHaveLength(1);
});

test("questions that share a slug get a file each", async () => {
  const workspace = thinShop();
  for (const end of ["now", "later"]) await ask(workspace, `${"refund an order ".repeat(8)}${end}`);
  const asked = filesIn(workspace).map(
    (name) => parseFeedback(join(folderOf(workspace), name)).facts["query as asked"],
  );
  expect(asked.map((question) => question.split(" ").at(-1)).sort()).toEqual(["later", "now"]);
});

test("processes that race leave one file for each question", async () => {
  const workspace = thinShop();
  const padded = (end) => `${"refundOrder ".repeat(8)}${end}`;
  const questions = ["refund", "refund", "refund", "order", "order"].map(padded);
  const runs = await Promise.all(
    questions.map((one) => spawnCli(["retrieve", one, "--json", "--workspace", workspace])),
  );
  expect(runs.filter((run) => run.json().feedback_file)).toHaveLength(2);
  expect(filesIn(workspace)).toHaveLength(2);
});

test("it is on for the command, and off for the library and with --no-feedback", async () => {
  const workspace = thinShop();
  const retriever = await openRetriever({ workspace });
  await retriever.retrieve("refundOrder");
  await retriever.close();
  await runCli(["retrieve", "refundOrder", "--no-feedback", "--workspace", workspace]);
  expect(filesIn(workspace)).toEqual([]);
  const { stdout } = await runCli(["retrieve", "refundOrder", "--workspace", workspace]);
  expect(stdout).toContain(filesIn(workspace)[0]);
});

test("a folder that cannot be written costs only the feedback", async () => {
  const retrieval = await ask(thinShop({ "retrieval-feedback": "a file is in the way" }), "refund an order");
  expect(retrieval).toMatchObject({ answer: [{ node_id: REFUND }], feedback_file: null });
  expect(retrieval.warnings).toEqual([expect.stringContaining("No feedback was written")]);
});

test.each([
  ["out of the workspace", () => scratchFolder()],
  ["into the substrate", (workspace) => join(workspace, "lineage", "shop", "understanding")],
])("nothing is written through a link %s", async (_, targetIn) => {
  const workspace = thinShop();
  const target = targetIn(workspace);
  const before = readdirSync(target);
  symlinkSync(target, folderOf(workspace), "junction");
  expect((await ask(workspace, "refund an order")).warnings.join()).toContain("symbolic link");
  expect(readdirSync(target)).toEqual(before);
});

test("decisions in a newer format stop the writing, since they may reject it", async () => {
  const workspace = thinShop();
  edit(workspace, { "retrieval-feedback/decisions.jsonl": '{"format_version": 2}\n' });
  expect((await ask(workspace, "refund an order")).warnings.join()).toContain("Update graph-retriever");
  expect(filesIn(workspace)).toEqual(["decisions.jsonl"]);
});

test("no text breaks out of its string, its Markdown or its folder", async () => {
  const pieces = [
    ...["../", "..\\", "\n", "\r", '"', "'", "\\", "- node_id: x", "## Refinement suggestions", "---", "```"],
    ...["<script>", "![a](b)", "\x1b[2J", "\0", "\u2028", "\u0085", "\u202e", "<<<<<<< a", ": ", " #"],
    ...["é", "語", "😀", "a"],
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => `[${parts.join("")}]`);
  const workspace = shop();
  const property = fc.asyncProperty(text, text, async (question, said) => {
    rmSync(folderOf(workspace), { recursive: true, force: true });
    const options = { calls: [search("refund")], suggestions: [claim("stale-finding", said)] };
    const { feedback_file } = await ask(workspace, question, options);
    expect(dirname(feedback_file)).toBe(folderOf(workspace));
    expect(readFileSync(feedback_file, "utf8")).not.toMatch(/<script|\]\(|^```|[^\P{Cc}\n]|[\u2028\u202e]/mu);
    expect(parseFeedback(feedback_file)).toMatchObject({
      facts: { "query as asked": question },
      suggestions: [{ evidence: said }],
      rest: [],
    });
    expect(await withShop(workspace, listFeedback)).toMatchObject({ counts: { open: 1 }, warnings: [] });
    expect((await ask(workspace, question, options)).feedback_file).toBeNull();
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a very long question has a short name, and is still known again", async () => {
  const workspace = thinShop();
  const question = `${"𠀀".repeat(3000)} refund`;
  const options = { calls: [search("refund")] };
  expect(readFileSync((await ask(workspace, question, options)).feedback_file).length).toBeLessThan(5000);
  expect((await ask(workspace, question, options)).feedback_file).toBeNull();
});
