#!/usr/bin/env node
// Starts the bundled command. Compiling it would take a quarter of a retrieval's time, so the build saves its bytecode.
import { createRequire } from "node:module";
import type { Script } from "node:vm";

const bundle = new URL("command.cjs", import.meta.url);
const load = createRequire(bundle);
// Importing `node:fs` would load its streams and promises too.
const { readFileSync }: typeof import("node:fs") = load("node:fs");
const { createHash }: typeof import("node:crypto") = load("node:crypto");
const vm: typeof import("node:vm") = load("node:vm");

const SEAL_BYTES = 32;

/** Bytecode suits only the Node that made it. Any other compiles the source. */
export const BYTECODE: URL = new URL(`command-${process.version}-${process.platform}-${process.arch}.bytecode`, bundle);

const source = readFileSync(bundle);

/** It opens the saved file. V8 itself checks only the source's length, and crashes on damaged bytecode. */
export function sealOf(bytecode: Buffer): Buffer {
  return createHash("sha256").update(source).update(bytecode).digest();
}

function savedBytecode(): Buffer | undefined {
  try {
    const saved = readFileSync(BYTECODE);
    const bytecode = saved.subarray(SEAL_BYTES);
    return sealOf(bytecode).equals(saved.subarray(0, SEAL_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

export const script: Script = new vm.Script(source.toString("latin1"), {
  filename: "graph-retriever/dist/command.cjs",
  cachedData: savedBytecode(),
});

export const { main }: typeof import("./main.js") = script.runInThisContext()(load, bundle.href, {});
// With less inlining V8 optimises sooner: a question takes a tenth less processor time, and a build no more.
load("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
await main();
