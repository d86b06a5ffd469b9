// Bundles the library and the command. A few chunks start faster than a hundred modules, and
// dynamic imports stay separate chunks, so heavy dependencies load only when used.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

const release = process.argv.includes("--release");
if (release) rmSync("dist", { recursive: true, force: true });

const { outputFiles } = await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  write: false,
});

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
}
