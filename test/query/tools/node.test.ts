import { expect, test } from "vitest";
import { nodeTool } from "../../../src/query/tools/node.js";
import { ontologyWith } from "../../support/ontology.js";

const SIDECAR =
  `---\nnode_id: "L-1"\n---\n\n## understanding\n\nIt burns.\nIt smokes 😀😀😀 a lot.\n` +
  "\n## security\n\n- Anyone can light it.\n";
const lamp = () =>
  ontologyWith([{ id: "L-1", metadata: { fuels: ["oil"] } }], [], { "understanding/lamp.md": SIDECAR });

test("a node has its sidecar's sections and findings, each cited, and can give just one", async () => {
  const ontology = await lamp();
  const cites = (section) =>
    nodeTool.run(ontology, { id: "L-1", section }).sections.map((s) => `${s.section} ${s.cite}`);
  expect(cites()).toEqual(["understanding understanding/lamp.md:5", "finding:security understanding/lamp.md:10"]);
  expect(cites("SECURITY")).toEqual(["finding:security understanding/lamp.md:10"]);
  expect(() => cites("price")).toThrow("Its sections are: understanding, finding:security.");
});

test("an unknown id is an error with near names", async () => {
  const ontology = await lamp();
  expect(() => nodeTool.run(ontology, { id: "l-1" })).toThrow(/Near names:\s+L-1/);
});

test.each(["shop java yrad method:shut", "shop java yard method:shutt"])(
  "of many namesakes, the mistyped id %s is nearest to its own",
  async (id) => {
    const packages = [..."abcdefgh"].map((letter) => letter.repeat(12)).concat("yard");
    const ontology = await ontologyWith(
      packages.map((name) => ({ id: `shop java ${name} method:shut`, title: "shut" })),
    );
    expect(() => nodeTool.run(ontology, { id })).toThrow("Near names:\n  shop java yard method:shut\n");
  },
);

test("at any limit, the cuts say what is left and add up to the whole text", async () => {
  const ontology = await lamp();
  const textOf = ({ sections }) => sections.map(({ text }) => text).join("");
  const whole = textOf(nodeTool.run(ontology, { id: "L-1" }));
  expect(textOf(nodeTool.run(ontology, { id: "L-1", limit: 15 }))).toBe("It burns.\n");
  for (let limit = 2; limit <= whole.length; limit++) {
    let read = "";
    for (let more = { offset: 0 }; more; ) {
      const page = nodeTool.run(ontology, { id: "L-1", limit, offset: more.offset });
      const text = textOf(page);
      expect([text.length > 0, text.length <= limit, text.isWellFormed()]).toEqual([true, true, true]);
      read += text;
      more = page.more;
      expect(more?.remaining ?? 0).toBe(whole.length - read.length);
    }
    expect(read).toBe(whole);
  }
});

test("changing a result does not change the graph", async () => {
  const ontology = await lamp();
  nodeTool.run(ontology, { id: "L-1" }).props.fuels.push("gas");
  expect(nodeTool.run(ontology, { id: "L-1" }).props.fuels).toEqual(["oil"]);
});
