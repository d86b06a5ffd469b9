import { execFile } from "node:child_process";
import { resolve } from "node:path";

export const CLI = resolve("dist/cli.js");
/** The workspace that holds the example ontology. */
export const EXAMPLE = resolve(".");

/** Runs the built command. It resolves whatever the exit status. */
export function runCli(args, { input = "", env = {}, cwd = EXAMPLE } = {}) {
  return new Promise((done) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) => {
      done({ status: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) });
    });
    child.stdin.on("error", () => {}).end(input);
  });
}
