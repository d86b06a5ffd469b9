// What history adds to the first answer in a git checkout: node bench/history.mjs FOLDER [RUNS]
// Each run is the built command with an empty cache. The runs without history have no git on their PATH. Build first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { benchFile, node, timeProcess } from "./processes.mjs";

const QUESTION = "How is the input parsed and checked?";

const [folder, runs = "3"] = process.argv.slice(2);
if (!folder || !(Number(runs) >= 1)) {
  console.error("Usage: node bench/history.mjs FOLDER [RUNS]");
  process.exit(2);
}
process.chdir(folder);

function firstAnswer(variables) {
  const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
  try {
    const command = node(benchFile("../dist/cli.js"), "retrieve", QUESTION, "--no-feedback");
    return timeProcess(command, scratch, { GRAPH_RETRIEVER_CACHE: join(scratch, "cache"), ...variables }).ms / 1000;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const pairs = Array.from({ length: Number(runs) }, () => [firstAnswer({ PATH: "" }), firstAnswer({})]);
const median = (side) => pairs.map((pair) => pair[side]).sort((a, b) => a - b)[pairs.length >> 1];
const added = Math.round(100 * (median(1) / median(0) - 1));
console.log(
  `Median of ${runs}: ${median(0).toFixed(1)} s without history, ${median(1).toFixed(1)} s with it: ${added}%`,
);
