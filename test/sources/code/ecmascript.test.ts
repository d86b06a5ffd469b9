import { describe, expect, it } from "vitest";
import { extracted } from "./support.js";

describe("TypeScript", () => {
  it("sees every form of import", async () => {
    const targets = [
      "plain",
      "typed",
      "effect",
      "all",
      "named",
      "spaced",
      "late",
      "inline",
      "old",
      "folder/index",
      "deep/alias",
      "based",
    ];
    const { links, node } = await extracted({
      "tsconfig.json": '{\n\t// shared\n\t"extends": "./tsconfig.base",\n}',
      "tsconfig.base.json": '{ "compilerOptions": { "baseUrl": "src", "paths": { "@/*": ["deep/*"] } } }',
      "src/main.ts": `/// <reference path="globals.d.ts" />
import { a } from "./plain.js";
import type { T } from "./typed";
import "./effect";
export * from "./all";
export { b as c } from "./named";
export * as ns from "./spaced";
import old = require("./old");
import data from "./data.json";
import "./folder";
import "@/alias";
import "based";
import "@shop/kit";
import { z } from "zod";
type U = import("./inline").U;
const load = () => import("./late.js");`,
      "src/data.json": "{}",
      "src/globals.d.ts": "",
      "kit/package.json": '{ "name": "@shop/kit", "exports": { ".": { "import": "./dist/entry.js" } } }',
      "kit/src/entry.ts": "",
      ...Object.fromEntries(targets.map((name) => [`src/${name}.ts`, "export {};"])),
    });
    const expected = [
      ...targets.map((name) => `src/${name}.ts`),
      "src/data.json",
      "src/globals.d.ts",
      "kit/src/entry.ts",
    ];
    expect(links("IMPORTS")).toEqual(expected.map((path) => `src/main.ts -> ${path}`).sort());
    expect(node("src/main.ts").metadata.external_imports).toEqual(["zod"]);
  });

  it("resolves calls through barrels, defaults, parameter properties and promises", async () => {
    const { links, node } = await extracted({
      "store.ts": `export interface Store { save(): void }
export class Disk implements Store { save() {} }
/** Opens it. */
export const open = async (): Promise<Disk> => new Disk();
export default function close() {}`,
      "index.ts": 'export * from "./store"; export { default as shut } from "./store";',
      "cart.ts": `import { open, shut, type Store } from "./index";
class Cart {
  constructor(private store: Store) {}
  keep() { this.store.save(); }
  async flush() { (await open()).save(); shut(); }
  hidden({ open }: Options) { open(); }
}`,
    });
    expect(links("CALLS")).toEqual([
      "Cart.flush -> Disk.save",
      "Cart.flush -> close",
      "Cart.flush -> open",
      "Cart.keep -> Store.save",
      "open -> Disk",
    ]);
    expect(links("OVERRIDES")).toEqual(["Disk.save -> Store.save"]);
    expect(node("open").text).toBe("export const open = async (): Promise<Disk>\n\nOpens it.");
  });

  it("takes an element for a call of its component, lazy or wrapped", async () => {
    const { links } = await extracted({
      "Price.tsx": "const Price = () => <b />; export default memo(Price);",
      "Page.tsx": "export default function Page() { return <i />; }",
      "App.tsx": `import Price from "./Price";
const Page = lazy(() => import("./Page"));
function b() {}
export function App() { const buy = () => {}; return <b onClick={buy}><Price /><Page></Page></b>; }`,
    });
    expect(links("CALLS")).toEqual(["App -> App.buy", "App -> Page", "App -> Price", "Price.tsx -> Price"]);
  });
});

describe("JavaScript", () => {
  it("follows CommonJS and prototypes", async () => {
    const { links } = await extracted({
      "view.js":
        "module.exports = View;\nfunction View() {}\nView.prototype.render = function () { this.find(); " +
        "};\nView.prototype.find = function () {};",
      "util.js": "exports.trim = function () {};\nfunction pad() {}\nmodule.exports.pad = pad;",
      "app.js": `const View = require("./view");
const { trim: cut } = require("./util");
const join = require("path").join;
function main() { new View().render(); cut(); join(); }`,
    });
    expect(links("CALLS")).toEqual(["View.render -> View.find", "main -> View", "main -> View.render", "main -> trim"]);
  });

  it("makes a row of each test case", async () => {
    const { links, node } = await extracted({
      "sum.js": "export function sum() {}",
      "sum.test.js":
        'import { sum } from "./sum.js";\ndescribe("sum", () => {\n  it("adds up", () => { sum(); });\n});',
    });
    expect(node("sum.adds up")).toMatchObject({ label: "Test", title: "sum adds up", path: "sum.test.js:3" });
    expect(links("COVERS")).toEqual(["sum.adds up -> sum", "sum.test.js -> sum.js"]);
  });

  it("survives an expression nested thousands deep", async () => {
    const { result, node } = await extracted({
      "deep.js": `a${"\n.b()".repeat(20_000)}`,
      "fine.js": "function f() {}",
    });
    expect(node("f")).toBeDefined();
    expect(result.problems).toEqual([{ path: "deep.js", message: expect.stringContaining("only inventory") }]);
  });
});
