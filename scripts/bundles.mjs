// The bundles, in memory. In each, a heavy dependency loads only when it is used.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

/** Every command needs these, so they are inside the command's bundle and its bytecode. */
const INSIDE_COMMAND = ["commander", "fastest-levenshtein", "graphology", "lru-cache", "minisearch", "porter2"];

/** Changes with any code that decides what a cache holds, so that nobody has to remember to raise a version. */
function cacheCodeDigest() {
  const hash = createHash("sha256");
  const files = readdirSync("src", { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  const fillsCache = /^(base|sources|index\/(graph|history|observations|storage|search\/(fields|word-vectors))).*\.ts$/;
  for (const file of files.sort()) if (fillsCache.test(file)) hash.update(readFileSync(`src/${file}`));
  hash.update(readFileSync("data/word-vectors.bin"));
  // The parsers are among the dependencies.
  hash.update(readFileSync("package.json"));
  return hash.digest("hex").slice(0, 16);
}

function licences(packages) {
  const texts = packages.map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `/* Includes ${name}.\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}*/`;
  });
  return texts.join("\n");
}

/** Every other package stays outside. This one installs as 2.6 MB, and its licence is in the command. */
const WITH_PACKAGES = {
  packages: "external",
  alias: { "lru-cache": "./node_modules/lru-cache/dist/esm/index.min.js" },
};

export const forNode = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Otherwise each such literal becomes a `new RegExp`, built again at every use.
  supported: { "regexp-unicode-property-escapes": true },
  define: { CACHE_CODE_DIGEST: JSON.stringify(cacheCodeDigest()) },
  write: false,
};

/** The launcher, and the one function that it runs: a script can be saved as bytecode, and modules cannot. */
export async function bundleCommand() {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const launcher = await build({ ...forNode, entryPoints: ["src/app/cli/launch.ts"], outfile: "dist/cli.js" });
  const command = await build({
    ...forNode,
    entryPoints: ["src/app/cli/main.ts"],
    outfile: "dist/command.cjs",
    format: "cjs",
    // It is read and hashed at every start.
    minifyWhitespace: true,
    lineLimit: 200,
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INSIDE_COMMAND.includes(name)),
    // Saved bytecode cannot `import()`, so it requires.
    supported: { ...forNode.supported, "dynamic-import": false },
    define: { ...forNode.define, "import.meta.url": "bundleUrl" },
    banner: { js: "(function (require, bundleUrl, module) {" },
    footer: { js: `return module.exports;\n})\n${licences(INSIDE_COMMAND)}` },
  });
  return [...command.outputFiles.map(({ path, text }) => ({ path, text: inAscii(text) })), ...launcher.outputFiles];
}

/** esbuild leaves patterns as they are written, and one wide character makes the whole script slow to decode. */
function inAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * esbuild makes a chunk for each set of dynamic imports that share code, which would cut the library into fifty
 * files, each a cost at every start. It stays whole if every dynamically imported module imports all of it.
 */
export async function bundleLibrary() {
  const entry = "src/index.ts";
  const options = {
    ...forNode,
    entryPoints: [entry],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    ...WITH_PACKAGES,
  };
  const { inputs, outputs } = (await build({ ...options, metafile: true })).metafile;
  const library = new Set([entry]);
  for (const file of library)
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) library.add(path);
  const others = Object.values(outputs).flatMap(({ entryPoint }) =>
    entryPoint && !library.has(entryPoint) ? resolve(entryPoint) : [],
  );
  const importAll = `import ${JSON.stringify(resolve(entry))};`;
  const load = ({ path }) =>
    others.includes(path) ? { contents: readFileSync(path, "utf8") + importAll, loader: "ts" } : undefined;
  const whole = { name: "whole-library", setup: (builder) => builder.onLoad({ filter: /\.ts$/ }, load) };
  return (await build({ ...options, plugins: [whole] })).outputFiles;
}

/** What the worker threads run. */
export async function bundleThreads() {
  const entryPoints = { reader: "src/sources/code/reader-thread.ts", inverter: "src/index/storage/inverter-thread.ts" };
  return (await build({ ...forNode, entryPoints, outdir: "dist", ...WITH_PACKAGES })).outputFiles;
}

/** The answer page's script and styles. */
export async function bundlePage() {
  const { outputFiles } = await build({
    entryPoints: ["src/app/report/browser/main.ts", "src/app/report/browser/style.css"],
    outdir: "dist/report",
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles;
}
