import { expect, test } from "vitest";
import { neighboursTool } from "../../../src/query/tools/traverse.js";
import { ontologyWith } from "../../support/ontology.js";

const NODES = [
  { id: "shop java class:LampLighter", kind: "class", descriptor: "LampLighter", path: "src/LampLighter.java" },
  { id: "shop java method:trim", kind: "method", descriptor: "trim", path: "src/Wicks.java:9" },
  { id: "N-7", label: "Note", title: "Harbour beacon" },
];
const [LIGHTER] = NODES.map(({ id }) => id);
const FILE = "doc-gaps/detail/DOC-GAP-1.md";

async function edgesFrom(body, edges = [], options = {}) {
  const ontology = await ontologyWith(NODES, edges, { [FILE]: `# DOC-GAP-1 — A gap\n\n${body}\n` });
  return neighboursTool.run(ontology, { id: "DOC-GAP-1", ...options }).results.map(({ via }) => via);
}

test.each([
  ["an id", "See N-7.", "N-7", 3],
  ["a title that wraps", "First.\n\nThe harbour\nbeacon is out.", "N-7", 5],
  ["a class in backticks, twice", "First.\n`LampLighter` fails.\nLampLighter again.", LIGHTER, 4],
  ["a file", "In src/LampLighter.java:12.", LIGHTER, 3],
  ["a member of a class", "It calls LampLighter.ignite().", LIGHTER, 3],
  ["an id far down a long section", `${"Nothing of note.\n".repeat(400)}See N-7.`, "N-7", 403],
])("%s gives one inferred edge, cited at its line", async (_, body, target, line) => {
  expect(await edgesFrom(body)).toEqual([
    { source: "DOC-GAP-1", type: "MENTIONS", target, inferred: true, cite: `${FILE}:${line}` },
  ]);
});

test("an ordinary word, a longer id and the node's own name give none", async () => {
  expect(await edgesFrom("We trim the harbour. See N-77 and DOC-GAP-1.")).toEqual([]);
});

test("an asserted edge stays distinct from a mention, and comes first", async () => {
  const asserted = [["DOC-GAP-1", "CONCERNS", "N-7"]];
  const kinds = async (options) => (await edgesFrom("See N-7.", asserted, options)).map((e) => [e.type, e.inferred]);
  expect(await kinds()).toEqual([
    ["CONCERNS", false],
    ["MENTIONS", true],
  ]);
  expect(await kinds({ inferred: false })).toEqual([["CONCERNS", false]]);
});
