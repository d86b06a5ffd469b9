// Reads many files at once, on as many threads as pay for their start.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import type { SkipReason } from "./files/screen.js";
import { pack } from "./packed-facts.js";

/** A thread compiles its own parsers, which takes about as long as reading this many files. */
const FILES_PER_THREAD = 150;
/** Each takes about 100 MB, and beyond this many the time goes to linking. */
const MOST_THREADS = 8;
const BATCH = 12;

/** A file's facts, packed as they are cached, or the reason to leave it out. */
export type FileRead = { path: string } & ({ digest: string; json: string } | { skip: SkipReason });

export async function readBatch(root: string, paths: readonly string[]): Promise<FileRead[]> {
  const { readFile } = await import("./read-file.js");
  const results: FileRead[] = [];
  for (const path of paths) {
    const facts = await readFile(root, path);
    results.push(typeof facts === "string" ? { path, skip: facts } : { path, digest: facts.digest, json: pack(facts) });
  }
  return results;
}

/** Hands over the results in no fixed order, a batch at a time. If `take` throws, the reading stops. */
export async function readFiles(
  root: string,
  paths: readonly string[],
  take: (batch: FileRead[]) => Promise<void>,
): Promise<void> {
  const threads = Math.min(availableParallelism(), MOST_THREADS, Math.floor(paths.length / FILES_PER_THREAD));
  let next = 0;
  let taking = Promise.resolve();
  const work = async (read: (batch: string[]) => Promise<FileRead[]>): Promise<void> => {
    while (next < paths.length) {
      next += BATCH;
      const results = await read(paths.slice(next - BATCH, next));
      taking = taking.then(() => take(results));
      await taking;
    }
  };
  if (threads < 2) return work((batch) => readBatch(root, batch));
  const { Worker } = await import("node:worker_threads");
  const script = createRequire(import.meta.url).resolve("#reader");
  const workers = Array.from({ length: threads }, () => new Worker(script, { workerData: root, execArgv: [] }));
  try {
    await Promise.all(workers.map((worker) => work(readerOn(worker, root))));
  } finally {
    next = paths.length;
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** If the thread fails, this one takes over, and so meets the error itself or gets past it. */
function readerOn(worker: Worker, root: string): (batch: string[]) => Promise<FileRead[]> {
  let hasFailed = false;
  let reply: (results?: FileRead[]) => void = () => {};
  worker.on("message", (results: FileRead[]) => reply(results));
  worker.on("error", () => {
    hasFailed = true;
    reply();
  });
  return async (batch) => {
    const asked = new Promise<FileRead[] | undefined>((resolve) => {
      reply = resolve;
      if (hasFailed) resolve(undefined);
      else worker.postMessage(batch);
    });
    return (await asked) ?? readBatch(root, batch);
  };
}
