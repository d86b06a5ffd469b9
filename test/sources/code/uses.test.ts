import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("uses", () => {
  it("of a type, a constant and a field are cited at their own lines, and a local hides a name", async () => {
    const { edges, links } = await extracted({
      "parcel.ts": `export const RATE = 2;
export interface Parcel { grams: number }
export function postage(all: Parcel[]) {
  for (const one of all) console.log(one.grams);
  return RATE;
}
export function other(RATE: number, x) { return RATE + x.grams; }`,
    });
    expect(links("USES")).toEqual(["postage -> Parcel", "postage -> Parcel.grams", "postage -> RATE"]);
    expect(
      edges
        .filter(({ type }) => type === "USES")
        .map(({ metadata }) => metadata.line)
        .sort(),
    ).toEqual([3, 4, 5]);
  });

  it("gives a field one row, without its value", async () => {
    const { nodes, links } = await extracted({
      "cart.py":
        `LIMIT = "many"\nclass Cart:\n  def __init__(self):\n    self.total: int = 0\n` +
        "  def clear(self):\n    self.total = fill(LIMIT=1)",
    });
    const held = nodes.filter(({ kind }) => kind === "field" || kind === "constant");
    expect(held.map(({ kind, text }) => `${kind} ${text}`).sort()).toEqual(["constant LIMIT", "field self.total: int"]);
    expect(links("USES")).toEqual(["Cart.__init__ -> Cart.total", "Cart.clear -> Cart.total"]);
  });

  it("joins a decorator and a declared dependency to the function that has them", async () => {
    const { links } = await extracted({
      "app.py": `def timed(f): pass
class Store:
  def load(self): pass
def open_store() -> Store: pass
Stored = Annotated[Store, Depends(open_store)]
@timed
def show(store: Stored): store.load()`,
      "conftest.py": "from app import Store\n@pytest.fixture\ndef shelf():\n  yield Store()",
      "test_app.py": "def test_load(shelf): shelf.load()",
    });
    expect(links("CALLS")).toEqual([
      "Stored -> open_store",
      "shelf -> Store",
      "show -> Store.load",
      "show -> timed",
      "test_load -> Store.load",
      "test_load -> shelf",
    ]);
    expect(links("USES")).toContain("show -> Stored");
  });

  it("joins a template to the code that renders it, and to the names in it", async () => {
    const { links } = await extracted({
      "views.py": 'class Cart:\n  def total_price(self): pass\ndef show(): return render_template("cart/show.html")',
      "templates/cart/show.html": '{% extends "base.html" %}\n<p>total_price</p>{{ cart.total_price }}',
      "templates/base.html": "<p>total_price</p>",
    });
    expect(links("USES")).toEqual([
      "show -> templates/cart/show.html",
      "templates/cart/show.html -> Cart.total_price?",
      "templates/cart/show.html -> templates/base.html",
    ]);
  });
});

it("an inherited method that returns `this` gives the heir", async () => {
  const { links } = await extracted({
    "a.ts": `class Request { header(): this { return this; } send() {} }
class Post extends Request { send() {} }
function main() { new Post().header().send(); }`,
  });
  expect(links("CALLS")).toEqual(["main -> Post", "main -> Post.send", "main -> Request.header"]);
});

describe("functions in objects", () => {
  it("are reached through nesting, aliases, results, patterns and `this`", async () => {
    const { links } = await extracted({
      "brew.js": `export function steep() {}
export const kettle = { start: steep, lid: { open() {} } };
export function useCup() { function fill() {} return { fill, drain: () => {} }; }
export class Pot { constructor() { this.pour = () => {}; } }
export default { warm() {} };`,
      "cafe.js": `import stove, { kettle, useCup, Pot } from "./brew";
function serve() { const { fill, drain: empty } = useCup(); fill(); empty(); kettle.start(); kettle.lid.open(); }
function clear() { new Pot().pour(); stove.warm(); }`,
    });
    expect(links("CALLS")).toEqual([
      "clear -> Pot.constructor",
      "clear -> Pot.pour",
      "clear -> default.warm",
      "serve -> kettle.lid.open",
      "serve -> steep",
      "serve -> useCup",
      "serve -> useCup.drain",
      "serve -> useCup.fill",
    ]);
  });

  it("leave the ids of what they hold as they were", async () => {
    const { nodes } = await extracted({
      "a.js": "export default { save() { const done = () => {}; return process.env.MODE; } };",
    });
    expect(nodes.map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        "shop javascript a.js function:done",
        "shop javascript a.js config-key-consumer:MODE@a.js",
      ]),
    );
  });
});
