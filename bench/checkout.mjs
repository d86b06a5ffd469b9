// Times the built command beside codegraph on a copy of any git checkout. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { benchFile, node, timeProcess } from "./processes.mjs";
import { median } from "./statistics.mjs";
import { renderTable } from "./table.mjs";

const USAGE = `Usage: node bench/checkout.mjs DIR [--runs 5] [--copies 1] [--question TEXT] [--edit FILE]
         [--codegraph PROGRAM|none]`;
const SOURCE = /\.(py|java|kt|go|rs|rb|php|cs|[jt]sx?|c|cc|cpp)$/;
const OFFLINE = {
  CODEGRAPH_TELEMETRY: "0",
  DO_NOT_TRACK: "1",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

const text = (fallback) => ({ type: "string", default: fallback });
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: text("5"),
    copies: text("1"),
    question: text("Where is the configuration validated?"),
    edit: { type: "string" },
    codegraph: { type: "string" },
  },
});
if (positionals.length !== 1 || !(Number(flags.runs) >= 1 && Number(flags.copies) >= 1)) {
  console.error(USAGE);
  process.exit(2);
}

const git = (folder, ...args) => execFileSync("git", ["-C", folder, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });

/** A new repository with the checkout's files: at its top, or with several copies, each in a folder. */
function copyInto(root, from, paths) {
  const prefixes = Array.from({ length: Number(flags.copies) }, (_, copy) => (copy ? `copy${copy}` : ""));
  for (const prefix of prefixes) for (const path of paths) cpSync(join(from, path), join(root, prefix, path));
  git(root, "init", "-q");
  git(root, "add", "-Af");
  const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"];
  git(root, ...author, "commit", "-qm", "Copy", "--no-gpg-sign");
}

function codegraphProgram() {
  if (flags.codegraph) return resolve(flags.codegraph);
  const program = benchFile("node_modules/.bin/codegraph");
  const install = ["install", "--no-save", "--prefix", benchFile("."), "@colbymchenry/codegraph@1.6"];
  if (!existsSync(program)) execFileSync("npm", install, { stdio: ["ignore", 2, 2] });
  return program;
}

/** Each step is the commands that a user would run for it. */
function enginesIn(scratch) {
  const ask = node(benchFile("../dist/cli.js"), "retrieve", flags.question);
  const store = join(scratch, "cache");
  const variables = { GRAPH_RETRIEVER_CACHE: store, GRAPH_RETRIEVER_EMBEDDINGS: "off" };
  const ours = { name: "graph-retriever", variables, store, first: [ask], later: [ask], changed: [ask] };
  if (flags.codegraph === "none") return [ours];
  const program = codegraphProgram();
  const explore = [program, "explore", flags.question];
  const steps = { first: [[program, "init"], explore], later: [explore], changed: [[program, "sync"], explore] };
  return [ours, { name: "codegraph", variables: OFFLINE, store: join(scratch, "codegraph/.codegraph"), ...steps }];
}

/** The processor time of all finished children, where there is Linux's /proc. */
function childrenMs() {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

function run(engine, step, scratch) {
  process.chdir(join(scratch, engine.name));
  const before = childrenMs();
  const results = engine[step].map((command) => timeProcess(command, scratch, engine.variables));
  const ms = results.reduce((total, result) => total + result.ms, 0);
  return { ms, cpuMs: childrenMs() - before, peakMb: engine.name === "codegraph" ? undefined : results[0].peakMb };
}

function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => lstatSync(join(folder, name)).size);
  return sizes.reduce((total, size) => total + size, 0) / 1e6;
}

function figure(name, unit, values, aim) {
  const ratio = values["graph-retriever"] / values.codegraph;
  const compared = Number.isFinite(ratio) && {
    ratio: ratio.toFixed(2),
    ...(aim && { target: `${aim}`, met: ratio <= aim }),
  };
  return { name, unit, values, ...compared };
}

function measure(scratch, engines, edited) {
  const figures = [];
  const add = (name, unit, pick, aim) => {
    const values = Object.fromEntries(engines.map((engine, i) => [engine.name, pick(i)]));
    figures.push(figure(name, unit, values, aim));
  };
  /** The engines take turns, so that a slow spell slows both. */
  const row = (name, step, runs, aim, change = () => {}) => {
    console.error(`Measuring: ${name}`);
    const rounds = Array.from({ length: runs }, (_, round) =>
      engines.map((engine) => {
        change(join(scratch, engine.name, edited), round);
        return run(engine, step, scratch);
      }),
    );
    add(name, "ms", (i) => median(rounds.map((round) => round[i].ms)), aim);
    add("  its processor time", "ms", (i) => median(rounds.map((round) => round[i].cpuMs)));
    add("  its peak memory", "MB", (i) => Math.max(...rounds.map((round) => round[i].peakMb)));
  };
  const runs = Number(flags.runs);
  const added = (path, round) => join(dirname(path), `added${round}_${basename(path)}`);
  row("From nothing to the first answer", "first", 1, 0.6);
  add("Disk", "MB", (i) => megabytesIn(engines[i].store), 1);
  row("Process start to a later answer", "later", runs, 0.4);
  row("An answer after one file changed", "changed", runs, 0.2, (path) =>
    writeFileSync(path, readFileSync(path, "latin1").replace("\n\n", "\n\n\n").concat("\n"), "latin1"),
  );
  row("An answer after one file was added", "changed", Math.ceil(runs / 3), undefined, (path, round) =>
    cpSync(path, added(path, round)),
  );
  return figures;
}

const from = resolve(positionals[0]);
const sizeOf = (path) => lstatSync(join(from, path), { throwIfNoEntry: false });
const paths = git(from, "ls-files", "-z")
  .split("\0")
  .filter((path) => path && sizeOf(path)?.isFile());
const sources = paths.filter((path) => SOURCE.test(path));
const product = sources.filter((path) => !/test/i.test(path)).sort((a, b) => sizeOf(a).size - sizeOf(b).size);
// People edit the larger files.
const edited = flags.edit ?? product[Math.floor(product.length * 0.9)] ?? paths[0];
const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
try {
  const engines = enginesIn(scratch);
  for (const { name } of engines) copyInto(join(scratch, name), from, paths);
  const figures = measure(scratch, engines, edited);
  console.log(`${flags.copies} × ${sources.length} source files of ${paths.length}; the edit is to ${edited}`);
  const machine =
    `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}, ` + `load ${loadavg()[1].toFixed(1)}`;
  console.log(`${machine}\n`);
  console.log(
    renderTable(
      figures,
      engines.map(({ name }) => name),
    ),
  );
} finally {
  process.chdir(tmpdir());
  rmSync(scratch, { recursive: true, force: true });
}
