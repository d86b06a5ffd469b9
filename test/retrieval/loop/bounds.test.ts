import fc from "fast-check";
import { expect, test } from "vitest";
import { searchTool } from "../../../src/query/tools/search.js";
import { traverseTool } from "../../../src/query/tools/traverse.js";
import { idsOf, ontologyAt } from "../../support/ontology.js";
import { finish, NOTES, notesWorkspace, play, propose, read, scripted, search, use } from "./harness.js";

const workspace = notesWorkspace();
const notes = () => ontologyAt(workspace);
const never = () => new Promise(() => {});
const OPENING = [search("topic1"), propose("N-1")];
const USAGE = { requests: 1, input_tokens: 10, output_tokens: 10, cache_read_tokens: 10, cache_write_tokens: 10 };
const fail = () => {
  throw new Error("lost its way");
};
const spending = (move) => (i, context) => context.spend(USAGE) ?? move(i);
const newQuery = (i) => search(`topic${i + 2}`);

test.each([
  ["never stops", [], newQuery, {}, "iteration-limit", 10],
  ["is allowed more than ten iterations", [], newQuery, { maxIterations: 99 }, "iteration-limit", 10],
  ["is allowed three", [], newQuery, { maxIterations: 3 }, "iteration-limit", 3],
  ["repeats its query", [], () => search("topic1"), {}, "no-progress", 3],
  ["reads for ever", [], () => read("N-1"), {}, "no-progress", 1],
  ["spins on proposals", [], () => propose("N-1"), {}, "no-progress", 1],
  ["spins on unsound proposals", [], () => propose("N-9"), {}, "no-progress", 1],
  ["throws", [fail], undefined, {}, "error", 1],
  ["ends without an answer", [], undefined, {}, "error", 1],
  ["insists on a node that it never saw", [], () => finish("N-9"), {}, "error", 1],
  ["guesses at nodes", [], (i) => finish(`N-${i + 2}`), {}, "error", 1],
  ["quotes what is not there", [], () => finish({ node_id: "N-1", quote: "a candle" }), {}, "error", 1],
  ["spends tokens on queries", [], spending(newQuery), { tokenBudget: 100 }, "budget", 3],
  ["spends tokens on proposals", [], spending(() => propose("N-1")), { tokenBudget: 100 }, "budget", 1],
])("a planner that %s is stopped, with its best answer", async (_, moves, next, options, reason, iterations) => {
  const result = await play(await notes(), scripted([...OPENING, ...moves], next), options);
  expect(result).toMatchObject({ stop_reason: reason, iterations, confidence: "MEDIUM" });
  expect(idsOf(result.answer)).toEqual(["N-1"]);
  expect(result.warnings[0]).toContain("stopped early");
  expect(result.trace[0].steps.length).toBeLessThanOrEqual(12);
});

test("the deadline ends a planner that hangs, and a tool that does", async () => {
  const ontology = await notes();
  for (const hang of [never, use({ ...searchTool, run: never }, { text: "lantern" })]) {
    expect((await play(ontology, scripted([hang]), { deadlineMs: 30 })).stop_reason).toBe("budget");
  }
});

test.each([
  ["hangs", [never], undefined],
  ["waits for a tool that hangs", [use({ ...searchTool, run: never }, { text: "lantern" })], undefined],
  ["is always busy", [], () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10) && propose("N-1")],
])("the caller's signal ends a planner that %s", async (_, moves, next) => {
  const controller = new AbortController();
  const abortSoon = () => setImmediate(() => controller.abort());
  const result = await play(await notes(), scripted([...OPENING, abortSoon, ...moves], next), controller);
  expect([result.stop_reason, idsOf(result.answer)]).toEqual(["cancelled", ["N-1"]]);
});

test("a signal that is already aborted allows no call", async () => {
  const result = await play(await notes(), scripted(OPENING), { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ stop_reason: "cancelled", iterations: 0, answer: [], confidence: "LOW" });
});

test("a stopped planner is told, has one last move, and gets to clean up", async () => {
  let cleaned = false;
  async function* planner() {
    try {
      for (let i = 0; !(yield search(`topic${i}`)).stopped; ) i++;
      yield finish("N-4");
    } finally {
      cleaned = true;
    }
  }
  const result = await play(await notes(), planner);
  expect([result.stop_reason, idsOf(result.answer), cleaned]).toEqual(["iteration-limit", ["N-4"], true]);
});

test.each([{ maxIterations: 0 }, { deadlineMs: Number.NaN }, { tokenBudget: "9" }])("%o is refused", async (bound) => {
  await expect(play(await notes(), scripted([]), bound)).rejects.toThrow("must be a number, 1 or more");
});

test("whatever a planner does, the bounds hold and it can cite only what it saw", async () => {
  const ontology = await notes();
  const id = fc.constantFrom(...NOTES.map((note) => note.id), "ghost", "unknown");
  const claim = fc.record({ node_id: id, quote: fc.constantFrom(undefined, "LANTERN  hangs", "a candle") });
  const move = fc.oneof(
    { weight: 4, arbitrary: fc.nat(35).map((i) => search(`topic${i}`)) },
    { weight: 12, arbitrary: id.map(read) },
    id.map((start) => use(traverseTool, { id: start })),
    { weight: 3, arbitrary: claim.map((one) => propose(one)) },
    claim.map((one) => finish(one)),
  );
  const moves = fc.array(move, { minLength: 1, maxLength: 60, size: "max" });
  const property = fc.asyncProperty(moves, fc.integer({ min: 1, max: 14 }), async (script, maxIterations) => {
    const stops = [];
    const onEvent = (event) => event.type === "stop" && stops.push(event.reason);
    const planner = scripted([], (i) => script[i % script.length]);
    const { trace, answer, related, stop_reason } = await play(ontology, planner, { maxIterations, onEvent });
    expect(stops).toEqual([stop_reason]);
    expect(trace.length).toBeLessThanOrEqual(Math.min(10, maxIterations));
    expect(Math.max(0, ...trace.map(({ steps }) => steps.length))).toBeLessThanOrEqual(12);
    const seen = trace.flatMap(({ added }) => added);
    for (const { node_id, source_line, excerpt } of [...answer, ...related]) {
      expect(seen).toContain(node_id);
      expect(NOTES[source_line - 1]).toMatchObject({ id: node_id, text: expect.stringContaining(excerpt) });
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});
