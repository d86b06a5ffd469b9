// What history adds to the first answer in a git checkout: node bench/history.mjs FOLDER [RUNS]
// Each run is the built command with an empty cache. The runs without history have no git on their PATH. Build first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { benchFile, node, timeProcess } from "./processes.mjs";

const QUESTION = "How is the input parsed and checked?";
/** The shell's `times` counts git's processes too, which Node cannot. */
const TIMED = ["/bin/sh", "-c", '"$@" >/dev/null && times', "sh"];

const [folder, runs = "3"] = process.argv.slice(2);
if (!folder || !(Number(runs) >= 1)) {
  console.error("Usage: node bench/history.mjs FOLDER [RUNS]");
  process.exit(2);
}
process.chdir(folder);

function firstAnswer(variables) {
  const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
  try {
    const command = [...TIMED, ...node(benchFile("../dist/cli.js"), "retrieve", QUESTION, "--no-feedback")];
    const cache = { GRAPH_RETRIEVER_CACHE: join(scratch, "cache") };
    const { ms, stdout } = timeProcess(command, scratch, { ...cache, ...variables });
    const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].map(([, minutes, seconds]) => 60 * minutes + +seconds);
    return { wall: ms / 1000, CPU: times.reduce((total, seconds) => total + seconds) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const pairs = Array.from({ length: Number(runs) }, () => [firstAnswer({ PATH: "" }), firstAnswer({})]);
for (const clock of ["wall", "CPU"]) {
  const median = (side) => pairs.map((pair) => pair[side][clock]).sort((a, b) => a - b)[pairs.length >> 1];
  const added = `${Math.round(100 * (median(1) / median(0) - 1))}% more`;
  console.log(`${clock}: ${median(0).toFixed(1)} s without history, ${median(1).toFixed(1)} s with it, ${added}`);
}
