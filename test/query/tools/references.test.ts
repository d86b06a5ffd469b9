import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { referenceTo, requireNode } from "../../../src/query/tools/lookup.js";
import { nodeTool } from "../../../src/query/tools/node.js";
import { nodesTool } from "../../../src/query/tools/nodes.js";
import { innermost, innermostByLine } from "../../../src/query/tools/places.js";
import { HARBOUR, harbour } from "../../support/harbour.js";
import { ontologyAt } from "../../support/ontology.js";

const unchanged = await harbour({ "one.js": "function a() { function b() {} }\n" });

test("a node is found by its name, its qualified name, or its place", async () => {
  const ontology = await ontologyAt(unchanged);
  const expected = {
    mooring_fee: "mooring_fee",
    "`mooring_fee()`": "mooring_fee",
    Berth: "Berth",
    "Berth.fits": "Berth.fits",
    "Tug::fits": "Tug.fits",
    "harbour.berths.Berth.fits": "Berth.fits",
    "tugs.py:fits": "Tug.fits",
    "harbour/berths.py::Berth::fits": "Berth.fits",
    "harbour/berths.py:12": "Berth.fits",
    ".\\harbour\\berths.py:16:5": "mooring_fee",
    "berths.py#L8-L11": "Berth",
    "berths.py:1": "berths.py",
    "harbour/tugs.py": "tugs.py",
    [join(ontology.sourceRoot, "harbour/tugs.py:6")]: "Tug.fits",
  };
  const found = Object.keys(expected).map((id) => [id, nodeTool.run(ontology, { id }).title]);
  expect(Object.fromEntries(found)).toEqual(expected);
});

test("nothing stands in for a name that is shared, misspelled or outside the graph", async () => {
  const ontology = await ontologyAt(await harbour({ "docks/tugs.py": "x = 1\n", ".env": "TOKEN=abc\n" }));
  const read = (id) => () => nodeTool.run(ontology, { id });
  expect(read("fits")).toThrow(/ambiguous.*berths\.py:10-12 method Berth\.fits.*tugs\.py:5-6 method Tug\.fits/s);
  expect(read("tugs.py:1")).toThrow("docks/tugs.py, harbour/tugs.py");
  expect(read("berths.py:99")).toThrow("has 16 lines");
  expect(read("berths.py:9-3")).toThrow("no range");
  for (const id of ["MooringFee", "Ship.fits", ".env:1-2", "../x/harbour/berths.py", "/etc/harbour/berths.py:1-2"])
    expect(read(id)).toThrow("No node has");
});

test("the reference to each node leads back to it", async () => {
  const { graph } = await ontologyAt(unchanged);
  const nodes = graph.paths().flatMap((path) => graph.inFile(path));
  expect(nodes.map((node) => requireNode(graph, referenceTo(graph, node)).id)).toEqual(nodes.map(({ id }) => id));
  expect(referenceTo(graph, requireNode(graph, "mooring_fee"))).toBe("harbour/berths.py:15-16");
});

test("the holders of all of a file's lines are those of each line", async () => {
  const { graph } = await ontologyAt(unchanged);
  for (const path of ["harbour/berths.py", "one.js"]) {
    const lines = Array.from({ length: 18 }, (_, line) => innermost(graph.inFile(path), [line, line]));
    expect(new Set(lines).size).toBeGreaterThan(1);
    expect(innermostByLine(graph.inFile(path), 17)).toEqual(lines);
  }
});

test("a range gives just its lines, with secrets masked, and several references are read at once", async () => {
  const ontology = await ontologyAt(unchanged);
  const { results, warnings } = await nodesTool.run(ontology, { id: ["berths.py:15-400", "settings.py:1-2", "gull"] });
  expect(results[0].sections).toMatchObject([
    { first_line: 15, text: expect.stringMatching(/^def moor.*\n.*nights\)$/) },
  ]);
  expect(results[1].sections[0].text).toMatch(/^SECRET_KEY = "•+"\nDEBUG/);
  expect(warnings).toEqual([expect.stringContaining('"gull"')]);
  await expect(nodesTool.run(ontology, { id: ["gull", "tern"] })).rejects.toThrow(/gull.*tern/s);
});

test("a node whose file changed has its new line, or when frozen says that it changed", async () => {
  const root = await harbour();
  writeFileSync(join(root, "harbour/berths.py"), `# one\n# two\n${HARBOUR["harbour/berths.py"]}`);
  const live = nodeTool.run(await ontologyAt(root), { id: "mooring_fee" });
  expect([live.location.line, live.warnings]).toEqual([17, undefined]);
  const ontology = await ontologyAt(root, { frozen: true });
  expect(nodeTool.run(ontology, { id: "mooring_fee" }).warnings).toEqual([expect.stringContaining("changed")]);
  expect(nodeTool.run(ontology, { id: "berths.py:17-17" }).sections[0].text).toBe("def mooring_fee(ship, nights):");
  expect(nodeTool.run(ontology, { id: "Tug" })).not.toHaveProperty("warnings");
});
