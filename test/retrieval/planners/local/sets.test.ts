import { afterAll, expect, test } from "vitest";
import { open } from "../../../support/checkouts.js";
import { jsonl, workspaceWith } from "../../../support/files.js";
import { idsOf } from "../../../support/ontology.js";
import { openGarden } from "./garden.js";

const garden = await openGarden();
afterAll(() => garden.close());

test.each([
  ["What endpoints does the seed API expose?", "listSeeds addSeed dropSeed"],
  ["every endpoint of the seed tray api", "listTrays emptyTray"],
  ["how many operations does ValveController have", "readValve"],
  ["valve + tray endpoints", "listTrays emptyTray readValve"],
  ["all DELETE endpoints", "dropSeed emptyTray"],
  ["SeedController DELETEs, all of them pls", "dropSeed"],
  ["I'm putting up a read-only mirror, so give me the seed API calls that aren't GETs", "addSeed dropSeed"],
  ["everything served below /api/trays", "listTrays emptyTray"],
  ["routes ending in /status", "readValve"],
  ["/api/seeds/12 and anything nested under it", "dropSeed"],
  ["any endpoint with soil in its url", "emptyTray"],
  ["the audit is on and somebody asked me which seed endpoints use DELETE, can you pull that", "dropSeed"],
  ["read-only calls that the seed API exposes", "listSeeds"],
  ["mist.* readers, but skip mist.interval", "mist-3"],
  ["gimme the non-GET endpoints for seeds", "addSeed dropSeed"],
  ["I need a list of everything that SeedTrayController handles for the audit", "listTrays emptyTray"],
  ["medium or high race conditions", "R-1 R-4"],
  ["of the race-condition findings, only the HIGH ones", "R-1"],
  ["controllers we have", "SeedController SeedTrayController ValveController MistScheduler"],
  ["who reads mist.interval", "mist-1 mist-2"],
  ["MIST_INTERVAL env var usages", "mist-1 mist-2"],
  ["each place that consumes anything under mist.* for the release notes", "mist-1 mist-2 mist-3"],
  ["which classes read mist.nozzle.size or heat.limit", "mist-3 heat-1"],
  ["Which settings does MistScheduler pull in?", "mist-1 mist-3"],
  ["list the high severity findings", "R-1 R-2"],
  ["Stand-up is soon. Which findings are medium sev or above? I don't need details", "R-1 R-2 R-4"],
  ["findings categorised as race conditons that are not HIGH", "R-4"],
  ["which findings are not low or medium", "R-1 R-2"],
  ["severity high with category race-condition", "R-1"],
  ["all LOW findings", "R-3 R-5 R-6"],
  ["what features are in area A-07", "F-1"],
  ["F-1 -> which controllers implement it", "ValveController MistScheduler"],
  ["which controllers have no findings", "SeedController SeedTrayController ValveController"],
  ["who calls MistScheduler", "ValveController"],
  ["controllers that have a DELETE endpoint", "SeedController SeedTrayController"],
  ["which controllers have a GET but no DELETE", "ValveController"],
  ["controllers with more than 2 endpoints", "SeedController"],
  ["which controllers only have GET endpoints", "ValveController"],
  ["the controller with the most endpoints", "SeedController"],
  ["endpoints of the seed tray controller", "listTrays emptyTray"],
  ["controllers with more endpoints than SeedTrayController", "SeedController"],
  ["We may merge the small controllers. Which ones have just one endpoint?", "ValveController"],
  ["The proxy blocks DELETE requests under /api/trays. Which endpoints are those?", "emptyTray"],
  ["I am splitting the valve controller, what operations does it serve?", "readValve"],
  ["findings with severity:high", "R-1 R-2"],
  ["findings with category:race-condition", "R-1 R-4"],
  ["list the critical findings", ""],
])("%s", async (question, expected) => {
  const { answer, set, summary } = await garden.retrieve(question);
  const ids = expected.split(" ").filter(Boolean);
  expect(idsOf(answer).sort()).toEqual(ids.sort());
  expect(set.count).toBe(ids.length);
  expect(summary).toContain(`: ${ids.length || "none"}.`);
  expect(answer.every((hit) => hit.duplicates === undefined)).toBe(true);
});

test("the filter is given as it was understood", async () => {
  const { set } = await garden.retrieve("race condition findings that are not HIGH");
  expect(set.filter).toBe("label is RefactoringScope and category is race-condition and severity is not HIGH");
});

test.each([
  "valve status after a high tide",
  "list every endpoint of the billing API",
  "any findings on Seed labels are truncated",
  "any findings on MistScheduler does not close the valves",
  "which controllers implement flow:no-such-thing",
  "Why do the valve endpoints stay open?",
  "Every endpoint forgets to close the valves after a power cut, and the benches flood.",
  "Suppose MistScheduler is split in two. Which code and findings does that hit?",
])("is no set question: %s", async (question) => {
  expect((await garden.retrieve(question)).set).toBeUndefined();
});

test("an id with a colon is one name", async () => {
  const method = (id) => ({ id, kind: "controller-method", descriptor: id, path: "src/Pots.java:2" });
  const nodes = [method("repot"), method("water"), { id: "operation:move-a-plant", label: "Concept", title: "Moving" }];
  const edges = [{ src: "repot", dst: "operation:move-a-plant", type: "mentions_concept" }];
  const retriever = await open(workspaceWith({ "nodes.jsonl": jsonl(nodes), "edges.jsonl": jsonl(edges) }));
  expect(idsOf((await retriever.retrieve("controller methods of operation:move-a-plant")).answer)).toEqual(["repot"]);
});

test("a parameter's name picks the routes that have it", async () => {
  const { answer } = await garden.retrieve("which endpoints take a seed_id");
  expect(idsOf(answer)).toEqual(["dropSeed"]);
});

test("a value goes to the property that is written first, and a category may be of any length", async () => {
  const long = "undocumented-internationalisation-configuration-behaviour";
  const widget = (id, metadata) => ({ id, descriptor: id, kind: "widget", path: `${id}.py`, metadata });
  const nodes = [
    widget("a", { visibility: "internal", audience: "partner", category: long }),
    widget("b", { visibility: "internal", audience: "internal", category: "plain" }),
    widget("c", { visibility: "open", audience: "internal", category: "plain" }),
  ];
  const retriever = await open(workspaceWith({ "nodes.jsonl": jsonl(nodes) }));
  const reading = async (question) => (await retriever.retrieve(question, { feedback: false })).set.filter;
  expect(await reading("List all internal widgets")).toContain("visibility is internal");
  expect(await reading(`List the ${long.replaceAll("-", " ")} widgets`)).toContain(`category is ${long}`);
});
