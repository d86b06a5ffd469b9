// Builds dist/, and compiles each file of src/ for the tests to import: Node runs those far quicker than Vite would.
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { forNode } from "../../scripts/bundles.mjs";

export const COMPILED_SOURCE = resolve(".test-build");

export default async function buildOnce() {
  rmSync(COMPILED_SOURCE, { recursive: true, force: true });
  const eachFile = { entryPoints: ["src/**/*.ts"], bundle: false, sourcemap: true, write: true };
  await Promise.all([
    promisify(execFile)(process.execPath, ["scripts/build.mjs"]),
    build({ ...forNode, ...eachFile, outdir: COMPILED_SOURCE }),
  ]);
}
