// Writes dist/. With --release, it starts afresh and adds the type declarations.
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundleCommand, bundleLibrary, bundlePage, bundleThreads } from "./bundles.mjs";
import { copyGrammars } from "./grammars.mjs";
import { copyVendored } from "./vendored.mjs";

const release = process.argv.includes("--release");
if (release) rmSync("dist", { recursive: true, force: true });
mkdirSync("dist", { recursive: true });

const isChanged = ({ path, text }) => !existsSync(path) || readFileSync(path, "utf8") !== text;
const bytecode = () => readdirSync("dist").filter((file) => file.endsWith(".bytecode"));

/** Chunks first, and each by rename, so that a command started during a rebuild sees whole files. */
function write(files) {
  const isChunk = (file) => Number(dirname(file.path).endsWith("chunks"));
  for (const { path, text } of files.filter(isChanged).sort((a, b) => isChunk(b) - isChunk(a))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** With a cache of its own, and none of the user's variables, which could choose a planner or change V8's flags. */
function saveBytecode() {
  const cache = mkdtempSync(join(tmpdir(), "graph-retriever-build-"));
  const run = (...args) => spawnSync(process.execPath, args, { env: { GRAPH_RETRIEVER_CACHE: cache } });
  // In a process of its own, or every start would load the bytecode of indexing too.
  run("dist/cli.js", "build", "--repo", "bookshop");
  const { stderr } = run("scripts/bytecode.mjs");
  rmSync(cache, { recursive: true, force: true });
  if (bytecode().length === 0)
    console.error(`No bytecode was saved, so the command will start more slowly.\n${stderr}`);
}

function declareTypes() {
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

copyGrammars();
copyVendored();
const [command, ...others] = await Promise.all([bundleCommand(), bundleLibrary(), bundleThreads(), bundlePage()]);
if (command.some(isChanged)) for (const file of bytecode()) rmSync(join("dist", file), { force: true });
write([...command, ...others.flat()]);
if (bytecode().length === 0) saveBytecode();
if (release) declareTypes();
