import { expect, test, vi } from "vitest";
import { listTool } from "../../../src/query/tools/list.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { graphWorkspace, idsOf, ontologyAt, ontologyWith } from "../../support/ontology.js";

const NODES = [
  { id: "L-1", kind: "endpoint", path: "src/lamps.ts:4", metadata: { route: "/lamps/{id}", http_method: "GET" } },
  { id: "L-2", label: "Note", text: "Set the maxwicksize with care (see a+b).", metadata: { severity: "HIGH" } },
  {
    id: "L-3",
    label: "Note",
    text: "With care, set the wick. Unlike L-2, it burns\n  whale oil.",
    metadata: { severity: "LOW" },
  },
];

const lamps = graphWorkspace(
  [...NODES, { id: "K-1", metadata: { prefix: "shade.size" } }],
  [["L-1", "CALLS", "ghost"]],
);

test.each([
  ["L-2", "exact", ["L-2"]],
  ["GET /lamps/42", "exact", ["L-1"]],
  ["src\\lamps.ts", "exact", ["L-1"]],
  ['"BURNS whale oil"', "literal", ["L-3"]],
  ["“urns whale oi”", "literal", ["L-3"]],
  ['"the maxWickSize with"', "literal", ["L-2"]],
  ['"(see a+b)"', "literal", ["L-2"]],
  ['"with care" "whale"', "literal", ["L-3"]],
  ['"oil whale"', "literal", []],
  ['"L-2"', "literal", ["L-2", "L-3"]],
  ['"lamps.ts"', "literal", []],
  ["oil whale", "ranked", ["L-3"]],
])("%s is matched as %s", async (text, match, ids) => {
  const result = await searchTool.run(await ontologyAt(lamps), { text });
  expect([result.match, idsOf(result.results), result.total]).toEqual([match, ids, ids.length]);
});

test("a long node neither drowns nor wins by size", async () => {
  const filler = "Nothing of note happens on this quiet evening by the quay. ".repeat(50);
  const ontology = await ontologyWith([
    {
      id: "scattered",
      text: ["lantern", "wick", "soot"]
        .map((word) => `${filler}A ${word}. `)
        .join("")
        .repeat(4),
    },
    { id: "buried", text: `${filler.repeat(6)}Soot chokes the lantern wick. ${filler.repeat(6)}` },
    { id: "short", text: "A lantern." },
  ]);
  const { results } = await searchTool.run(ontology, { text: "lantern wick soot" });
  expect(results[0]).toMatchObject({ node_id: "buried", excerpt: "Soot chokes the lantern wick." });
});

test.each([
  ["ranked search", searchTool, { text: "lantern" }, 21],
  ["literal search", searchTool, { text: '"lantern"' }, 90],
  ["list", listTool, {}, 90],
])("the pages of a %s neither repeat nor skip, among many duplicates", async (_, tool, input, total) => {
  const text = (i) => (i < 70 ? "A lantern." : `A lantern, number${i}${" more".repeat(i % 3)}.`);
  const ontology = await ontologyWith(
    Array.from({ length: 90 }, (_, i) => ({ id: `n${i}`, title: "Note", text: text(i) })),
  );
  const { results: whole } = await tool.run(ontology, { ...input, limit: 1000 });
  expect(new Set(whole.flatMap((hit) => [hit.node_id, ...(hit.duplicates ?? [])])).size).toBe(90);
  for (let offset = 0; offset < total; offset += 4) {
    const page = await tool.run(ontology, { ...input, offset, limit: 4 });
    const more = offset + 4 < total ? { offset: offset + 4, remaining: total - offset - 4 } : undefined;
    expect([page.results, page.total, page.more]).toEqual([whole.slice(offset, offset + 4), total, more]);
  }
});

test.each([
  [{ labels: ["note"] }, ["L-2", "L-3"]],
  [{ kinds: ["endpoint"], where: { route: "/lamps*" } }, ["L-1"]],
  [{ where: { severity: ["high", "critical"] } }, ["L-2"]],
  [{ labels: ["Note"], not: { severity: "HIGH" } }, ["L-3"]],
  [{ where: { edge: "CALLS" } }, ["L-1"]],
])("the filter %j passes %j, and no unresolved reference", async (filter, ids) => {
  expect(idsOf(listTool.run(await ontologyAt(lamps), filter).results)).toEqual(ids);
});

test.each([
  [{ where: { severity: "LOW" } }, ["L-3"]],
  [{ where: { text: ["whale oil", "maxwicksize"] } }, ["L-2", "L-3"]],
  [{ where: { key: "shade.*" } }, ["K-1"]],
  [{ where: { path: "src/*", title: "L*" } }, ["L-1"]],
  [{ where: { title: ["l-2", "L-9"] } }, ["L-2"]],
  [{ kinds: ["end*"] }, ["L-1"]],
  [{ where: { label: "note" } }, ["L-2", "L-3"]],
])("the filter %j passes %j without a list of all nodes", async (filter, ids) => {
  const ontology = await ontologyAt(lamps);
  const everyNode = vi.spyOn(ontology.graph, "nodes", "get");
  expect(idsOf(listTool.run(ontology, filter).results)).toEqual(ids);
  expect(everyNode).not.toHaveBeenCalled();
});

test("search takes a filter, and a mistyped one is explained", async () => {
  const ontology = await ontologyAt(lamps);
  expect(idsOf((await searchTool.run(ontology, { text: "care", where: { severity: "LOW" } })).results)).toEqual([
    "L-3",
  ]);
  expect(() => listTool.run(ontology, { where: { severty: "LOW" } })).toThrow('Did you mean "severity"?');
  expect(listTool.run(ontology, { labels: ["Nope"] }).warnings.join()).toContain("CodeNode, Note");
});
