// No query goes through the nodes: each reads a small share of a graph that is mostly about other things.
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { provenanceRows } from "../../../src/app/cli/commands/legacy-rows.js";
import { StoredGraph } from "../../../src/index/storage/stored-graph.js";
import { open, repository } from "../../support/checkouts.js";
import { scratchFolder } from "../../support/files.js";
import { ontologyAt } from "../../support/ontology.js";

const FILES = 12;
const CLASSES = 40;
const words = fc.sample(fc.stringMatching(/^[a-z]{14}$/), { seed: 1, numRuns: FILES * CLASSES * 3 });
const bulk = (file) =>
  Array.from({ length: CLASSES }, (_, n) => {
    const [type, method, helper] = words.slice((file * CLASSES + n) * 3);
    const first = words[file * CLASSES * 3 + 2];
    return `class X${type}:\n    def ${method}(self):\n        ${helper}()\ndef ${helper}(): ${first}()\n`;
  }).join("");

const root = join(scratchFolder(), "shop");
repository(root, {
  ...Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`bulk/b${n}.py`, bulk(n)])),
  "lamp.py": [
    "class OilLantern: ...\nclass GasLantern(OilLantern): ...\nclass PaperLantern: ...",
    'def pour_oil():\n    """Fills the wick holder."""\ndef light():\n    pour_oil()\n',
  ].join("\n"),
  "test_lamp.py": "from lamp import light\ndef test_light():\n    light()\n",
});

const answered = (question) => async (retriever) =>
  (await retriever.retrieve(question)).answer.map(({ title }) => title);
const listed = (filter) => async (retriever) => (await retriever.list(filter)).results.map(({ title }) => title);
const searched = (text, filter) => async (retriever) =>
  (await retriever.search(text, filter)).results.map(({ title }) => title);
const refused = (ask) => (retriever) => ask(retriever).catch(({ message }) => message.match(/pour_oil/g));

test.each([
  ["a quotation that starts and ends inside words", searched('"ick hold"'), "pour_oil"],
  ["a search of one kind", searched("class with a lantern", { kinds: ["class"] }), "GasLantern"],
  ["a wildcard title", listed({ where: { title: "*Lantern" } }), "PaperLantern"],
  ["a wildcard id", listed({ where: { id: "*:pour_o*" } }), "pour_oil"],
  ["a short name", listed({ where: { short_name: "pour_oil" } }), "pour_oil"],
  ["a property's value", listed({ where: { lang: "python", test: true } }), "test_light"],
  ["a type of edge", listed({ where: { edge: "COVERS" } }), "light"],
  ["a linked label", listed({ where: { linked_label: "Test" } }), "light"],
  ["only a negation", listed({ not: { path: "bulk/*" } }), "light"],
  ["a page of everything", listed({ offset: FILES * (CLASSES * 3 + 1) }), "light"],
  ["a mistyped name", refused((retriever) => retriever.node("puor_oil")), "pour_oil"],
  ["a mistyped subject", refused((retriever) => retriever.impact("pour_oyl")), "pour_oil"],
  ["a ranked question", answered("Where is the wick holder filled?"), "pour_oil"],
  ["a type that is named by its ending", answered("List the lanterns"), "PaperLantern"],
  ["a set with a link to a whole kind", answered("Which functions in lamp.py call functions?"), "light"],
  ["a set with a link to a name", answered("Which classes extend OilLantern?"), "GasLantern"],
  ["a draft", async (retriever) => [(await retriever.dedup("A class fails to def self")).verdict], "new"],
  ["provenance", async () => provenanceRows(await ontologyAt(root), "lamp.py", 0).map(({ title }) => title), "light"],
])("%s", async (_, ask, expected) => {
  const retriever = await open(root);
  const { total } = await retriever.list({ limit: 1 });
  const reads = vi.spyOn(StoredGraph.prototype, "node");
  onTestFinished(() => reads.mockRestore());
  expect(await ask(retriever)).toContain(expected);
  expect(new Set(reads.mock.calls.flat()).size).toBeLessThan(total / 5);
});
