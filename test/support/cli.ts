import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { onTestFinished } from "vitest";
import { main } from "../../src/app/cli/main.js";

export const CLI = resolve("dist/cli.js");
/** The workspace that holds the example ontology. */
export const EXAMPLE = resolve(".");

const outcome = (status, stdout, stderr) => ({ status, stdout, stderr, json: () => JSON.parse(stdout) });

/** Runs the built command in a process of its own: for Node's options, signals, and commands that run side by side. */
export function spawnCli(args, { input = "", env = {}, cwd = EXAMPLE } = {}) {
  return new Promise((done) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) => {
      done(outcome(child.exitCode, stdout, stderr));
    });
    child.stdin.on("error", () => {}).end(input);
  });
}

let isRunning = false;

/** Runs the command in this process, which is many times quicker. It resolves whatever the exit status. */
export async function runCli(args, { input = "", env = {}, cwd = EXAMPLE } = {}) {
  if (isRunning || env.NODE_OPTIONS) throw new Error("This needs a process of its own: use spawnCli.");
  const [stdout, stderr] = [recorder(), recorder()];
  const undo = [
    changeFolder(cwd),
    replaceProperties(process, { argv: [process.execPath, CLI, ...args], stdout, stderr, stdin: piped(input) }),
    replaceVariables(env),
    keepListeners("SIGINT"),
    keepListeners("SIGTERM"),
    () => {
      isRunning = false;
      process.exitCode = undefined;
    },
  ];
  const end = () => {
    for (const restore of undo.splice(0)) restore();
  };
  // A command that outlives its test must not take the later tests with it.
  onTestFinished(end);
  isRunning = true;
  try {
    await main();
    return outcome(process.exitCode ?? 0, stdout.text, stderr.text);
  } finally {
    end();
  }
}

function changeFolder(folder) {
  const before = process.cwd();
  process.chdir(folder);
  return () => process.chdir(before);
}

const piped = (input) => new PassThrough().end(input);

function recorder() {
  const stream = Object.assign(new PassThrough(), { text: "" });
  stream.write = (chunk) => {
    stream.text += chunk;
    return true;
  };
  return stream;
}

function replaceProperties(target, values) {
  const own = Object.keys(values).map((name) => [name, Object.getOwnPropertyDescriptor(target, name)]);
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(target, name, { value, configurable: true });
  return () => Object.defineProperties(target, Object.fromEntries(own));
}

function replaceVariables(values) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, process.env[name]]));
  const set = (variables) => {
    for (const [name, value] of Object.entries(variables)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
  set(values);
  return () => set(before);
}

/** A command leaves its signal handlers for the end of the process to remove. */
function keepListeners(signal) {
  const own = process.listeners(signal);
  return () => {
    for (const listener of process.listeners(signal)) if (!own.includes(listener)) process.off(signal, listener);
  };
}
