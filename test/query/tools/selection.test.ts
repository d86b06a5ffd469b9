// What the index selects, against what reading every node would.
import fc from "fast-check";
import { expect, test } from "vitest";
import { filterTest } from "../../../src/query/tools/filter.js";
import { narrowedBy } from "../../../src/query/tools/filter-candidates.js";
import { followed } from "../../../src/query/tools/selection.js";
import { ontologyWith } from "../../support/ontology.js";

const IDS = Array.from({ length: 14 }, (_, n) => `n${n}`);
const KINDS = ["class", "method", "file"];
const one = fc.constantFrom;

function randomOntology(seed) {
  const metadata = fc.record(
    { tier: one("gold", "Gold", "tin", true), weight: one("heavy", 3, "x".repeat(60)), tags: fc.subarray(["a", "b"]) },
    { requiredKeys: [] },
  );
  const node = fc.record({
    kind: one(...KINDS),
    descriptor: one("Cart.total", "CartView", "Café", "ship parcel"),
    path: one("shop/cart.py", "shop/ship.py", "tools/x.py"),
    metadata,
  });
  const nodes = fc.sample(node, { seed, numRuns: IDS.length }).map((row, n) => ({ ...row, id: IDS[n] }));
  const edge = fc.tuple(one(...IDS), one("CALLS", "CALLS", "CONTAINS", "IMPORTS"), one(...IDS, "missing"));
  return ontologyWith(nodes, fc.sample(edge, { seed, numRuns: 18 }));
}

const VALUES = {
  id: ["n1", "N2", "n1*", "*3"],
  title: ["cartview", "Cart*", "*cafe*", "*"],
  short_name: ["total", "*view"],
  kind: [...KINDS, "c*"],
  label: ["CodeNode", "Feature"],
  path: ["shop/*", "*x.py"],
  text: ["cart", "ship parcel", "zebra"],
  edge: ["calls", "IMPORTS", "*", "WATERS"],
  linked_kind: KINDS,
  linked_label: ["CodeNode"],
  linked_to: ["n1", "n2"],
  tier: ["gold", true, "*"],
  weight: ["heavy", 3, "x*"],
  tags: ["a", "b"],
};
const condition = one(...Object.keys(VALUES)).chain((key) =>
  fc.tuple(one(key), fc.subarray(VALUES[key], { minLength: 1 })),
);
const conditions = fc.array(condition, { maxLength: 2 }).map(Object.fromEntries);

test.each([1, 2])("a filter passes the same nodes with the index as without (seed %i)", async (seed) => {
  const ontology = await randomOntology(seed);
  expect([...ontology.graph.props().keys()]).toEqual(expect.arrayContaining(["tier", "weight", "tags"]));
  const property = fc.property(fc.record({ where: conditions, not: conditions }), (filter) => {
    const { candidates, isExact, passes } = narrowedBy(ontology, filter);
    const expected = ontology.graph.nodes.filter(filterTest(ontology, filter)).map(({ index }) => index);
    expect([...candidates.filter(passes)]).toEqual(expected);
    if (isExact) expect([...candidates]).toEqual(expected);
  });
  fc.assert(property, { seed, numRuns: 400 });
});

test.each([1, 2, 3])("a link has the same paths from either side (seed %i)", async (seed) => {
  const ontology = await randomOntology(seed);
  const typed = ["", "part:", "all:", "all:part:"].flatMap((how) => [`${how}in:calls`, `${how}out:calls|contains`]);
  for (const relation of [...typed, "linked_to", "near", "same_file"]) {
    for (const kind of KINDS) {
      const [fromHere, fromThere] = [0, Infinity].map((asked) =>
        ontology.graph.nodes.map(followed(ontology, { relation, to: { kinds: [kind] } }, asked).paths),
      );
      expect(fromHere, `${relation} ${kind}`).toEqual(fromThere);
    }
  }
});

test("an id that exists means only itself, and any other ignores case", async () => {
  const ontology = await ontologyWith([{ id: "Cart" }, { id: "cart" }], []);
  const passing = (filter) => ontology.graph.nodes.filter(filterTest(ontology, filter)).map(({ id }) => id);
  expect([passing({ where: { id: "Cart" } }), passing({ not: { id: "Cart" } })]).toEqual([["Cart"], ["cart"]]);
  expect(passing({ where: { id: "CART" } })).toHaveLength(2);
});
