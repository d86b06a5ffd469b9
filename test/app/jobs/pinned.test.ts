import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { readItems } from "../../../src/app/jobs/input/read.js";
import { pinsOf } from "../../../src/app/jobs/pins.js";
import { runDurably } from "../../../src/app/jobs/run.js";
import { perform } from "../../../src/app/jobs/task.js";
import { digest } from "../../../src/base/digest.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { jsonl } from "../../support/files.js";
import { ontologyAt } from "../../support/ontology.js";
import { FINDINGS, job } from "./harness.js";

const BATCH = { command: "batch", planner: "local" };
const DEDUP = { command: "dedup", planner: "local" };
const QUESTIONS = FINDINGS.map(({ id, title }) => ({ id, question: title }));
const NODES = "lineage/shop/nodes.jsonl";

async function opened(rows, task) {
  const run = job(rows);
  const ontology = await ontologyAt(run.cwd);
  const [input, out] = [join(run.cwd, "in.jsonl"), join(run.cwd, "out.jsonl")];
  const items = () => readItems(input, task.command === "dedup" ? "text" : "question");
  return {
    ...run,
    ontology,
    finish: (onProgress = () => {}) => runDurably(ontology, task, items(), { input, out, onProgress, warn() {} }),
    /** What 0.1.0 left, when it read the input as these pairs of id and text. */
    async leftByFirstRelease(pairs, done, changes = {}) {
      const checkpoint = {
        format: "graph-retriever-run",
        format_version: 1,
        ...(await pinsOf(ontology, task)),
        input: digest(pairs.map((pair) => digest(JSON.stringify(pair))).join()),
        lost_tokens: 0,
        ...changes,
      };
      run.write({ "out.jsonl": jsonl(done), "out.jsonl.checkpoint": JSON.stringify(checkpoint) });
    },
  };
}

describe("a batch", () => {
  it.each([
    ["edited", (run) => run.write({ [NODES]: jsonl(FINDINGS.slice(0, 1)) })],
    ["removed", (run) => rmSync(join(run.cwd, NODES))],
  ])("is answered from its own generation when the ontology is %s meanwhile", async (_what, change) => {
    const run = await opened(QUESTIONS, BATCH);
    expect(await run.finish((done) => done === 1 && change(run))).toMatchObject({ done: FINDINGS.length });
    expect(run.rows().map(({ answer }) => answer[0]?.node_id)).toEqual(FINDINGS.map(({ id }) => id));
    expect(run.rows().map(({ warnings }) => /nodes\.jsonl changed/.test(warnings.join()))).toEqual(
      FINDINGS.map((_, index) => index > 0),
    );
  });

  it("fails a question whose search broke, and answers it the next time", async () => {
    const run = await opened(QUESTIONS.slice(0, 1), BATCH);
    const broken = vi.spyOn(searchTool, "run").mockRejectedValue(new Error("EMFILE: too many open files"));
    const first = await run.finish().finally(() => broken.mockRestore());
    expect(first).toMatchObject({ done: 0, unfinished: [{ reason: expect.stringContaining("EMFILE") }] });
    expect(await run.finish()).toMatchObject({ done: 1, earlier: 0 });
  });

  it("fails a question whose time ran out before anything was found", async () => {
    const { ontology } = await opened([], BATCH);
    const stuck = vi.spyOn(searchTool, "run").mockReturnValue(new Promise(() => {}));
    const item = { id: "a", text: FINDINGS[0].title };
    const row = await perform(ontology, { ...BATCH, deadlineMs: 20 }, item).finally(() => stuck.mockRestore());
    expect(row).toMatchObject({ answer: [], error: expect.stringContaining("ran out") });
  });
});

describe("a run that the first release began", () => {
  const kept = (id) => ({ id, verdict: "new", score: 0, candidates: [], reason: "Kept." });

  it("keeps its rows, but for those whose body was ignored", async () => {
    const rows = [
      { id: "a", text: "Shelves" },
      { id: "b", title: "Seen today", body: FINDINGS[1].text },
    ];
    const run = await opened(rows, DEDUP);
    await run.leftByFirstRelease(
      [
        ["a", "Shelves"],
        ["b", "Seen today"],
      ],
      [kept("a"), kept("b")],
    );
    expect(await run.finish()).toMatchObject({ done: 2, earlier: 1 });
    expect([run.rows()[0].reason, run.rows()[1].candidates[0].node_id]).toEqual(["Kept.", "BUG-2"]);
    expect(await run.finish()).toMatchObject({ done: 2, earlier: 2 });
    run.write({ "in.jsonl": jsonl([rows[0], { ...rows[1], body: "Other." }]) });
    await expect(run.finish()).rejects.toThrow("the input has changed");
  });

  it("resumes though the prompt is new", async () => {
    const run = await opened([{ id: "a", text: "Shelves" }], { ...DEDUP, planner: "claude" });
    await run.leftByFirstRelease([["a", "Shelves"]], [kept("a")], { prompt: "older" });
    expect(await run.finish()).toMatchObject({ done: 1, earlier: 1 });
  });

  it("answers again what an edit left empty", async () => {
    const [{ id, question }] = QUESTIONS;
    const run = await opened([{ id, question }], BATCH);
    const warnings = ["Hits from nodes.jsonl were left out, because it changed after indexing. Ask again."];
    await run.leftByFirstRelease([[id, question]], [{ id, answer: [], trace: [], warnings }]);
    expect(await run.finish()).toMatchObject({ done: 1, earlier: 0 });
    expect(run.rows()[0].answer[0].node_id).toBe(id);
  });
});
