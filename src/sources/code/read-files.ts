// Reads many files at once, on as many threads as pay for their start.
import { availableParallelism } from "node:os";
import { Thread } from "../../base/thread.js";
import type { SkipReason } from "./files/screen.js";
import { pack } from "./packed-facts.js";

/** A thread compiles its own parsers, which takes about as long as reading this many files. */
const FILES_PER_THREAD = 150;
/** Each takes about 100 MB, and beyond this many the time goes to linking. */
const MOST_THREADS = 8;
const BATCH = 12;

/** A file's facts, packed as they are cached, or the reason to leave it out. */
export type FileRead = { path: string } & ({ digest: string; json: string } | { skip: SkipReason });

export interface Batch {
  root: string;
  paths: readonly string[];
}

export async function readBatch({ root, paths }: Batch): Promise<FileRead[]> {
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
  const count = Math.min(availableParallelism(), MOST_THREADS, Math.floor(paths.length / FILES_PER_THREAD));
  let next = 0;
  let taking = Promise.resolve();
  const work = async (thread?: Thread<Batch, FileRead[]>): Promise<void> => {
    while (next < paths.length) {
      const batch = { root, paths: paths.slice(next, next + BATCH) };
      next += BATCH;
      const results = (await thread?.ask(batch)) ?? (await readBatch(batch));
      taking = taking.then(() => take(results));
      await taking;
    }
  };
  if (count < 2) return work();
  const threads = Array.from({ length: count }, () => new Thread<Batch, FileRead[]>("#reader"));
  try {
    // Each has a second batch waiting, so that it is not idle while the results are taken.
    await Promise.all([...threads, ...threads].map(work));
  } finally {
    next = paths.length;
    await Promise.all(threads.map((thread) => thread.close()));
  }
}
