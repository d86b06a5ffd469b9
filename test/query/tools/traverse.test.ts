import fc from "fast-check";
import { expect, test } from "vitest";
import { neighboursTool, traverseTool } from "../../../src/query/tools/traverse.js";
import { idsOf, ontologyWith } from "../../support/ontology.js";

const IDS = [..."abcdefghi"];

function naiveHops(edges, { id, direction, edges: types }) {
  const steps = edges
    .filter(([, type]) => !types.length || types.includes(type))
    .flatMap(([from, , to]) => [direction !== "in" && [from, to], direction !== "out" && [to, from]].filter(Boolean));
  const hops = new Map([[id, 0]]);
  for (const [node, hop] of hops)
    for (const [from, to] of steps) if (from === node && !hops.has(to)) hops.set(to, hop + 1);
  return hops;
}

test("a walk agrees with a naive search, on graphs with cycles, loops and parallel edges", async () => {
  const [id, type] = [fc.constantFrom(...IDS), fc.constantFrom("CALLS", "IMPORTS")];
  const direction = fc.constantFrom("in", "out", "both");
  const input = fc.record({
    id,
    direction,
    depth: fc.integer({ min: 1, max: 5 }),
    edges: fc.array(type, { maxLength: 1 }),
  });
  const graph = fc.array(fc.tuple(id, type, id), { minLength: 6, maxLength: 22 });
  const property = fc.asyncProperty(graph, fc.array(input, { minLength: 10 }), async (edges, inputs) => {
    const ontology = await ontologyWith(
      IDS.map((id) => ({ id })),
      edges,
    );
    for (const asked of inputs) {
      const hops = naiveHops(edges, asked);
      const { results, traversal_complete } = await traverseTool.run(ontology, asked);
      const within = [...hops].filter(([, hop]) => hop > 0 && hop <= asked.depth);
      expect(results.map(({ node_id, hop }) => [node_id, hop]).sort()).toEqual(within.toSorted());
      expect(results.map(({ hop }) => hop)).toEqual(within.map(([, hop]) => hop));
      expect(traversal_complete).toBe(within.length === hops.size - 1);
      for (const { via, hop, direction } of results) {
        expect(edges[Number(via.cite.split(":")[1]) - 1]).toEqual([via.source, via.type, via.target]);
        expect(hops.get(direction === "out" ? via.source : via.target)).toBe(hop - 1);
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test("a filter chooses what is shown and not what is walked, and an absent edge type is explained", async () => {
  const nodes = [{ id: "a" }, { id: "b" }, { id: "c", label: "Note" }];
  const ontology = await ontologyWith(nodes, [
    ["a", "CALLS", "b"],
    ["b", "CALLS", "c"],
  ]);
  expect(idsOf((await traverseTool.run(ontology, { id: "a", labels: ["Note"] })).results)).toEqual(["c"]);
  expect(neighboursTool.run(ontology, { id: "b", limit: 1 })).toMatchObject({
    total: 2,
    more: { remaining: 1, offset: 1 },
  });
  for (const tool of [neighboursTool, traverseTool])
    expect((await tool.run(ontology, { id: "a", edges: ["CALL"] })).warnings).toEqual([
      expect.stringContaining("are: CALLS"),
    ]);
});

test("the paths to a node are real, distinct and shortest first, and the first is as short as any", async () => {
  const id = fc.constantFrom(...IDS);
  const graph = fc.array(fc.tuple(id, fc.constantFrom("CALLS", "IMPORTS"), id), { minLength: 4, maxLength: 18 });
  const property = fc.asyncProperty(graph, fc.constantFrom("in", "out", "both"), async (edges, direction) => {
    const ontology = await ontologyWith(
      IDS.map((id) => ({ id })),
      edges,
    );
    const hops = naiveHops(edges, { id: "a", direction, edges: [] });
    for (const to of IDS.slice(1)) {
      const { paths } = await traverseTool.run(ontology, { id: "a", to, direction, depth: 3 });
      const lengths = paths.map(({ length }) => length);
      expect(lengths[0]).toBe(hops.get(to) <= 3 ? hops.get(to) : undefined);
      expect(lengths).toEqual(lengths.toSorted());
      expect(new Set(paths.map((path) => JSON.stringify(path))).size).toBe(paths.length);
      for (const path of paths)
        expect(path.reduce((at, { source, target }) => (at === source ? target : at === target && source), "a")).toBe(
          to,
        );
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test("a path goes by calls and interfaces, though an import is shorter, and says when it cannot", async () => {
  const ontology = await ontologyWith(
    ["desk", "sell", "port", "save"].map((id) => ({ id, path: `${id}.ts` })),
    [
      ["desk", "CONTAINS", "sell"],
      ["sell", "CALLS", "port"],
      ["save", "OVERRIDES", "port"],
      ["desk", "IMPORTS", "save"],
    ],
  );
  const down = await traverseTool.run(ontology, { id: "desk", to: "save" });
  expect([down.paths.map((path) => path.map(({ type }) => type)), down.warnings]).toEqual([
    [["CALLS", "OVERRIDES"]],
    [],
  ]);
  const up = await traverseTool.run(ontology, { id: "save", to: "sell" });
  expect(up.warnings.join()).toContain("No chain of calls");
});
