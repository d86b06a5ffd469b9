// Opens the substrate that a command's flags name, for as long as its work lasts.
import { setImmediate } from "node:timers/promises";
import type { Ontology } from "../../query/tools/ontology.js";
import { refuseRevision, requireRevision } from "../../retrieval/freshness/revision.js";
import { allReposFor, indexHandleFor } from "../../retrieval/library/locate.js";
import type { CommonFlags } from "./command.js";
import { note, progress } from "./terminal.js";

/** Shows a long build's progress, and ends it at Ctrl-C: the index is replaced in one step, so nothing is left half done. */
function watchIndexing(): { update: (done: number, total: number) => void; end: () => Promise<void> } {
  const bar = progress("Indexing");
  let watching = false;
  const stop = (): never => {
    bar.end();
    note("Stopped while indexing, with no result yet. The next command will index again.");
    process.exit(1);
  };
  return {
    update(done, total): void {
      if (!watching) process.once("SIGINT", stop);
      watching = true;
      bar.update(done, total);
    },
    async end(): Promise<void> {
      if (!watching) return;
      // A signal that came while the build was busy is heard only after a whole turn of the event loop.
      await setImmediate();
      await setImmediate();
      process.off("SIGINT", stop);
      watching = false;
      bar.end();
    },
  };
}

export async function withOntology<Result>(
  flags: CommonFlags,
  work: (ontology: Ontology) => Result | Promise<Result>,
): Promise<Result> {
  const indexing = watchIndexing();
  const handle = indexHandleFor({ ...flags, refresh: true, onProgress: indexing.update });
  try {
    return await handle.use(async (ontology) => {
      await indexing.end();
      requireRevision(ontology, flags.revision);
      return work(ontology);
    });
  } finally {
    await indexing.end();
    await handle.close();
  }
}

/** Runs `work` on every repo under `--repo all`, and otherwise gives nothing. */
export async function withAllRepos<Result>(
  flags: CommonFlags,
  work: (repos: Ontology[], warnings: string[]) => Promise<Result>,
): Promise<Result | undefined> {
  const indexing = watchIndexing();
  const all = allReposFor({ ...flags, onProgress: indexing.update });
  if (all) refuseRevision(flags.revision);
  try {
    return await all?.use(async (repos, warnings) => {
      await indexing.end();
      return work(repos, warnings);
    });
  } finally {
    await indexing.end();
    await all?.close();
  }
}
