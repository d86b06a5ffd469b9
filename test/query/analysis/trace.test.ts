import { afterAll, expect, test } from "vitest";
import { openRetriever } from "../../../src/index.js";
import { extractedWorkspace, titles } from "../../support/checkouts.js";

const lines = (...rows) => `${rows.join("\n")}\n`;
const KILN = {
  "kiln/oven.py": lines(
    "def fire(pot):",
    "    heat(pot)",
    "",
    "def heat(pot):",
    '    log.info("Heating %s to %d degrees on shelf %s", pot, 900, pot.shelf)',
    "    raise ValueError(f\"The glaze of {pot['name']} cracked while it cooled\")",
  ),
  "kiln/models.py": lines("def save(pot):", "    return pot"),
  "tests/test_oven.py": lines("def test_heat():", '    assert "Heating mug to 900 degrees on shelf top" in logs'),
  "web/src/shelf.ts": lines(
    "export function stack(pot) {",
    '  throw new Error("No room is left for " +',
    '    pot + " on any of the shelves");',
    "}",
    "export function sell() {",
    '  return t("soldOut");',
    "}",
    'export const title = () => "open the door";',
  ),
  "web/locales/en.json": lines("{", '  "soldOut": "Every {{kind}} has been sold for today"', "}"),
  "src/main/java/org/kiln/Door.java": lines("package org.kiln;", "class Door {", "  void shut() {", "  }", "}"),
  "src/main/java/org/yard/Door.java": lines("package org.yard;", "class Door {", "  void shut() {", "  }", "}"),
};
const traceback = (...frames) =>
  lines(
    "Traceback (most recent call last):",
    ...frames.flatMap(([path, line, name, code = "pass"]) => [
      `  File "${path}", line ${line}, in ${name}`,
      `    ${code}`,
    ]),
    "KeyError: 7",
  );

const { workspace } = await extractedWorkspace({ kiln: KILN });
const retriever = await openRetriever({ workspace });
afterAll(() => retriever.close());
const ask = (question) => retriever.retrieve(question, { planner: "local", feedback: false });

test("frames come innermost first, whatever the prefix, and a library's namesake is not one", async () => {
  const { answer, confidence, plan } = await ask(
    traceback(
      ["/opt/release-7/kiln/oven.py", 2, "fire", "heat(pot)"],
      ["/opt/release-7/kiln/oven.py", 5, "heat"],
      ["/venv/lib/python3.12/site-packages/orm/models.py", 2, "save"],
    ),
  );
  expect([titles(answer), confidence, plan.type]).toEqual([["heat", "fire"], "HIGH", "trace"]);
  expect(answer[1]).toMatchObject({ excerpt: "heat(pot)", excerpt_cite: "kiln/oven.py:2" });
});

test("the repository is found where it is installed as a package", async () => {
  const { answer } = await ask(traceback(["/venv/lib/python3.12/site-packages/kiln/models.py", 2, "save"]));
  expect(titles(answer)).toEqual(["save"]);
});

test("when lines have drifted, the name and the code count", async () => {
  const { answer } = await ask(traceback(["/app/kiln/oven.py", 5, "fire", "heat(pot)"]));
  expect(answer).toMatchObject([
    { title: "fire", excerpt_cite: "kiln/oven.py:2", why: expect.stringMatching(/line 5/) },
  ]);
});

test("a built script leads to its source", async () => {
  const { answer } = await ask("TypeError: no\n    at sell (/app/dist/shelf.js:2:9)");
  expect(titles(answer)).toEqual(["sell"]);
});

test.each([
  ["a JVM frame's package", "java.lang.Error\n\tat org.yard.Door.shut(Door.java:40)"],
  ["a JSON log", JSON.stringify({ stack: "java.lang.Error\n\tat org.yard.Door.shut(Door.java:3)\n\t... 2 more" })],
  ["a frame with no file", "java.lang.Error\n\tat org.yard.Door.shut(Unknown Source)"],
])("%s tells namesakes apart", async (_, trace) => {
  expect((await ask(trace)).answer.map(({ location }) => location.path)).toEqual(["src/main/java/org/yard/Door.java"]);
});

test.each([
  ["Heating teapot_4 to 1200 degrees on shelf B2", ["heat"], "kiln/oven.py:5"],
  [
    "\u001b[31m2031-02-03 04:05:06 INFO\u001b[0m Heating \u001b[1mjug\u001b[0m to 3 degrees on shelf 1",
    ["heat"],
    "kiln/oven.py:5",
  ],
  ['why do I get "The glaze of Blue Jug cracked while it cooled"?', ["heat"], "kiln/oven.py:6"],
  ["Error: No room is left for jug 7 on any of the shelves", ["stack"], "web/src/shelf.ts:2"],
  ["Every mug has been sold for today", ["en.json", "sell"], "web/locales/en.json:2"],
])("the message %j leads to its string, and not to a test's", async (question, found, place) => {
  const { answer, confidence } = await ask(question);
  expect([titles(answer), answer[0].excerpt_cite, confidence]).toEqual([found, place, "HIGH"]);
});

test("a log line that quotes an error leads to both strings, the line's own first", async () => {
  const { answer } = await ask(
    'level=WARN msg="Heating jug to 3 degrees on shelf 1" err="No room is left for jug on any of the shelves"',
  );
  expect(titles(answer)).toEqual(["heat", "stack"]);
});

test("a message that is cut short is not HIGH", async () => {
  const { answer, confidence } = await ask("ValueError: The glaze of Blue Jug cracked while...");
  expect([answer[0]?.title, confidence === "HIGH"]).toEqual(["heat", false]);
});

test.each([
  ["a question that has a string's words by chance", "where do we open the door of the oven?"],
  ["a reference to a line", "what calls the function at kiln/oven.py:5?"],
  ["a trace of other code", traceback(["/usr/lib/python3.12/json/models.py", 2, "save"])],
  [
    "a long report",
    `Pots are fired twice\n` +
      `${"Whenever we load the oven and come back later, it has run again.\n".repeat(4)}` +
      `${traceback(["kiln/oven.py", 2, "fire"])}`,
  ],
])("%s is not answered as a paste", async (_, question) => {
  expect((await ask(question)).plan?.type).not.toBe("trace");
});
