import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The planner and search mode are the benchmark's to choose. Extra certificates slow every start of Node. */
const NOT_INHERITED = /^(GRAPH_RETRIEVER_(PLANNER|EMBEDDINGS)|NODE_EXTRA_CA_CERTS)$/;

export const benchFile = (path) => fileURLToPath(new URL(path, import.meta.url));

export const node = (...args) => [process.execPath, "--require", benchFile("workers/peak.cjs"), ...args];

export const succeeds = (program, ...args) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

/** Runs a command to its end, and gives its wall time, peak memory and output. A failure throws. */
export function timeProcess([program, ...args], scratch, variables = {}) {
  const peakFile = join(scratch, "peak");
  writeFileSync(peakFile, "");
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ...variables, BENCH_PEAK_FILE: peakFile };
  const started = performance.now();
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, {
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - started;
  if (error) throw error;
  if (status !== 0) {
    const lines = stderr.trim().split("\n");
    throw new Error(
      `${signal ?? `exit ${status}`}: ` +
        `${lines.find((line) => /error/i.test(line) && !/throw /.test(line)) ?? lines.at(-1)}`,
    );
  }
  const peakMb = (Math.max(...readFileSync(peakFile, "utf8").split("\n").map(Number)) * 1024) / 1e6;
  return { ms, peakMb, stdout };
}

/** Lets new files age. A cache cannot trust a file time that is as recent as the cache itself. */
export const settle = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
