import { expect, test } from "vitest";
import { unlinkedTool } from "../../../src/query/analysis/unlinked.js";
import { ontologyWith } from "../../support/ontology.js";

test("a call through an interface is placed at its caller when the edge has no line", async () => {
  const ontology = await ontologyWith(
    [
      { id: "port", title: "Port.save", path: "port.ts:2" },
      { id: "disk", title: "Disk.save", path: "disk.ts:3" },
      { id: "sell", path: "till.ts:7" },
    ],
    [
      ["disk", "OVERRIDES", "port"],
      ["sell", "CALLS", "port"],
    ],
  );
  const { results } = unlinkedTool.run(ontology, { name: "save", ids: ["disk"], wanted: "callers" });
  expect(results).toMatchObject([{ node_id: "sell", place: "till.ts:7" }]);
});
