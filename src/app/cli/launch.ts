#!/usr/bin/env node
// Starts the bundled command. Compiling it would take a quarter of a retrieval's time, so the build saves its bytecode.
import { createRequire } from "node:module";
import type { Script } from "node:vm";

const bundle = new URL("command.cjs", import.meta.url);
const load = createRequire(bundle);
// Importing `node:fs` would load its streams and promises too.
const { existsSync, readFileSync }: typeof import("node:fs") = load("node:fs");
const vm: typeof import("node:vm") = load("node:vm");

/** Bytecode suits only the Node that made it. Any other compiles the source. */
export const BYTECODE: URL = new URL(`command-${process.version}-${process.platform}-${process.arch}.bytecode`, bundle);

export const script: Script = new vm.Script(readFileSync(bundle, "utf8"), {
  filename: "graph-retriever/dist/command.cjs",
  cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
});

export const { main }: typeof import("./main.js") = script.runInThisContext()(load, bundle.href, {});
await main();
