import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assemble } from "../../../src/index/graph/assemble.js";
import { edgeTypeOf } from "../../../src/index/graph/edge-types.js";

const part = (id, more = {}) => ({ id, label: "CodeNode", title: id, line: 1, ...more });
const link = (source, target, more = {}) => ({
  source: { style: "code", text: source },
  type: "CALLS",
  target: { style: "code", text: target },
  line: 1,
  ...more,
});
const frozen = (value) => JSON.parse(JSON.stringify(value), (_key, item) => Object.freeze(item));
const build = (parts, links) => assemble(frozen([{ file: "nodes.jsonl", parts, links }]), "shop");

describe("drifting references", () => {
  const CART = "shop java shop.web controller:CartController";
  const GET = "shop java CartController controller-method:getCart";
  const KEY = "shop java Pricing config-key-consumer:tax.rate@L20";
  const ROUTE = "shop ts routes route:orders";
  const FILE = "shop java src/pay file:Wallet.java";
  const METHOD = "shop java src/pay/Wallet.java method:Wallet.debit(int)";
  const parts = [
    ...[CART, GET, KEY, ROUTE, METHOD].map((id) => part(id)),
    part("shop java CartController controller-method:list"),
    part("shop java OrderController controller-method:list"),
    part(FILE, { kind: "file", location: { path: "src/pay/Wallet.java" } }),
    part("entity:order-line", { label: "Concept", kind: "entity", title: "Order Line", aliases: ["Item"] }),
    part("operation:item", { label: "Concept", kind: "operation", title: "Item" }),
    part("shop java T.java class:CartTest", { label: "Test", kind: "class", location: { path: "T.java" } }),
    part("F-1", { label: "Feature" }),
  ];
  const resolved = (style, text) => {
    const { nodes, edges } = build([...parts, part("to")], [{ ...link("", "to"), source: { style, text } }]);
    return { node: nodes[edges[0].source], reference: edges[0].props?.reference };
  };

  it.each([
    ["code", "shop java CartController controller-class:CartController", CART],
    ["code", "shop java service service:CartController", CART],
    ["code", "java CartController", CART],
    ["code", "ts routes route:orders (and its tabs)", ROUTE],
    ["code", `\`${GET}\` — the handler`, GET],
    ["code", "shop java CartController.getCart(int id, ...)", GET],
    ["code", "shop java Pricing config-key-consumer:tax_rate@L20", KEY],
    ["code", "shop java service:Wallet", FILE],
    ["code", "shop: pay\\Wallet.java:3-9 (remark)", FILE],
    ["code", "shop java Wallet method:debit", METHOD],
    ["sidecar", "shop__java__shop_web__controller__CartController.md:security.[0]", CART],
    ["sidecar", "CartController__controller-method__list.md", "shop java CartController controller-method:list"],
    ["sidecar", "getCart.md:performance", GET],
    ["sidecar", "route-orders.md", ROUTE],
    ["sidecar", "Pricing@L20.md", KEY],
    ["code", "java CartTest", "shop java T.java class:CartTest"],
    ["concept", "OrderLine", "entity:order-line"],
    ["concept", "operation:Item", "operation:item"],
    ["id", "f-1 (partly)", "F-1"],
  ])("resolves the %s reference %s", (style, text, id) => {
    expect(resolved(style, text)).toMatchObject({ node: { id }, reference: text });
  });

  it.each([
    ["code", "shop java controller-method:list", "CodeNode", "list"],
    ["code", "shop java OrderController controller-method:getCart", "CodeNode", "getCart"],
    ["code", "shop ts react-component:CartController", "CodeNode", "CartController"],
    ["code", "shop ts react-component component:Orders", "CodeNode", "Orders"],
    ["code", "shop ts hooks hook:orders", "CodeNode", "orders"],
    ["code", "shop java src/old file:Wallet.java", "CodeNode", "Wallet.java"],
    ["code", "shop java Pricing config-key-consumer:tax.rate@L21", "CodeNode", "tax.rate@L21"],
    ["sidecar", "list.md:security", "CodeNode", "list"],
    ["concept", "Item", "Concept", "Item"],
    ["doc", "https://docs.example/a", "Doc", "https://docs.example/a"],
    ["id", "F-10", "Feature", "F-10"],
  ])("lets no similar node stand in for the %s reference %s", (style, text, label, title) => {
    expect(resolved(style, text).node).toMatchObject({ stub: true, labels: [label], title });
  });

  it("marks no reference that is an id", () => {
    expect(resolved("code", CART).reference).toBeUndefined();
  });

  it("tells apart many members of one name by their owners", () => {
    const members = Array.from({ length: 100 }, (_, n) => part(`shop java Type${n} method:get`));
    const { edges } = build(members, [link("java Type7 function:get", "java Type70 method:get")]);
    expect(edges).toMatchObject([{ source: 7, target: 70 }]);
  });

  it("makes one stub of a missing node, however it is written", () => {
    const forms = ["shop java a b:C (new)", "java a b:C", "shop__java__a__b__C.md"];
    const { nodes, partsOf, clashes } = build(
      [part("to")],
      forms.map((form) => link(form, "to")),
    );
    expect(nodes.map(({ id }) => id)).toEqual(["to", "shop java a b:C"]);
    expect([partsOf[1], clashes]).toEqual([[], []]);
  });
});

describe("merging", () => {
  it("lets the partner lead, whichever file comes first, and a body create nothing", () => {
    const note = part("a", { label: "Sidecar", title: "note", companion: true, props: { x: 2, y: 2 } });
    const files = [
      { file: "A.java", fromSource: true, parts: [part("a", { label: "Other" }), part("gone")], links: [] },
      { file: "a.md", parts: [note], links: [] },
      { file: "nodes.jsonl", parts: [part("a", { props: { x: 1 } })], links: [] },
    ];
    const { nodes, partsOf } = assemble(frozen(files), "shop");
    expect(nodes).toMatchObject([
      { labels: ["CodeNode", "Sidecar"], title: "a", file: "nodes.jsonl", props: { x: 1, y: 2 } },
    ]);
    expect(partsOf[0].map(([file]) => file)).toEqual([2, 1, 0]);
  });

  it("spells a label one way", () => {
    const { nodes } = build([part("a", { label: "Task" }), part("b", { label: "TASK" })], []);
    expect(nodes.map(({ labels }) => labels[0])).toEqual(["Task", "Task"]);
  });

  it("keeps each route of a handler", () => {
    const route = (path) => link("a", "b", { type: "EXPOSES", props: { http_method: "GET", path } });
    const { nodes, edges } = build([part("a"), part("b")], ["/x", "/y", "/x"].map(route));
    expect(nodes[1].props).toEqual({ http_method: "GET", route: "/x", routes: ["/x", "/y"] });
    expect(edges).toHaveLength(2);
  });

  it("keeps exactly the first of each repeated edge", () => {
    const ids = [..."abcdef"];
    const triple = fc.tuple(fc.constantFrom(...ids), fc.constantFrom("CALLS", "READS"), fc.constantFrom(...ids));
    const property = fc.property(fc.array(triple, { maxLength: 80, size: "max" }), (triples) => {
      const links = triples.map(([source, type, target]) => link(source, target, { type }));
      const { edges } = build(
        ids.map((id) => part(id)),
        links,
      );
      const kept = edges.map(({ source, type, target }) => `${ids[source]},${type},${ids[target]}`);
      expect(kept).toEqual([...new Set(triples.map(String))]);
    });
    fc.assert(property, { seed: 3 });
  });
});

it("knows which end of an edge depends on the other, and has a default", () => {
  const ends = ["CALLS", "PART_OF_FEATURE", "PAIRS_WITH", "constructor"].map((type) => edgeTypeOf(type).dependent);
  expect(ends).toEqual(["source", "target", "source", "source"]);
});
