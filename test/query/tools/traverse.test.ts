import fc from "fast-check";
import { expect, test } from "vitest";
import { neighboursTool, traverseTool } from "../../../src/query/tools/traverse.js";
import { idsOf, ontologyAt, ontologyWith } from "../../support/ontology.js";
import { randomGraphs } from "../random-graphs.js";

const NAMES = [..."abcdefghi"];
const TYPES = ["CALLS", "IMPORTS"];
const DIRECTIONS = ["in", "out", "both"];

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
  const { graphs, rows, workspace } = randomGraphs(NAMES, TYPES, { minLength: 6, maxLength: 22, seed: 4, numRuns: 25 });
  const ontology = await ontologyAt(workspace);
  for (const [seed, { ids, edges }] of graphs.entries()) {
    const input = fc.record({
      id: fc.constantFrom(...ids),
      direction: fc.constantFrom(...DIRECTIONS),
      depth: fc.integer({ min: 1, max: 5 }),
      edges: fc.array(fc.constantFrom(...TYPES), { maxLength: 1 }),
    });
    for (const asked of fc.sample(input, { seed, numRuns: 16 })) {
      const hops = naiveHops(edges, asked);
      const { results, traversal_complete } = await traverseTool.run(ontology, asked);
      const within = [...hops].filter(([, hop]) => hop > 0 && hop <= asked.depth);
      expect(results.map(({ node_id, hop }) => [node_id, hop]).sort()).toEqual(within.toSorted());
      expect(results.map(({ hop }) => hop)).toEqual(within.map(([, hop]) => hop));
      expect(traversal_complete).toBe(within.length === hops.size - 1);
      for (const { via, hop, direction } of results) {
        expect(rows[Number(via.cite.split(":")[1]) - 1]).toEqual([via.source, via.type, via.target]);
        expect(hops.get(direction === "out" ? via.source : via.target)).toBe(hop - 1);
      }
    }
  }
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
  const { graphs, workspace } = randomGraphs(NAMES, TYPES, { minLength: 4, maxLength: 18, seed: 4, numRuns: 25 });
  const ontology = await ontologyAt(workspace);
  for (const [n, { ids, edges }] of graphs.entries()) {
    const [id, ...others] = ids;
    const direction = DIRECTIONS[n % DIRECTIONS.length];
    const hops = naiveHops(edges, { id, direction, edges: [] });
    for (const to of others) {
      const { paths } = await traverseTool.run(ontology, { id, to, direction, depth: 3 });
      const lengths = paths.map(({ length }) => length);
      expect(lengths[0]).toBe(hops.get(to) <= 3 ? hops.get(to) : undefined);
      expect(lengths).toEqual(lengths.toSorted());
      expect(new Set(paths.map((path) => JSON.stringify(path))).size).toBe(paths.length);
      for (const path of paths)
        expect(path.reduce((at, { source, target }) => (at === source ? target : at === target && source), id)).toBe(
          to,
        );
    }
  }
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
