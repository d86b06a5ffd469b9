import { afterAll, expect, test } from "vitest";
import { overviewLines } from "../../../src/app/cli/render/overview.js";
import { openRetriever } from "../../../src/index.js";
import { extractedWorkspace, open } from "../../support/checkouts.js";
import { EXAMPLE } from "../../support/cli.js";

const module = (name, ...imports) =>
  `${imports.map((path) => `import "${path}";\n`).join("")}export function ${name}() {}\n`;
const FERRY = {
  "README.md":
    "# Ferry\n\n[![build](b.svg)](ci)\n\nFerry sells tickets and plans the\ncrossings of a river.\n\nMore.\n",
  "package.json": '{ "name": "ferry", "bin": { "ferry": "dist/run.js" } }\n',
  "src/run.ts": module("run", "./tickets/desk", "./crossings/plan"),
  "src/tickets/desk.ts": module("desk", "./fare", "./queue", "./stamp", "../crossings/plan"),
  "src/tickets/fare.ts": module("fare", "./stamp"),
  "src/tickets/queue.ts": module("queue", "./fare", "./stamp"),
  "src/tickets/stamp.ts": module("stamp"),
  "src/tickets/refund.ts": module("refund", "./desk"),
  "src/crossings/plan.ts": module("plan", "./tide", "./wind", "./boat"),
  "src/crossings/tide.ts": module("tide", "./wind"),
  "src/crossings/wind.ts": module("wind"),
  "src/crossings/boat.ts": module("boat", "./tide", "./wind"),
  "test/desk.test.ts": module("main", "../src/tickets/desk"),
};

const { workspace } = await extractedWorkspace({ ferry: FERRY });
const ferry = await openRetriever({ workspace });
afterAll(() => ferry.close());
const ask = (question, retriever = ferry) => retriever.retrieve(question, { planner: "local", feedback: false });

test("it gives the README's first paragraph, the command, and the parts with what they depend on", async () => {
  const { overview, answer } = await ask("How is this put together?");
  const [tickets, crossings] = ["tickets", "crossings"].map((name) =>
    overview.parts.find((part) => part.name.includes(`src/${name}/`)),
  );
  expect(overview.about.excerpt).toBe("Ferry sells tickets and plans the\ncrossings of a river.");
  expect(overview.entry_points.map(({ location }) => location.path)).toEqual(["src/run.ts"]);
  expect([tickets.central[0].title, crossings.central[0].title]).toEqual(["desk.ts", "plan.ts"]);
  expect(tickets.depends_on.map(({ part }) => part)).toEqual([crossings.name]);
  expect(JSON.stringify(answer)).not.toContain("desk.test");
  expect(overviewLines(overview).join("\n")).toMatch(/README\.md:5[\s\S]*Entry points[\s\S]*imports from part/);
});

test.each([
  ["give me a high-level overview of the codebase", "an overview of ferry"],
  ["I'm new here, where do I start reading?", "an overview of ferry"],
  ["how is src/tickets organised?", "an overview of src/tickets/"],
  ["first day here: how is the whole thing arranged?", "an overview of ferry"],
  ["how is a refund structured?", undefined],
  ["what is the structure of a request?", undefined],
])("%j is read as %s", async (question, reading) => {
  const { plan } = await ask(question);
  expect(plan?.type === "overview" ? plan.reading : undefined).toBe(reading);
});

test("a hand-kept ontology gives its features", async () => {
  const { overview } = await ask("what is the architecture?", await open(EXAMPLE, { repo: "bookshop" }));
  expect(overview.features.map(({ node_id }) => node_id)).toContain("F-002");
  expect(overview.parts.length).toBeGreaterThan(0);
});
