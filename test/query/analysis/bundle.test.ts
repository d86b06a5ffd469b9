import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { InputError, openRetriever } from "../../../src/index.js";
import { extractedWorkspace, open, ZOO } from "../../support/checkouts.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";

const TASK = "change the portion that KeeperFeeding.portion gives each animal";
const tokensIn = (text) => Math.ceil(Buffer.byteLength(text) / 3);

describe("on an extracted repository", () => {
  let [workspace, zoo] = ["", undefined];
  beforeAll(async () => {
    ({ workspace } = await extractedWorkspace({ zoo: ZOO }));
    zoo = await openRetriever({ workspace });
    return () => zoo.close();
  });

  test("it quotes whole ranges exactly as they are on disk, none twice, what the task names first", async () => {
    const { items } = await zoo.bundle(TASK, { format: "json" });
    expect(items[0]).toMatchObject({
      title: "KeeperFeeding.portion",
      cite: "src/main/java/zoo/KeeperFeeding.java:4-6",
    });
    expect(items.length).toBeGreaterThan(3);
    const quoted = items.flatMap(({ origin, path, line, end_line, text }) => {
      if (origin !== "source") return [];
      const lines = readFileSync(join(workspace, "zoo", path), "utf8")
        .split("\n")
        .slice(line - 1, end_line);
      expect(text).toBe(lines.join("\n"));
      return lines.map((_, i) => `${path}:${line + i}`);
    });
    expect(new Set(quoted).size).toBe(quoted.length);
  });

  test("the files view has one card a file, and no source", async () => {
    const { files, items, markdown } = await zoo.bundle(TASK, { view: "files" });
    expect(files[0]).toMatchObject({ path: "src/main/java/zoo/KeeperFeeding.java" });
    expect(new Set(files.map(({ path }) => path)).size).toBe(files.length);
    expect([items, markdown.includes("animal.length()")]).toEqual([[], false]);
  });

  test("it ends with what was left out, and what the graph lacks", async () => {
    const { markdown, left_out } = await zoo.bundle(`${TASK}, by DietChart`, { budget: 350 });
    expect(left_out.total).toBeGreaterThan(0);
    expect(markdown).toMatch(/## Left out\n\n- [\s\S]*## Open questions\n[\s\S]*DietChart/);
  });

  test.each([[[]], [["--json"]]])("what the command prints with %j is within the budget", async (flags) => {
    const { stdout } = await runCli(["bundle", TASK, "--budget", "600", "--workspace", workspace, ...flags]);
    expect(stdout).toContain("animal.length()");
    expect(tokensIn(stdout)).toBeLessThanOrEqual(600);
  });
});

test("a changed file is never quoted by its old line numbers", async () => {
  const code = "export function weigh() {\n  return 'heavy';\n}\n";
  const { workspace } = await extractedWorkspace({ app: { "scale.ts": code } });
  writeFiles(join(workspace, "app"), { "scale.ts": `// one\n// two\n// three\n${code}` });
  const { items } = await (await open(workspace)).bundle("weigh something heavy");
  expect(items.filter(({ origin }) => origin === "source")).toMatchObject([{ kind: "function", cite: "scale.ts:4-6" }]);
});

test("a function too long for the budget gives the part that matches", async () => {
  const steps = Array.from({ length: 400 }, (_, i) => `  total += ${i === 300 ? "tareWeight" : `step${i}`};`);
  const { workspace } = await extractedWorkspace({
    app: { "scale.ts": `function weigh() {\n${steps.join("\n")}\n}\n` },
  });
  const { markdown } = await (await open(workspace)).bundle("subtract the tare weight", { budget: 1500 });
  expect(markdown).toContain("total += tareWeight;");
});

test("records are quoted by section, from the loop's answer on", async () => {
  const shop = await open(EXAMPLE, { repo: "bookshop" });
  const task = "stop a double click from charging the customer twice";
  const [{ items }, { answer }] = [await shop.bundle(task, { format: "json" }), await shop.retrieve(task)];
  expect(items[0]).toMatchObject({ node_id: answer[0].node_id, origin: "record", why: "answers the task" });
});

test("a hand-kept row is quoted from the checkout, but never from outside it or from a secret", async () => {
  const outer = writeFiles(scratchFolder(), {
    "outside.txt": "beyond the root",
    "app/.env": "TILL=hidden value",
    "app/Till.java": "class Till {\n  @Timed\n  int count() {\n    return 7;\n  }\n\n  int other() {}\n}\n",
  });
  const paths = ["Till.java:2", "../outside.txt", ".env"];
  const workspace = graphWorkspace(paths.map((path, n) => ({ id: `n${n}`, title: "till", path })));
  const { markdown } = await (await open(workspace, { source: join(outer, "app") })).bundle("till");
  expect(markdown).toContain("`Till.java:2-5`\n```java\n  @Timed\n  int count() {\n    return 7;\n  }\n```");
  expect(markdown).not.toMatch(/beyond the root|hidden value/);
});

test("a fence in a record cannot end its quotation", async () => {
  const graph = await open(graphWorkspace([{ id: "n", label: "Note", title: "till", text: "a\n````\nb" }]));
  expect((await graph.bundle("till")).markdown).toContain("`````\na\n````\nb\n`````");
});

test("a task that matches nothing, an empty one and a tiny budget each say so", async () => {
  const graph = await open(graphWorkspace([{ id: "n", title: "till" }]));
  expect(await graph.bundle("zebra")).toMatchObject({
    items: [],
    open_questions: expect.arrayContaining(["Nothing in the graph matches the task."]),
  });
  await expect(graph.bundle(" ")).rejects.toThrow("The task is empty");
  await expect(graph.bundle("till", { budget: 5 })).rejects.toThrow(InputError);
});

test("any bundle keeps to its budget, cuts no section, and accounts for all that it leaves out", async () => {
  const word = fc.constantFrom("till", "drawer", "coin", "金庫", "`", '"', "\n", "x".repeat(90));
  const text = fc.array(word, { maxLength: 120, size: "max" }).map((words) => `till ${words.join(" ")} end`);
  const options = fc.record({
    budget: fc.integer({ min: 260, max: 2500 }),
    format: fc.constantFrom("markdown", "json"),
    view: fc.constantFrom("evidence", "files"),
  });
  const property = fc.asyncProperty(fc.array(text, { minLength: 1 }), options, async (texts, options) => {
    const nodes = texts.map((text, n) => ({ id: `n${n}`, label: "Note", title: `Till ${n}`, text }));
    const graph = await openRetriever({ workspace: graphWorkspace(nodes), refresh: false });
    const bundle = await graph.bundle("till drawer", options);
    const whole = await graph.bundle("till drawer", { budget: 1e6, format: "json" });
    await graph.close();

    expect(tokensIn(bundle.markdown ?? JSON.stringify(bundle, null, 2))).toBeLessThanOrEqual(bundle.tokens);
    expect(bundle.tokens).toBeLessThanOrEqual(options.budget);
    if (options.view === "files") return;
    expect(bundle.items.length + bundle.left_out.total).toBe(whole.items.length);
    for (const item of bundle.items) expect(item.text ?? bundle.markdown).toContain(texts[item.node_id.slice(1)]);
    expect(new Set(whole.items.map(({ text }) => text)).size).toBe(whole.items.length);
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});
