import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { spawnCli } from "./support/cli.js";
import { scratchFolder, writeFiles } from "./support/files.js";

const rows = readFileSync("docs/architecture.md", "utf8").matchAll(/^\| (\d+) +\| (`[^|]+`) +\|/gm);
const LAYERS = new Map(
  [...rows].flatMap(([, layer, names]) => names.split(", ").map((name) => [name.slice(1, -1), Number(layer)])),
);

/** Static, dynamic and type-only imports alike. */
const importsOf = (file, source) =>
  [...source.matchAll(/(?:from |import |import\(\s*)"(\.[^"]+)\.js"/g)].map(
    ([, path]) => `${posix.join(posix.dirname(file), path)}.ts`,
  );
const IMPORTS = new Map(
  readdirSync("src", { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => [file, importsOf(file, readFileSync(join("src", file), "utf8"))]),
);
const folderOf = (file) => file.split("/")[0];

function upwardImports(imports) {
  const allowed = (from, to) => from === to || LAYERS.get(from) > LAYERS.get(to);
  return [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => !allowed(folderOf(file), folderOf(target))).map((target) => `${file} → ${target}`),
  );
}

function cycles(imports) {
  const found = [];
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) found.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (path.includes(file) || done.has(file)) return;
    for (const target of new Set(imports.get(file))) visit(target, [...path, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return found;
}

test("the table of layers names exactly what src/ holds", () => {
  expect([...LAYERS.keys()].sort()).toEqual([...new Set([...IMPORTS.keys()].map(folderOf))].sort());
});

test("imports point to lower layers", () => expect(upwardImports(IMPORTS)).toEqual([]));

test("no files import each other in a circle", () => expect(cycles(IMPORTS)).toEqual([]));

test("nor do the folders of one layer", () => {
  const folders = new Map();
  const innerFolderOf = (file) => file.split("/").slice(0, 2).join("/");
  for (const [file, targets] of IMPORTS) {
    const from = innerFolderOf(file);
    folders.set(from, [...(folders.get(from) ?? []), ...targets.map(innerFolderOf).filter((to) => to !== from)]);
  }
  expect(cycles(folders)).toEqual([]);
});

test("both checks see a fault", () => {
  const faulty = new Map([
    ["base/a.ts", importsOf("base/a.ts", 'await import("../app/b.js");')],
    ["app/b.ts", importsOf("app/b.ts", 'import type { A } from "../base/a.js";')],
  ]);
  expect(upwardImports(faulty)).toEqual(["base/a.ts → app/b.ts"]);
  expect(cycles(faulty)).toEqual(["base/a.ts → app/b.ts → base/a.ts"]);
});

const codeIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => /\.(?:ts|mjs)$/.test(file))
    .map((file) => [join(folder, file), readFileSync(join(folder, file), "utf8")]);

// The formatter leaves comments, strings and patterns as they are.
test("no line is over 120 columns", () => {
  const long = ["src", "test", "scripts", "bench"]
    .flatMap(codeIn)
    .flatMap(([file, text]) => text.split(/\r?\n/).flatMap((line, i) => (line.length > 120 ? `${file}:${i + 1}` : [])));
  expect(long).toEqual([]);
});

test("no two files export the same name", () => {
  const EXPORTED = /(?<=^export (?:async )?(?:function\*?|const|class|interface|type) )\w+/gm;
  const names = codeIn("src").flatMap(([, text]) => [...new Set(text.match(EXPORTED))]);
  expect(names).toContain("openRetriever");
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});

test("a plain retrieve loads no zod, SDK, parser or model runtime", async () => {
  const folder = writeFiles(scratchFolder(), {
    "log.cjs":
      `process.on("exit", () => require("node:fs").writeFileSync(__filename + ".json", ` +
      "JSON.stringify(Object.keys(require.cache))));",
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "log.cjs"))}` };
  const packagesFor = async (...args) => {
    expect((await spawnCli(args, { env })).status).toBe(0);
    const loaded = JSON.parse(readFileSync(join(folder, "log.cjs.json"), "utf8"));
    return new Set(loaded.flatMap((path) => /node_modules[\\/]([^\\/]+)/.exec(path)?.[1] ?? []));
  };
  expect(await packagesFor("doctor")).toContain("zod");
  expect(await packagesFor("retrieve", "What depends on GatewayClient?", "--no-feedback")).toEqual(new Set());
});
