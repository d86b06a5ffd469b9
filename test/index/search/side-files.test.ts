import { expect, test } from "vitest";
import { searchTool } from "../../../src/query/tools/search.js";
import { idsOf, ontologyWith } from "../../support/ontology.js";

const spanning = (id, path, text) => ({ id, kind: "function", path: `${path}:1`, text, metadata: { end_line: 9 } });

test.each([
  ["trim the wick", "code"],
  ["tests that trim the wick", "check"],
])("“%s” ranks the %s first", async (text, first) => {
  const ontology = await ontologyWith([
    spanning("check", "test/lamp.ts", "Trims the wick, and trims the wick again."),
    spanning("code", "src/lamp.ts", "Trims the wick before the lamp is lit for the night."),
  ]);
  expect(idsOf((await searchTool.run(ontology, { text })).results)[0]).toBe(first);
});

test.each(["dist/lamp.js", "vendor/lamp.go", "lamp.d.ts"])("%s comes after the source", async (path) => {
  const ontology = await ontologyWith([
    spanning("copy", path, "Trims the wick, and trims the wick again."),
    spanning("code", "src/lamp.ts", "Trims the wick before the lamp is lit for the night."),
  ]);
  expect(idsOf((await searchTool.run(ontology, { text: "trim the wick" })).results)).toEqual(["code", "copy"]);
});

test("of two equal functions, the one in the file named for the subject comes first", async () => {
  const ontology = await ontologyWith([
    spanning("elsewhere", "src/misc.ts", "Trims the wick."),
    spanning("at-home", "src/wick.ts", "Trims the wick."),
  ]);
  expect(idsOf((await searchTool.run(ontology, { text: "trim wick" })).results)).toEqual(["at-home", "elsewhere"]);
});
