import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readGoldSet } from "../../../src/app/eval/gold-set.js";
import { metricNamed } from "../../../src/app/eval/metrics.js";
import { figuresOf, scoresOf } from "../../../src/app/eval/scores.js";
import { runCli } from "../../support/cli.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";

const hits = (...ids) => ids.map((id) => (typeof id === "string" ? { node_id: id } : id));
const labelled = (metric, grades, intent = "feature-locate") => ({
  intent,
  metric: metricNamed(metric),
  grades: new Map(Object.entries(grades)),
});

describe("scores", () => {
  test.each([
    ["MRR", 1 / 2],
    ["recall@2", 1 / 3],
    ["recall@20", 2 / 3],
    ["nDCG@10", (1 / Math.log2(3) + 3 / 2) / (3 + 2 / Math.log2(3) + 1 / 2)],
    ["abstain", 0],
  ])("%s ranks the answer, then what is related", (metric, score) => {
    const scores = scoresOf(labelled(metric, { a: 1, b: 3, c: 2 }), hits("x", "a"), hits("a", "b"));
    expect(scores).toMatchObject({ score: expect.closeTo(score, 10), right_first: false, missing: ["c"] });
  });

  test("only the first twenty count", () => {
    const others = hits(...Array.from({ length: 20 }, (_, i) => `x${i}`));
    expect(scoresOf(labelled("MRR", { a: 3 }), others, hits("a")).score).toBe(0);
  });

  test("a folded duplicate stands for its labelled twin, and a file for the nodes in it", () => {
    expect(scoresOf(labelled("MRR", { b: 3 }), hits({ node_id: "a", duplicates: ["b"] }), []).score).toBe(1);
    const inFiles = ["one.ts", "one.ts", "two.ts"].map((path, i) => ({ node_id: `n${i}`, location: { path } }));
    expect(scoresOf(labelled("MRR", { "two.ts": 3 }, "find-file"), hits("note", ...inFiles), []).score).toBe(1 / 2);
  });

  test("set-f1 judges the answer alone, and only of a set question", () => {
    const scored = (intent) => scoresOf(labelled("recall@20", { a: 1, b: 1, c: 1 }, intent), hits("a", "x"), hits("b"));
    expect([scored("enumerate").set_f1, scored("concept-discuss").set_f1]).toEqual([2 / 5, null]);
  });

  test("each confidence level has its share and its rate, and a right abstention counts", () => {
    const result = (confidence, question, answer) => {
      const scores = scoresOf(question, answer, hits("a"));
      return { intent: question.intent, metric: question.metric.name, confidence, loop: scores, one_pass: scores };
    };
    const [present, absent] = [labelled("MRR", { a: 3 }), labelled("abstain", {}, "absent")];
    const figures = figuresOf([
      result("HIGH", present, hits("a")),
      result("HIGH", absent, []),
      result("HIGH", present, []),
      result("LOW", absent, hits("x")),
    ]);
    expect(figures.confidence).toEqual([
      { level: "HIGH", answers: 3, share: 0.75, right_first: 2 / 3 },
      { level: "MEDIUM", answers: 0, share: 0, right_first: null },
      { level: "LOW", answers: 1, share: 0.25, right_first: 0 },
    ]);
    expect(figures).toMatchObject({ passed: true, answered: { questions: 2, loop: 0.5 }, set_f1: null });
  });
});

describe("gold sets", () => {
  const CLEAN = `queries:
  - id: 1
    question: Où est le café?
    intent: find-file
    metric: nDCG@10
    answer_set:
      - node: src/café.ts
        grade: 3
  - id: 2
    question: Skipped
    status: example
`;
  const ROW = {
    id: 1,
    question: "Où est le café?",
    intent: "find-file",
    answer_set: [{ node: "src/café.ts", grade: 3 }],
  };
  const read = (content, name = "gold.yaml") =>
    readGoldSet(join(writeFiles(scratchFolder(), { [name]: content }), name));

  test.each([
    ["clean", CLEAN, 2],
    ["a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`, 2],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le"), 2],
    ["Windows-1252", Buffer.from(CLEAN, "latin1"), 2],
    ["blank lines, and no final newline", `\n\n${CLEAN.trimEnd()}`, 4],
    [
      "other letter case",
      CLEAN.replace("queries", "Queries")
        .replace("answer_set", "AnswerSet")
        .replace("find-file", "Find_File")
        .replace("nDCG", "NDCG")
        .replace("example", "EXAMPLE"),
      2,
    ],
    ["decomposed accents", CLEAN.normalize("NFD"), 2],
    ["backslashes", CLEAN.replace("src/", "src\\"), 2],
    ["tabs", CLEAN.replaceAll("  ", "\t"), 2],
    ["a JSON array", JSON.stringify([ROW], null, 2), 2, "gold.json"],
    ["JSON with a comment", `// ours\n${JSON.stringify({ queries: [ROW] })}`, 2, "gold.json"],
    ["JSON Lines", `\n${jsonl([ROW])}`, 2, "gold.jsonl"],
  ])("%s", (_, content, line, name) => {
    const grades = new Map([["src/café.ts", 3]]);
    expect(read(content, name)).toMatchObject({
      questions: [{ id: "1", question: ROW.question, intent: "find-file", metric: { name: "nDCG@10" }, grades, line }],
      problems: [],
    });
  });

  test.each([
    ["{ intent: absent }", "no question"],
    ["{ question: q, intent: absent, metric: MAP }", "the metrics are"],
    ["{ question: q, intent: enumerate, answer_set: [] }", "answer_set is empty"],
    ["{ question: q, intent: enumerate, answer_set: [{ node: a, grade: best }] }", "from 1 to 3"],
    ["{ question: q, intent: enumerate, answer_set: [{ node: a, grade: 3 }, b] }", "from 1 to 3"],
    ["{ question: q, intent: feature-locat, metric: abstain }", 'Did you mean "feature-locate"'],
    ["{ id: 1, question: q, intent: absent }", "also at line 2"],
  ])("%s is reported with its line", (entry, cause) => {
    const { questions, problems } = read(`${CLEAN}  - ${entry}\n`);
    expect(questions[0].id).toBe("1");
    expect(problems).toMatchObject([{ line: 12, message: expect.stringContaining(cause) }]);
  });

  test("merge conflicts are named as such", () => {
    expect(read(`${CLEAN}<<<<<<< ours\n=======\n>>>>>>> theirs\n`).problems[0].message).toContain("merge-conflict");
  });

  test.each(["", "queries: []", "questions:\n  - question: q", "just words"])("%j has nothing to score", (content) => {
    expect(() => read(content)).toThrow("no question to score");
  });
});

describe("the command", () => {
  const gold = (id, question, node) =>
    `queries:\n  - { id: ${id}, question: ${question}, intent: feature-locate, ` +
    `answer_set: [{ node: ${node}, grade: 3 }] }\n`;
  const nodes = jsonl([
    { id: "N-1", label: "Note", title: "Kettle descaling", text: "The kettle is descaled with vinegar." },
    { id: "N-2", label: "Note", title: "Bicycle storage", text: "Bicycles go in the shed." },
  ]);

  test("passes on the substrate's own gold set, and fails when another falls under a floor", async () => {
    const workspace = workspaceWith({
      "nodes.jsonl": nodes,
      "query-gold-set.yml": gold("Q1", "kettle descaling", "N-1"),
    });
    const passing = await runCli(["eval", "--workspace", workspace]);
    expect(passing).toMatchObject({ status: 0, stderr: "" });
    expect(passing.stdout).toMatch(/feature-locate +MRR +1 +1\.00 +1\.00 +0\.75 +pass/);

    writeFiles(workspace, { "more.yaml": gold("Q2", "bicycle storage", "N-9") });
    const flags = ["eval", "--gold", "lineage/shop/query-gold-set.yml", "--gold", "more.yaml", "--misses"];
    const failing = await runCli(flags, { cwd: workspace });
    expect(failing.status).toBe(1);
    expect(failing.stdout).toMatch(/^Q2 +MRR 0\.00[\s\S]*0\.50 +0\.75 +FAIL[\s\S]*The gate fails: feature-locate/);
    expect(failing.stderr).toContain('"N-9" (more.yaml:2)');
    const report = (await runCli([...flags, "--json", "--mode", "hybrid"], { cwd: workspace })).json();
    expect(report).toMatchObject({ passed: false, classes: [{ loop: 0.5 }], search: { mode: "lexical" } });
    expect(report.warnings.join()).toContain("no embeddings are built");
  });

  test("names the remedy when there is no gold set", async () => {
    const workspace = workspaceWith({ "nodes.jsonl": nodes });
    for (const flags of [[], ["--gold", "absent.yaml"], ["--gold", "lineage"]]) {
      const { status, stderr } = await runCli(["eval", ...flags], { cwd: workspace });
      expect([status, stderr]).toEqual([2, expect.stringContaining("--gold")]);
    }
  });
});
