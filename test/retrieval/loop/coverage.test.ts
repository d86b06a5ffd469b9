import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { nodeTool } from "../../../src/query/tools/node.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { coverageSettings } from "../../../src/retrieval/loop/coverage-options.js";
import { Run } from "../../../src/retrieval/loop/run.js";
import { runCli } from "../../support/cli.js";
import { jsonl, workspaceWith } from "../../support/files.js";

const note = (id, date, title, text) => ({ id, label: "Note", title, text, metadata: { date } });
const QUESTION = "kettle descaled vinegar";
const ONLY = (name) => ({ weights: { coverage: 0, confidence: 0, freshness: 0, support: 0, [name]: 1 } });

const workspace = workspaceWith({
  "nodes.jsonl": jsonl([
    note("N-1", "2020-01-01", "Kettle care", "The kettle is descaled with vinegar."),
    note("N-2", "2020-01-01", "Pantry", "Vinegar stands on the top handle."),
    note("N-3", "2020-01-03", "Shed", "Bicycles go there."),
  ]),
  "edges.jsonl": jsonl([{ src: "N-1", dst: "N-2", type: "depends_on" }]),
});
const handle = indexHandleFor({ workspace });
afterAll(() => handle.close());

/** The review after one search, and a read of each hit. */
const review = (coverage, { question = QUESTION, read = true, answer = undefined } = {}) =>
  handle.use(async (ontology) => {
    const run = new Run(ontology, question, { coverage });
    const { output } = await run.call(searchTool, { text: question }, "");
    for (const { node_id } of read ? output.results : []) await run.call(nodeTool, { id: node_id }, "");
    run.release();
    return run.review(answer);
  });

describe("decisions", () => {
  test("act when what was read covers the question, and escalate when nothing does", async () => {
    expect(await review()).toMatchObject({ decision: "act", goal_state: "active", gaps: [] });
    expect((await review()).uncertainty_score).toBeLessThan(0.05);
    expect(await review({}, { question: "zeppelin mooring" })).toMatchObject({
      decision: "escalate",
      goal_state: "blocked",
      risk_score: 1,
      gaps: expect.arrayContaining([expect.stringContaining("zeppelin")]),
    });
  });

  test("a claim counts for nothing until the ledger bears it out", async () => {
    expect((await review({}, { read: false, answer: ["N-1"] })).decision).not.toBe("act");
    expect((await review({}, { question: "zeppelin mooring", answer: ["N-1"] })).decision).toBe("escalate");
  });

  test("thresholds divide the score, and reaching one is enough", async () => {
    const decided = async (act, learn) => (await review({ ...ONLY("support"), thresholds: { act, learn } })).decision;
    expect([await decided(0.5, 0.4), await decided(0.6, 0.5), await decided(0.7, 0.6)]).toEqual([
      "act",
      "learn",
      "escalate",
    ]);
  });

  test("too few nodes rule out act", async () => {
    expect((await review({ min_context_nodes: 2 })).decision).toBe("act");
    expect(await review({ min_context_nodes: 9 })).toMatchObject({
      decision: "learn",
      goal_state: "proposed",
      gaps: [expect.stringContaining("2 of the 9")],
    });
  });
});

describe("options", () => {
  const score = async (options) => (await review(options)).coverage_score;

  test("support is the edges within the top_k, against the target", async () => {
    const support = (options) => score({ ...ONLY("support"), ...options });
    expect([await support(), await support({ graph_support_target: 4 }), await support({ top_k: 1 })]).toEqual([
      0.5, 0.25, 0,
    ]);
    expect(await support({ top_k: 1, graph_support_target: 0 })).toBe(1);
  });

  test("age counts only with a half-life, and from the substrate's newest date", async () => {
    const freshness = (freshness_half_life_hours) => score({ ...ONLY("freshness"), freshness_half_life_hours });
    expect([await freshness(), await freshness(48), await freshness(24)]).toEqual([1, 0.5, 0.25]);
  });

  test.each([
    ["2020-01-02 12:00", 0.5, []],
    ["2020-01-02T14:00:00+02:00", 0.5, []],
    ["01/02/2020", 1, ["the age of N-1 is not known: write its date, 01/02/2020, as YYYY-MM-DD"]],
  ])("the date %s is read the same anywhere, or not guessed at", async (date, coverage_score, gaps) => {
    const nodes = [note("N-1", date, "Kettle", "It is descaled with vinegar."), note("N-2", "2020-01-03", "Shed", "")];
    const flags = ["--freshness-half-life-hours", "12", "--weights", "coverage=0,confidence=0,support=0", "--json"];
    const cwd = workspaceWith({ "nodes.jsonl": jsonl(nodes) });
    const { json } = await runCli(["coverage", QUESTION, ...flags], { cwd, env: { TZ: "Asia/Tokyo" } });
    expect(json()).toMatchObject({ coverage_score, gaps });
  });

  test("weights are shares, with the documented defaults", async () => {
    expect(await score()).toBeCloseTo(0.4 + 0.3 + 0.2 + 0.1 / 2);
    expect(await score({ weights: { coverage: 3, confidence: 0, freshness: 0, support: 1 } })).toBeCloseTo(3.5 / 4);
  });

  test("failures and contradictions raise the risk, and leave the coverage alone", async () => {
    const after = (...statuses) => review({ outcomes: statuses.map((status) => ({ status, note: "it broke" })) });
    const [clean, failed, contradicted] = [await review(), await after("failure"), await after("contradiction")];
    expect(await after("success")).toEqual(clean);
    expect(failed).toMatchObject({ coverage_score: clean.coverage_score, gaps: ["an earlier failure: it broke"] });
    expect(failed.risk_score).toBeGreaterThan(clean.risk_score);
    expect(contradicted.risk_score).toBeGreaterThan(failed.risk_score);
    expect((await review({ ...ONLY("coverage"), outcomes: [{ status: "contradiction" }] })).decision).toBe("learn");
    expect((await after("contradiction", "contradiction", "failure")).decision).toBe("escalate");
  });

  test("scores stay between 0 and 1, and a further setback never lowers the risk", async () => {
    const weight = fc.integer({ min: 1, max: 50 });
    const options = fc.record({
      top_k: fc.integer({ min: 1, max: 9 }),
      freshness_half_life_hours: fc.integer({ min: 1, max: 999 }),
      weights: fc.record({ coverage: weight, support: weight }),
      outcomes: fc.array(fc.record({ status: fc.constantFrom("success", "failure", "contradiction") })),
    });
    const property = fc.asyncProperty(options, async (given) => {
      const [before, after] = [await review(given), await review({ ...given, known_gaps: ["the rota"] })];
      for (const name of ["coverage_score", "uncertainty_score", "risk_score"])
        expect(Math.abs(before[name] - 0.5)).toBeLessThanOrEqual(0.5);
      expect(after.risk_score).toBeGreaterThanOrEqual(before.risk_score);
      expect(after.gaps).toContain("the rota");
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });

  test.each([
    [{ topk: 3 }, "Use top_k"],
    [{ top_k: 1.5 }, "whole number"],
    [{ top_k: 2, min_context_nodes: 3 }, "at most top_k"],
    [{ freshness_half_life_hours: 0 }, "more than 0"],
    [{ graph_support_target: "2" }, "must be a number"],
    [{ weights: { suport: 1 } }, "Use support"],
    [{ weights: [1, 2] }, "by its name"],
    [{ weights: { coverage: Infinity } }, "must be a number"],
    [{ weights: { ...ONLY("support").weights, support: 0 } }, "at least one weight"],
    [{ thresholds: { act: 0.3 } }, "learn 0.4 and act 0.3"],
    [{ outcomes: ["failure"] }, "each has a status"],
    [{ known_gaps: "the rota" }, "list of texts"],
  ])("%j is refused", (options, remedy) => {
    expect(() => coverageSettings(options)).toThrow(remedy);
  });
});

describe("the command", () => {
  const coverage = (flags, input) => runCli(["coverage", "--workspace", workspace, ...flags], { input });

  test("gives the decision for a question from stdin", async () => {
    expect(await coverage([], QUESTION)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^act: .* active/) });
  });

  test("passes on every option", async () => {
    const flags = "--top-k 4 --min-context-nodes 4 --freshness-half-life-hours 48 --graph-support-target 0 --json";
    const shares = "--weights coverage=0,confidence=0 --weights freshness=1,support=1 --thresholds act=0.6,learn=.1";
    const told = ["--outcome", "Failure: it leaked: twice", "--known-gap", "the rota"];
    expect((await coverage([QUESTION, ...flags.split(" "), ...shares.split(" "), ...told])).json()).toMatchObject({
      decision: "learn",
      coverage_score: 0.75,
      risk_score: 0.43,
      gaps: [expect.stringContaining("of the 4"), "an earlier failure: it leaked: twice", "the rota"],
      rationale: expect.stringContaining("act needs 0.6, and learn 0.1"),
    });
  });

  test.each([
    ["--weights", "coverage"],
    ["--weights", "luck=1"],
    ["--thresholds", "act=high"],
    ["--outcome", "meh"],
  ])("refuses %s %s", async (...flags) => {
    expect(await coverage([QUESTION, ...flags])).toMatchObject({ status: 2, stdout: "" });
  });
});
