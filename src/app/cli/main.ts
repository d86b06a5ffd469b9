import { CommanderError } from "commander";
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import { createProgram } from "./program.js";
import { note, paint } from "./terminal.js";

/** Runs the command in `process.argv`, and sets the exit code. */
export async function main(): Promise<void> {
  process.stdout.on("error", (error) => {
    // The reader has what it wanted, as with `| head`.
    if (codeOf(error) === "EPIPE") process.exit();
    note(`${paint("red", "error:")} The result could not be written: ${messageOf(error)}`);
    process.exit(1);
  });
  // That nobody reads the warnings is no reason to withhold the result.
  process.stderr.on("error", () => {});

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
}
