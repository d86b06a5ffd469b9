// npm run bench -- --help
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { substrateSize } from "./documents.mjs";
import { PEERS, PRODUCT, preparePeer } from "./engines.mjs";
import { GENERATED_REPO, generateSubstrate } from "./generator/substrate.mjs";
import { parseOptions } from "./options.mjs";
import { node, settle, timeProcess } from "./processes.mjs";
import { build } from "./rows/build.mjs";
import { change } from "./rows/change.mjs";
import { dedup } from "./rows/dedup.mjs";
import { embeddings } from "./rows/embeddings.mjs";
import { soak } from "./rows/soak.mjs";
import { start } from "./rows/start.mjs";
import { warm } from "./rows/warm.mjs";
import { openSession } from "./session.mjs";
import { repeat } from "./statistics.mjs";
import { renderTable } from "./table.mjs";
import { targetsAt } from "./targets.mjs";

const ROWS = { start, warm, build, change, soak, dedup, embeddings };

const options = parseOptions({
  rows: Object.keys(ROWS),
  defaultRows: ["start", "warm", "build", "change"],
  peers: PEERS,
});
const print = (text) => options.json || console.log(text);

function describeMachine(scratch) {
  const empty = repeat(9, () => timeProcess(node("--eval", ""), scratch));
  return [
    `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
      `load ${loadavg()[0].toFixed(1)}.`,
    `Node ${process.versions.node} on ${process.platform}/${process.arch}.`,
    `The limit, an empty Node process: ${empty.ms.toFixed(0)} ms and ${empty.peakMb.toFixed(0)} MB.`,
  ].join("\n");
}

function substrateAt(scale, scratch) {
  if (options.workspace) {
    const workspace = resolve(process.env.INIT_CWD ?? ".", options.workspace);
    if (existsSync(join(workspace, "lineage", options.repo)))
      return { name: options.repo, workspace, repo: options.repo };
    throw new Error(`${workspace} has no lineage/${options.repo}. Check --workspace and --repo.`);
  }
  console.error(`Generating ${scale}×`);
  generateSubstrate(scratch, { scale, seed: options.seed });
  settle();
  return { name: `${scale}×`, workspace: scratch, repo: GENERATED_REPO, scale };
}

function measure(scale, scratch) {
  const { name, ...substrate } = substrateAt(scale, scratch);
  const failures = [];
  const session = openSession({ ...substrate, scratch, options, failures });
  const figures = options.rows.flatMap((row) => {
    console.error(`Measuring ${row}`);
    try {
      return ROWS[row](session, targetsAt(substrate.scale));
    } catch (error) {
      failures.push({ row, engine: PRODUCT, message: error.message });
      return [];
    }
  });
  const size = substrateSize(session.root);
  print(`\n${name}: ${size}\n\n${renderTable(figures, [PRODUCT, ...options.peers])}`);
  for (const { row, engine, message } of failures) print(`Failed: ${row}, ${engine}: ${message}`);
  return { name, size, figures, failures };
}

const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
try {
  const skipped = Object.fromEntries(options.peers.map((name) => [name, preparePeer(name, options)]));
  options.peers = options.peers.filter((name) => !skipped[name]);
  const machine = describeMachine(scratch);
  print(machine);
  for (const [name, reason] of Object.entries(skipped)) if (reason) print(`Skipped ${name}: ${reason}.`);
  const substrates = options.scale.map((scale, index) => measure(scale, join(scratch, String(index))));
  if (options.json) console.log(JSON.stringify({ machine, skipped, substrates }, null, 2));
  // A missed target is a result; only a product that could not be measured is a failure.
  if (substrates.some(({ failures }) => failures.some(({ engine }) => engine === PRODUCT))) process.exitCode = 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
