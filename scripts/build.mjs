// Bundles the library and the command. A few chunks start faster than a hundred modules, and
// dynamic imports stay separate chunks, so heavy dependencies load only when used.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";

const release = process.argv.includes("--release");
if (release) rmSync("dist", { recursive: true, force: true });

/** Changes with any code that decides what a cache holds, so that nobody has to remember to raise a version. */
function cacheCodeDigest() {
  const hash = createHash("sha256");
  const files = readdirSync("src", { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  for (const file of files.sort()) {
    if (/^(substrate|text|graph|cache|search\/(fields|postings)).*\.ts$/.test(file))
      hash.update(readFileSync(`src/${file}`));
  }
  return hash.digest("hex").slice(0, 16);
}

const bundling = {
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Otherwise each such literal becomes a `new RegExp`, built again at every use.
  supported: { "regexp-unicode-property-escapes": true },
  packages: "external",
  define: { CACHE_CODE_DIGEST: JSON.stringify(cacheCodeDigest()) },
  write: false,
};

/**
 * esbuild makes a chunk for each set of entry points that share code, which would cut the library into fifty
 * files, each a cost at every start. It stays whole if every other entry point imports all of it.
 */
async function wholeLibrary() {
  const { inputs, outputs } = (await build({ ...bundling, metafile: true })).metafile;
  const library = new Set([bundling.entryPoints.index]);
  for (const file of library)
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) library.add(path);
  const others = Object.values(outputs).flatMap(({ entryPoint }) =>
    entryPoint && !library.has(entryPoint) ? resolve(entryPoint) : [],
  );
  const importAll = `import ${JSON.stringify(resolve(bundling.entryPoints.index))};`;
  const load = ({ path }) =>
    others.includes(path) ? { contents: readFileSync(path, "utf8") + importAll, loader: "ts" } : undefined;
  return { name: "whole-library", setup: (builder) => builder.onLoad({ filter: /\.ts$/ }, load) };
}

const { outputFiles } = await build({ ...bundling, plugins: [await wholeLibrary()] });

// The answer page's script and styles, with the graph library inside, so that users need not install it.
const page = await build({
  entryPoints: ["src/report/browser/main.ts", "src/report/browser/style.css"],
  outdir: "dist/report",
  bundle: true,
  minify: true,
  banner: { js: `/* Includes Cytoscape.js.\n${readFileSync("node_modules/cytoscape/LICENSE", "utf8")}*/` },
  write: false,
});
outputFiles.push(...page.outputFiles);

// Chunks first, and each by rename, so that a command started during a rebuild sees whole files.
const isChunk = (file) => Number(dirname(file.path).endsWith("chunks"));
for (const { path, text } of outputFiles.sort((a, b) => isChunk(b) - isChunk(a))) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

if (release) {
  const flags = ["--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: ["ignore", 2, 2] });
  // Only the declarations that the package's exports lead to are of use to anyone.
  const reached = new Set(["index.d.ts"]);
  for (const file of reached) {
    for (const [, path] of readFileSync(join("dist/types", file), "utf8").matchAll(/"(\.[^"]+)\.js"/g))
      reached.add(`${join(dirname(file), path)}.d.ts`);
  }
  for (const file of readdirSync("dist/types", { recursive: true }))
    if (file.endsWith(".d.ts") && !reached.has(file)) rmSync(join("dist/types", file));
}
