import { afterAll, describe, expect, test } from "vitest";
import { extractedWorkspace, open, titles } from "../../../support/checkouts.js";
import { EXAMPLE, runCli } from "../../../support/cli.js";
import { idsOf } from "../../../support/ontology.js";
import { openGarden } from "./garden.js";

const garden = await openGarden();
afterAll(() => garden.close());
const firstFor = async (question) => (await garden.retrieve(question)).answer[0]?.node_id;

test.each([
  ["a fragment", "truncated labels", "R-3"],
  ["a typo", "seedlnigs damp", "F-1"],
  ["an id", "R-3", "R-3"],
  ["a route with real ids", "seeing 500s on DELETE /api/trays/41/soil, whose handler is that", "emptyTray"],
  ["a pasted command", "curl -X GET localhost:8080/api/valves/7/status", "readValve"],
  ["a paragraph", "We spent the morning on compost and bins. Why are the seed labels truncated? Lunch is late.", "R-3"],
  ["Chinese", "温度是怎么控制的", "zh"],
  ["another form of a Russian word", "капельная лента", "ru"],
  ["a report", "If two people reserve the same tray at once they both get it, since there is no lock.", "R-1"],
  [
    "a report that opens like a question",
    "when the power is cut the valves are left open and nothing knows where the water went",
    "R-2",
  ],
  ["a draft in quotes", 'about to file "labels get truncated" - dupe?', "R-3"],
  ["a quotation", '"lose their cultivar"', "R-3"],
  ["a pasted report", "Tray reserved twice\n\nThe reservation has no lock, so two gardeners got one tray.", "R-1"],
])("understands %s", async (_, question, id) => {
  expect(await firstFor(question)).toBe(id);
});

test("the project's own synonyms count", async () => {
  const withSynonyms = await openGarden({ "retriever.yaml": "version: 1\nsynonyms:\n  - [misting, fog cycle]\n" });
  expect(idsOf((await withSynonyms.retrieve("fog cycle")).answer)).toContain("F-1");
  expect(await firstFor("fog cycle")).toBeUndefined();
  await withSynonyms.close();
});

describe("absence", () => {
  test.each([
    ["how are invoices and payroll calculated?", "payroll"],
    ["the bluetooth thermostat for the valves", "bluetooth"],
    ["who reads mist.pressure", "mist.pressure"],
    ["where is PollenCounter", "PollenCounter"],
    ["POST /api/seeds/9/germinate returns 404, find me the handler", "/api/seeds/9/germinate"],
    ['"labels get truncated"', "labels"],
    ["PUT /api/trays", "PUT /api/trays"],
  ])("%s", async (question, unknown) => {
    const { answer, summary } = await garden.retrieve(question);
    expect(answer).toEqual([]);
    expect(summary).toMatch(/^Not in this graph/);
    expect(summary).toContain(unknown);
  });

  test("names the nearest things that exist, and is sure about an unseen key", async () => {
    const { summary, confidence, coverage } = await garden.retrieve("who reads mist.pressure");
    expect(summary).toMatch(/Nearest: .*mist\.interval/);
    expect(confidence).toBe("HIGH");
    expect(coverage.gaps.join()).toContain("mist.pressure");
  });

  test("a question with nothing to search for is not called absent", async () => {
    expect(await garden.retrieve("what is it?")).toMatchObject({ answer: [], confidence: "LOW" });
  });

  test("everyday words that the graph lacks are only other words", async () => {
    expect(await firstFor("some weird annoying trouble with the labels")).toBe("R-3");
  });
});

describe("several hops", () => {
  test("a name in the first hit leads on, past a namesake", async () => {
    const { answer, related, trace } = await garden.retrieve("When was the breeder of Amber Dawn founded?");
    const [first, second] = [...answer, ...related];
    expect([first.node_id, second.node_id]).toEqual(["rose", "fernhill"]);
    expect(second.why).toContain("is named by “Amber Dawn”");
    expect(trace[0].walked).toContainEqual(
      expect.objectContaining({ source: "rose", target: "fernhill", inferred: true }),
    );
  });

  test("both sides of a comparison are followed", async () => {
    const { answer, related } = await garden.retrieve("Which was bred by the older grower, Amber Dawn or Night Ember?");
    expect(idsOf([...answer, ...related].slice(0, 4)).sort()).toEqual(["fernhill", "marsh", "rose", "tulip"]);
  });

  test("a name that is no node's title is searched for, with what is still missing", async () => {
    const { answer, related, trace } = await garden.retrieve(
      "What fuel warms the place in which the dwarf fig winters?",
    );
    expect(idsOf([...answer, ...related].slice(0, 2))).toEqual(["fig", "boiler"]);
    expect(trace[1].query).toContain("Old Vinery");
    expect(trace[1].why).toMatch(/lacks .*“fuel”.* and names “Old Vinery”/);
  });

  test("a question that one hit covers takes one iteration", async () => {
    expect(await garden.retrieve("seed labels truncated")).toMatchObject({
      iterations: 1,
      stop_reason: "converged",
      confidence: "HIGH",
    });
  });
});

test("an impact question gets the dependents, which do not have its words", async () => {
  const { answer, trace } = await garden.retrieve("What breaks if I change MistScheduler?");
  expect(idsOf(answer)).toEqual(expect.arrayContaining(["MistScheduler", "ValveController"]));
  expect(trace[0].steps.map(({ tool }) => tool)).toContain("impact");
});

test("an ownership question gets the handler", async () => {
  const { answer, trace } = await garden.retrieve("who owns GET /api/trays");
  expect(answer[0].node_id).toBe("listTrays");
  expect(trace[0].steps.map(({ tool }) => tool)).toContain("ownership");
});

test("a correction stands beside the answer that it corrects, and not the other way round", async () => {
  const { conflicts } = await garden.retrieve("valves stay open after a power cut");
  expect(conflicts).toMatchObject([{ node_id: "R-2", relation: "corrects", by: { node_id: "R-4" } }]);
  expect((await garden.retrieve("R-4")).conflicts.filter(({ node_id }) => node_id === "R-4")).toEqual([]);
});

test("nodes with identical text are one hit", async () => {
  expect((await garden.retrieve("compost bins overflow")).answer).toMatchObject([
    { node_id: "R-5", duplicates: ["R-6"] },
  ]);
});

test("the example passes its own gate", async () => {
  const { status, stdout } = await runCli(["eval", "--workspace", EXAMPLE]);
  expect(status, stdout).toBe(0);
});

test("on extracted code, an impact answer has the callers and not the subject's own methods", async () => {
  const methods = ["open", "close", "drain", "flush"].map((name) => `  ${name}() {}\n`).join("");
  const { workspace } = await extractedWorkspace({
    farm: {
      "WaterTank.ts": `export class WaterTank {\n${methods}}\n`,
      "rounds.ts":
        'import { WaterTank } from "./WaterTank.js";\nexport function irrigate() {\n  new WaterTank().open();\n}\n',
    },
  });
  const retriever = await open(workspace);
  const found = titles((await retriever.retrieve("What breaks if I change WaterTank.ts?")).answer);
  expect(found).toContain("irrigate");
  expect(found).not.toContain("WaterTank.flush");
});
