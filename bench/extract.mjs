// How fast a folder is extracted, and in how much memory: node bench/extract.mjs FOLDER [RUNS]
// Each run is the built command in a new process, writing to a scratch workspace. Build first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function extractOnce(folder, scratch) {
  const args = ["--import", REPORT_USAGE, CLI, "extract", folder, "--workspace", scratch, "--repo", "bench", "--json"];
  const env = { ...process.env, GRAPH_RETRIEVER_CACHE: join(scratch, "cache") };
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit", "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`extract exited with ${status}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  return {
    ...JSON.parse(output[1]),
    seconds,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
  };
}

function firstAndSecondRun(folder) {
  const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-bench-"));
  try {
    return { first: extractOnce(folder, scratch), unchanged: extractOnce(folder, scratch) };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const [folder, runs = "5"] = process.argv.slice(2);
if (!folder || !(Number(runs) >= 1)) {
  console.error("Usage: node bench/extract.mjs FOLDER [RUNS]");
  process.exit(2);
}
const samples = Array.from({ length: Number(runs) }, () => firstAndSecondRun(folder));
const { files, source_files, nodes, edges } = samples[0].first;
console.log(`${source_files} source files of ${files}; ${nodes} nodes, ${edges} edges`);
console.log(`Median of ${runs}, on Node ${process.versions.node} and ${cpus().length} × ${cpus()[0]?.model}`);
for (const run of ["first", "unchanged"]) {
  const sorted = samples.map((sample) => sample[run]).sort((a, b) => a.seconds - b.seconds);
  const { seconds, cpuSeconds } = sorted[sorted.length >> 1];
  const peak = Math.max(...sorted.map(({ megabytes }) => megabytes));
  const speed = `${Math.round(source_files / seconds)} source files/s`;
  console.log(
    `${run}: ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU), ${speed}, peak ${Math.round(peak)} MB`,
  );
}
