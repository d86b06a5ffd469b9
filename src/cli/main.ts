#!/usr/bin/env node
import { CommanderError } from "commander";
import { codeOf, InputError, messageOf } from "../base/errors.js";
import { createProgram } from "./program.js";
import { note, paint } from "./terminal.js";

// The reader has what it wanted, as with `| head`.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));
}

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const debugging = process.env.GRAPH_RETRIEVER_DEBUG && error instanceof Error;
    note(`${paint("red", "error:")} ${debugging ? error.stack : messageOf(error)}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
