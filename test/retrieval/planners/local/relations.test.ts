import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { openRetriever } from "../../../../src/index.js";
import { extractedWorkspace, open, titles } from "../../../support/checkouts.js";
import { graphWorkspace } from "../../../support/ontology.js";

const MILL = {
  "mill/stones.py": `import os

GRIND_LIMIT = 3

def grind(sack):
    return sack * GRIND_LIMIT

def sift(sack):
    return sack

def dress():
    """Nobody runs weigh_flour here."""
    return os.environ["MILL_SPEED"]

class Scale:
    def weigh_flour(self):
        return 1
    def tare(self):
        return 0
    def stop(self):
        return 0

class Brake:
    def stop(self):
        return 0
`,
  "mill/day.py": `from mill.stones import Scale, grind, sift

def morning():
    grind(1)
    sift(1)

def evening():
    grind(2)

def whole_day():
    morning()

def audit(scale: Scale):
    scale.tare()
    scale.stop()

def hurry(thing):
    thing.stop()
`,
  "mill/web.py": `from flask import Flask
from mill.day import morning

app = Flask(__name__)

@app.get("/sacks/<int:number>")
def read_sack(number):
    return morning()

@app.delete("/sacks/<int:number>")
def drop_sack(number):
    return ""

@app.post("/invoices")
def bill():
    return ""
`,
  "tests/test_stones.py": "from mill.stones import grind\n\ndef test_grind():\n    assert grind(1)\n",
  "tools/report.hs": "main = print (make_report (weigh_flour scale))\n",
};

const mill = await (async () => {
  const { workspace } = await extractedWorkspace({ mill: MILL });
  const retriever = await openRetriever({ workspace, refresh: false });
  afterAll(() => retriever.close());
  return (question) => retriever.retrieve(question, { feedback: false });
})();

describe("relations in code", () => {
  test.each([
    ["who calls grind", "evening morning test_grind"],
    ["where's GRIND called from?", "evening morning test_grind"],
    ["non-test callers of grind", "evening morning"],
    ["callers of grind outside of tests", "evening morning"],
    ["which functions call both grind and sift", "morning"],
    ["which functions call grind but not sift", "evening test_grind"],
    ["what calls sift, directly or indirectly", "morning read_sack whole_day"],
    ["what does morning call", "grind sift"],
    ["everything that whole_day calls in the mill package", "morning"],
    ["I'm about to rewrite `sift`; who still calls it?", "morning"],
    ["which files use GRIND_LIMIT", "stones.py"],
    ["which tests exercise grind()", "test_grind"],
    ["functions in stones.py that are never called", "dress"],
    ["classes with more than two methods", "Scale"],
    ["which function has the most callers", "grind"],
    ["which endpoints call morning", "read_sack"],
    ["DELETE /sacks/41 ends up in which handler?", "drop_sack"],
    ["the routes for sacks", "drop_sack read_sack"],
    ["where is MILL_SPEED read", "dress"],
    ["wich functions get called by whole_day", "morning"],
    ["references to grind, tests too", "evening morning test_grind"],
    ["which jobs use the `sift` helper?", "morning"],
    ["who uses make_report", "report.hs"],
    ["functions with zero callers in stones.py", "dress"],
    ["which functions or classes read MILL_SPEED", "dress"],
    ["which function answers DELETE /sacks/41?", "drop_sack"],
    ["sift is called by whom", "morning"],
    ["find every caller of sift", "morning"],
    ["any functions in stones.py that nothing calls?", "dress"],
    ["is grind used anywhere outside the tests?", "evening morning"],
    ["functions that call morning or are called by evening", "grind read_sack whole_day"],
    ["functions that call sift or call morning", "morning read_sack whole_day"],
    ["endpoints that are POST or under /sacks", "bill drop_sack read_sack"],
    ["which function in day.py has the most callers", "morning"],
    ["which sacks endpoints under /sacks accept DELETE", "drop_sack"],
    ["which morning calls sift()", "morning"],
    ["GET /sacks/**", "read_sack"],
    ["which functions in day.py are never called or have no tests", "audit evening hurry morning whole_day"],
    ["which functions in stones.py are never called or call nothing", "dress grind sift"],
    ["functions in day.py that call sift or have no callers", "audit evening hurry morning whole_day"],
    ["who calls grind except morning", "evening test_grind"],
    ["besides evening, which functions call grind", "morning test_grind"],
    ["which functions in day.py are used outside day.py", "morning"],
    ["which functions in stones.py are not called outside the tests", "dress"],
    ["give me the callers before I delete `sift`", "morning"],
  ])("%s", async (question, expected) => {
    const { answer, plan } = await mill(question);
    expect([plan?.type, titles(answer).sort().join(" ")]).toEqual(["set", expected]);
  });

  test.each([
    "where is grind defined",
    "Why does morning call grind twice?",
    "what calls the miller when a sack is torn",
    "Which function weighs the flour in stones.py?",
    "which functions are not tidy",
    "who does not call grind",
    "is `grind` called before or after `sift`",
    "what does `morning` call after `grind`",
    "how many times does `morning` call `grind`",
    "which methods of Scale are inherited",
    "a miller asks for all his sacks. where is that put together",
    "Grinding fails\n\nwho calls grind is unclear, but sacks go missing",
  ])("is left to ranking: %s", async (question) => {
    expect((await mill(question)).plan).toBeUndefined();
  });

  test.each(["top 2 functions by callers", "the two functions with the most callers"])(
    "%s, in order",
    async (question) => {
      expect(titles((await mill(question)).answer)).toEqual(["grind", "morning"]);
    },
  );

  test('"not A or B" is read as neither', async () => {
    const { answer } = await mill("which functions in day.py do not call grind or call morning");
    expect(titles(answer)).toEqual(["audit", "hurry"]);
  });

  test("a question on what to run after a change gets the tests alone", async () => {
    expect(titles((await mill("I will rewrite `grind`. What should I run?")).answer)).toEqual([
      "test_grind",
      "test_stones.py",
    ]);
  });

  test('both ends are found in "from A to B"', async () => {
    const { flow, confidence } = await mill("the chain from whole_day to `sift`");
    expect([titles(flow), confidence]).toEqual([["whole_day", "morning", "sift"], "HIGH"]);
  });

  test("the result says how the question was read, and cites each use at its line", async () => {
    const { plan, summary, confidence, answer } = await mill("which functions call sift");
    expect(plan).toEqual({ type: "set", reading: "functions that call sift", unaccounted_words: [] });
    expect([summary, confidence]).toEqual(["Functions that call sift: 1.", "HIGH"]);
    expect(answer).toMatchObject([{ excerpt: "sift(1)", excerpt_cite: "mill/day.py:5" }]);
  });

  test("words that the reading leaves out are listed, and forbid HIGH", async () => {
    const { plan, confidence } = await mill("who calls sift on Tuesdays");
    expect([plan.unaccounted_words, confidence]).toEqual([["Tuesdays"], "MEDIUM"]);
  });
});

describe("a condition that no filter can say is not passed over", () => {
  test.each([
    ["which functions call `grind` before `sift`", "sift"],
    ["which functions call sift unless it rains", "unless"],
    ["which functions call sift more than once", "once"],
    ["which functions should call sift", "should"],
    ["which functions in day.py call each other", "other"],
    ["which functions in stones.py are called from other files", "other"],
    ["which functions in stones.py are called by every test", "every"],
    ["which methods of Scale return a list", "return"],
    ["callers of the callers of sift", "callers"],
    ["which functions call `sift`'s callers", "callers"],
    ["which functions used to call `sift`", "used"],
  ])("%s", async (question, word) => {
    const { plan, confidence } = await mill(question);
    expect([plan.unaccounted_words, confidence]).toEqual([expect.arrayContaining([word]), "MEDIUM"]);
  });

  test("an empty set that rests on two relations is not HIGH", async () => {
    const result = await mill("which functions call both sift and morning");
    expect(result).toMatchObject({ answer: [], set: { count: 0 }, confidence: "MEDIUM" });
  });
});

describe("completeness", () => {
  test("a distinctive name in a language with no edges is in the answer, and a docstring is not", async () => {
    const { answer, confidence } = await mill("who calls weigh_flour");
    expect(answer).toMatchObject([{ location: { path: "tools/report.hs" }, why: expect.stringMatching(/^possible/) }]);
    expect(confidence).toBe("MEDIUM");
  });

  test("a call that may be to a namesake is only possible, and lowers the confidence", async () => {
    const { answer, related, confidence } = await mill("who calls Scale.stop");
    expect(titles(answer)).toEqual(["audit"]);
    expect(related[0]).toMatchObject({ title: "hurry", excerpt_cite: "mill/day.py:18" });
    expect(confidence).toBe("MEDIUM");
  });

  test("nobody calls it, surely, when the source has the name nowhere else", async () => {
    expect(await mill("who calls whole_day")).toMatchObject({ answer: [], confidence: "HIGH", set: { count: 0 } });
  });

  test("namesakes are all taken, and that is said", async () => {
    expect((await mill("who calls stop")).confidence_reason).toContain("2 definitions are called stop");
  });
});

describe("for any name", async () => {
  const PLAIN = "lazy all it not calls who the functions test list get file html high uses only both called of 什么";
  const letters = fc.stringMatching(/^[a-z]{2,8}$/);
  const names = fc.oneof(
    letters,
    fc.tuple(letters, fc.constantFrom("HTML", "Java", "_test", "Calls", "2", "_")).map((parts) => parts.join("")),
  );
  const sample = [...new Set([...PLAIN.split(" "), ...fc.sample(names, { seed: 13, numRuns: 40 })])];
  const calls = fc.sample(fc.subarray(sample, { minLength: 1, maxLength: 4 }), { seed: 13, numRuns: sample.length });
  const callersOf = new Map(sample.map((name, i) => [name, calls[i]]));
  const row = (name, i) => ({
    id: `f${i} function:${name}`,
    kind: "function",
    title: name,
    path: `src/f${i}.ts:1`,
    metadata: { line: 1, end_line: 3 },
  });
  const idOf = (name) => row(name, sample.indexOf(name)).id;
  const edges = [...callersOf].flatMap(([name, callers]) => callers.map((from) => [idOf(from), "CALLS", idOf(name)]));
  const workspace = graphWorkspace(sample.map(row), edges);

  test('"who calls X" gives exactly the callers of X', async () => {
    const retriever = await open(workspace, { refresh: false });
    for (const [name, callers] of callersOf) {
      for (const question of [`who calls ${name}`, `Which functions call ${name}?`, `callers of ${name}()`]) {
        const { answer } = await retriever.retrieve(question, { feedback: false });
        expect(titles(answer).sort(), question).toEqual(callers.toSorted());
      }
    }
  });

  test("no HIGH set leaves a word unaccounted for", async () => {
    const retriever = await open(workspace, { refresh: false });
    const stray = fc.constantFrom("zebra", "invoices", "Tuesday", "overnight", "frobnicateAll", "kubernetes");
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...sample), stray, fc.nat(4), async (name, word, place) => {
        const question = ["which", "functions", "call", name].toSpliced(place, 0, word).join(" ");
        const { set, plan, confidence } = await retriever.retrieve(question, { feedback: false });
        if (set)
          expect([confidence, plan.unaccounted_words], question).toEqual(["MEDIUM", expect.arrayContaining([word])]);
      }),
      { seed: 13, numRuns: 60 },
    );
  });
});
