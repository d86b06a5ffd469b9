// Each case has a rival that wins when one mechanism is taken away.
import { describe, expect, onTestFinished, test } from "vitest";
import { openRetriever } from "../../../../src/index.js";
import { jsonl, workspaceWith } from "../../../support/files.js";
import { idsOf } from "../../../support/ontology.js";

const labelled = (label) => (id, title, text) => ({ id, label, title, text });
const [passage, finding] = [labelled("Doc"), labelled("Finding")];
const filler = (make) => Array.from({ length: 30 }, (_, i) => make(`filler-${i}`, `Sheet ${i}`, `Blank sheet ${i}.`));

async function open(nodes) {
  const retriever = await openRetriever({ workspace: workspaceWith({ "nodes.jsonl": jsonl(nodes) }) });
  onTestFinished(() => retriever.close());
  return retriever;
}

async function ask(nodes, question) {
  const result = await (await open(nodes)).retrieve(question);
  return { ...result, ranked: idsOf([...result.answer, ...result.related]) };
}

describe("among passages", () => {
  const PASSAGES = [
    passage("play", "Salt Harvest", "Salt Harvest is a play starring Edmund Varley and Tilda Orrin."),
    passage("duke", "Edmund, Duke of Wend", "He ruled a marsh."),
    passage("namesake", "Harvest of Salt", "Salt from the salt harvest is sold by the sack."),
    passage("opera", "The Tin Lantern", "An opera sung by Tilda Orrin, staged at Corvane Hall."),
    passage("other-opera", "The Glass Oar", "An opera, staged twice."),
    passage("fire", "Fires of 1931", "A blaze gutted Corvane Hall."),
    passage("other-fire", "Fires of 1950", "A blaze gutted a mill."),
    ...filler(passage),
  ];

  test("three hops go through shared names, past a namesake and a part of a name", async () => {
    const { ranked } = await ask(PASSAGES, "Which blaze gutted the venue of the opera with a star of Salt Harvest?");
    expect([ranked[0], ...ranked.slice(1, 3).sort()]).toEqual(["play", "fire", "opera"]);
  });

  test("a first name does not lead to a node that is called by it", async () => {
    const { ranked } = await ask(PASSAGES, "Who was starring in Salt Harvest?");
    expect(ranked.slice(0, 2)).not.toContain("duke");
  });

  test("“who owns” is no question about code", async () => {
    const { answer, related } = await ask(PASSAGES, "Who owns the opera sung by a star of Salt Harvest?");
    expect([...answer, ...related].find(({ node_id }) => node_id === "opera").why).toContain("shares “Tilda Orrin”");
  });
});

test("a word meets another that means much the same", async () => {
  const nodes = [finding("other", "Upload", "The invoice is lost."), finding("it", "Upload", "The image is lost.")];
  expect((await ask(nodes, "photo upload")).ranked[0]).toBe("it");
});

test("an irregular verb meets its other forms", async () => {
  const nodes = [finding("other", "Kites", "We sell kites."), finding("it", "Kites", "We build kites.")];
  expect((await ask(nodes, "how are kites built")).ranked[0]).toBe("it");
});

test("the record of a defect comes before a sidecar's section that repeats it", async () => {
  const text = "The kiln door opens while the kiln is firing.";
  const nodes = [
    { ...finding("kiln#security", "Kiln", text), kind: "security" },
    finding("record", "Kiln", `${text} Reported in spring.`),
  ];
  expect((await ask(nodes, "bug: kiln door opens while firing")).ranked[0]).toBe("record");
});

test("in a pasted report, one long identifier does not outvote the prose", async () => {
  const nodes = [
    finding("log", "Noise", "alphaBravoCharlieDeltaEcho"),
    finding("prose", "Noise", "glaze cracks cooling porcelain"),
    ...filler(finding),
  ];
  const aside = "it is so and it was so ".repeat(5);
  const report = `Trouble\n\nglaze cracks cooling porcelain ${aside} alphaBravoCharlieDeltaEcho`;
  expect(idsOf((await (await open(nodes)).search(report)).results)).toEqual(["prose", "log"]);
});

test("words that a graph has only in passing, and apart, are no sure answer", async () => {
  const nodes = [
    finding("a", "Kiln overheats", "It is as hot as a sauna."),
    finding("b", "Glaze runs", "The voucher for the clay was late."),
    finding("c", "Wheel wobbles", "It looks like a carousel."),
    ...filler(finding),
  ];
  const { probability, confidence_reason } = await ask(nodes, "sauna voucher carousel");
  expect(probability).toBeLessThan(0.7);
  expect(confidence_reason).toContain("together with the rest");
  expect((await ask(nodes, "kiln glaze")).confidence_reason).toContain("; but ");
  expect((await ask(nodes, "kiln sauna")).answer).not.toEqual([]);
});
