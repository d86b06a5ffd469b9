// npm run bench:serve -- --help
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Command } from "commander";
import { readDocuments } from "./documents.mjs";
import { GENERATED_REPO, generateSubstrate } from "./generator/substrate.mjs";
import { positive } from "./options.mjs";
import { makeQuestions } from "./questions.mjs";
import { seededRandom, times } from "./random.mjs";
import { median, percentile } from "./statistics.mjs";

const CLI = resolve("dist/cli.js");
const QUESTIONS = 5000;
/** The last third of the run may take this much more memory than the first. */
const FLAT = 1.15;

const options = new Command("npm run bench:serve --")
  .description("Holds many clients, each with its own key, on one `serve` on loopback.")
  .option("--clients <n>", "how many", positive, 50)
  .option("--seconds <n>", "how long they are measured", positive, 60)
  .option("--warm-up <n>", "seconds of the same load before that", Number, 30)
  .option("--pause <ms>", "a client's mean wait between its calls; 0 saturates the server", Number, 2000)
  .option("--scale <n>", "of the generated substrate; 1 is 3,500 nodes", positive, 1)
  .parse()
  .opts();

const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
const env = { PATH: process.env.PATH, GRAPH_RETRIEVER_CACHE: join(scratch, "cache") };
const keysFlag = ["--keys", join(scratch, "keys.json")];

function addKey(number) {
  const args = [CLI, "serve", "add-key", `client-${number}`, "--repos", GENERATED_REPO, ...keysFlag];
  return execFileSync(process.execPath, args, { env, encoding: "utf8" }).trim();
}

/** Resolves once the index is built, which is no part of what is measured. */
function addressOf(server) {
  return new Promise((ready, failed) => {
    let url;
    createInterface(server.stderr).on("line", (line) => {
      if (line.includes('"listening"')) url = JSON.parse(line).url;
      else if (line.includes('"event":"indexed"')) ready(url);
      else failed(new Error(line));
    });
  });
}

/** Of the server and its workers together. */
function residentMb({ pid }) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows.map((row) => row.trim().split(/\s+/).map(Number)).filter((row) => row.slice(0, 2).includes(pid));
  return own.reduce((total, [, , kilobytes]) => total + kilobytes / 1024, 0);
}

/** Asks, searches and reads in turn, as an agent does, until the signal aborts. */
async function runClient(url, key, random, questions, record, signal) {
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  let id;
  for (let turn = 0; !signal.aborted; turn++) {
    await sleep(random.between(0, 2 * options.pause));
    const question = random.pick(questions);
    const calls = [["retrieve", { question }], ["search", { text: question }], ...(id ? [["node", { id }]] : [])];
    const [name, input] = calls[turn % calls.length];
    const started = performance.now();
    const { content, isError } = await client
      .callTool({ name, arguments: input })
      .catch(({ message }) => ({ content: [{ text: message }], isError: true }));
    record({ name, ms: performance.now() - started, error: isError && content[0].text });
    id = /^\d+\. .*\{([^{}]+)\}/m.exec(content[0].text)?.[1] ?? id;
  }
  await client.close();
}

async function measure(server, keys, questions) {
  const url = await addressOf(server);
  const controller = new AbortController();
  const calls = [];
  const clients = keys.map((key, i) =>
    runClient(url, key, seededRandom(`client ${i}`), questions, (call) => calls.push(call), controller.signal),
  );
  while (!calls.length) await Promise.race([sleep(100), ...clients]);
  await sleep(options.warmUp * 1000);
  const first = calls.length;
  const memory = [];
  for (const end = Date.now() + options.seconds * 1000; Date.now() < end; await sleep(1000))
    memory.push(residentMb(server));
  const timed = calls.slice(first);
  controller.abort();
  await Promise.all(clients);
  return { timed, memory, errors: calls.filter(({ error }) => error) };
}

function report({ timed, memory, errors }) {
  const third = Math.ceil(memory.length / 3);
  const [early, late] = [median(memory.slice(0, third)), median(memory.slice(-third))];
  console.log(`${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.versions.node}.`);
  console.log(`${options.clients} clients for ${options.seconds} s: ${timed.length} calls, ${errors.length} errors.`);
  for (const name of ["retrieve", "search", "node", "all"]) {
    const durations = timed.filter((call) => name === "all" || call.name === name).map(({ ms }) => ms);
    const [p50, p95] = [0.5, 0.95].map((share) => percentile(durations, share)?.toFixed(0));
    console.log(`  ${name.padEnd(8)} p50 ${p50} ms, p95 ${p95} ms`);
  }
  console.log(`Resident memory: ${early.toFixed(0)} MB in the first third, ${late.toFixed(0)} MB in the last.`);
  for (const { name, error } of errors.slice(0, 5)) console.log(`Failed: ${name}: ${error}`);
  if (errors.length || late > FLAT * early) process.exitCode = 1;
}

let server;
try {
  generateSubstrate(scratch, { scale: options.scale, seed: "1" });
  const questions = makeQuestions(readDocuments(join(scratch, "lineage", GENERATED_REPO)), QUESTIONS, "1");
  const keys = times(options.clients, addKey);
  const flags = ["--port", "0", "--view", "text", "--rate", "100000", "--workspace", scratch, ...keysFlag];
  server = spawn(process.execPath, [CLI, "serve", ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
  report(await measure(server, keys, questions));
} finally {
  if (server?.kill()) await once(server, "exit");
  rmSync(scratch, { recursive: true, force: true });
}
