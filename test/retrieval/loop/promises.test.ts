import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { Socket } from "node:net";
import { extname, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { digest } from "../../../src/base/digest.js";
import { nodeTool } from "../../../src/query/tools/node.js";
import { traverseTool } from "../../../src/query/tools/traverse.js";
import { retrieve } from "../../../src/retrieval/library/retrieve.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { idsOf, ontologyAt, ontologyWith } from "../../support/ontology.js";
import { finish, notesWorkspace, play, read, scripted, search, use } from "./harness.js";

const QUESTIONS = ["Why was the last copy of a book oversold?", "What endpoints does the order API expose?"];
const SIDECAR = '---\nnode_id: "N-1"\n---\n\n## understanding\n\nThe wick is trimmed at dusk.\n';

function example() {
  const workspace = scratchFolder();
  const dir = join(workspace, "lineage/bookshop");
  cpSync("lineage/bookshop", dir, { recursive: true, filter: (path) => !path.includes("retrieval-feedback") });
  return { workspace, dir };
}
/** For the tests that change no file. */
const unchanged = example();
const notes = (files) => ontologyAt(notesWorkspace(files));
const filesIn = (dir) => readdirSync(dir, { recursive: true }).filter((file) => statSync(join(dir, file)).isFile());

test("cited: a rejected answer can be mended, and a quotation is shown as the record has it", async () => {
  const moves = [search("topic1"), finish("N-2"), read("N-2"), finish({ node_id: "N-2", quote: "LANTERN\nhangs" })];
  expect(await play(await notes(), scripted(moves))).toMatchObject({
    stop_reason: "converged",
    answer: [{ node_id: "N-2", cite: "nodes.jsonl:3", excerpt: "lantern hangs" }],
  });
});

test("cited: an unresolved reference is no answer", async () => {
  const planner = scripted([use(traverseTool, { id: "N-0" })], () => finish("ghost"));
  const { answer, related, warnings } = await play(await notes(), planner);
  expect(idsOf([...answer, ...related])).toEqual(["N-0"]);
  expect(warnings[0]).toContain("unresolved reference");
});

test.each([
  ["its own file changes", "nodes.jsonl", (path) => appendFileSync(path, "\n")],
  ["the file of its excerpt goes", "understanding/one.md", rmSync],
])("cited: a hit is dropped when %s in mid-question", async (_, file, change) => {
  const ontology = await notes({ "understanding/one.md": SIDECAR });
  const edit = () => change(join(ontology.substrate.dir, file));
  const result = await play(ontology, scripted([search("wick"), edit, finish({ node_id: "N-1", quote: "wick" })]));
  expect(result).toMatchObject({ answer: [], confidence: "LOW", warnings: [expect.stringContaining(file)] });
});

test("cited: for any question, each cited line exists and each excerpt is in its node", async () => {
  const { workspace, dir } = unchanged;
  const ontology = await ontologyAt(workspace);
  const [citedKinds, checked] = [new Set(), new Set()];
  const words = ontology.graph.nodes.flatMap(({ title }) => title.split(" "));
  const question = fc.array(fc.constantFrom(...words, "which", "depends on", "all", '"'), { minLength: 1 });
  const property = fc.asyncProperty(question, async (asked) => {
    const { answer, related, stop_reason } = await retrieve(ontology, asked.join(" "));
    expect(stop_reason).not.toBe("error");
    for (const hit of [...answer, ...related]) {
      const key = JSON.stringify([hit.node_id, hit.source_file, hit.source_line, hit.excerpt]);
      if (checked.has(key)) continue;
      checked.add(key);
      const text = readFileSync(join(dir, hit.source_file), "utf8");
      citedKinds.add(extname(hit.source_file));
      const line = text.split("\n")[hit.source_line - 1];
      // A row is cited at its own line. A record in a file is cited at the file's start, or at its heading or cue.
      if (hit.source_file.endsWith(".jsonl")) expect(Object.values(JSON.parse(line))).toContain(hit.node_id);
      else if (hit.source_line > 1) expect(line).toMatch(/^#|-->|^\d+$|^- /);
      const squashed = (words) => words.replace(/[^\p{L}\p{N}]/gu, "");
      if (!hit.source_file.endsWith(".jsonl") && !hit.node_id.includes("#"))
        expect(squashed(`${join(dir, hit.source_file)} ${text}`)).toContain(squashed(hit.node_id.split(/[: ]/).at(-1)));
      const { sections } = nodeTool.run(ontology, { id: hit.node_id });
      if (hit.excerpt !== undefined)
        expect([hit.title, ...sections.map((section) => section.text)].join("\n")).toContain(hit.excerpt);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
  expect([...citedKinds]).toEqual(expect.arrayContaining([".jsonl", ".md", ".yaml"]));
});

test("read-only: a retrieval changes nothing outside retrieval-feedback/", async () => {
  const { workspace } = example();
  const hashes = () =>
    filesIn(workspace).map((file) => [
      file,
      digest(readFileSync(join(workspace, file))),
      statSync(join(workspace, file)).mtimeMs,
    ]);
  const before = hashes();
  const ontology = await ontologyAt(workspace);
  for (const question of QUESTIONS) await retrieve(ontology, question);
  expect(hashes()).toEqual(before);
  for (const question of QUESTIONS) await retrieve(ontology, question, { feedback: true });
  expect(hashes().filter(([file]) => !file.includes("retrieval-feedback"))).toEqual(before);
});

test("honest: what the graph lacks has no answer, and a fallback says so", async () => {
  const ontology = await ontologyAt(unchanged.workspace);
  const result = await retrieve(ontology, "What reads shipping.carrier-token?", { mode: "hybrid" });
  expect(result.answer).toEqual([]);
  expect(result.warnings.join()).toContain("Search was lexical");
});

test("honest: an empty substrate says that it is, and is sure of no absence", async () => {
  const { summary, confidence, warnings } = await retrieve(await ontologyWith([]), QUESTIONS[0]);
  expect([summary, confidence]).toEqual([expect.stringContaining("has no nodes"), "LOW"]);
  expect(warnings.join()).toContain("lineage/shop/ holds no nodes");
});

test("local: a key in the environment and a line in the repository open no connection", async () => {
  const refuse = () => expect.unreachable();
  const ways = [vi.spyOn(Socket.prototype, "connect"), vi.spyOn(globalThis, "fetch")];
  for (const way of ways) way.mockImplementation(refuse);
  vi.stubEnv("ANTHROPIC_API_KEY", "dummy");
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
  const { workspace, dir } = example();
  appendFileSync(join(dir, "retriever.yaml"), "planner: claude\n");
  expect((await retrieve(await ontologyAt(workspace), QUESTIONS[0])).planner).toBe("local");
  for (const way of ways) expect(way).not.toHaveBeenCalled();
});

test("repeatable: place, file times and feedback change neither the generation nor the answer", async () => {
  const [one, other] = [example(), example()];
  for (const file of filesIn(other.dir)) utimesSync(join(other.dir, file), 1, 1);
  writeFiles(other.dir, { "retrieval-feedback/2026-01-01-oversold.md": `# ${QUESTIONS[0]}\n` });
  const [first, second] = [await ontologyAt(one.workspace), await ontologyAt(other.workspace)];
  for (const question of QUESTIONS) expect(await retrieve(second, question)).toEqual(await retrieve(first, question));

  const generations = new Set([first.graph.generation]);
  for (const [file, text] of [
    ["nodes.jsonl", '{"id":"new"}\n'],
    ["retriever.yaml", "  More guidance.\n"],
  ]) {
    appendFileSync(join(one.dir, file), text);
    generations.add((await ontologyAt(one.workspace)).graph.generation);
  }
  expect(generations.size).toBe(3);
});
