// Opens the substrate that a command's flags name, for as long as its work lasts.
import { setImmediate } from "node:timers/promises";
import { OperationError } from "../../base/errors.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { atRevision, refuseRevision } from "../../retrieval/freshness/revision.js";
import { allReposFor, indexHandleFor } from "../../retrieval/library/locate.js";
import type { CommonFlags } from "./command.js";
import { progress } from "./terminal.js";

interface Indexing {
  options: { onProgress: (done: number, total: number) => void; stopIndexing: AbortSignal };
  /** Throws if Ctrl-C was pressed. */
  end(): Promise<void>;
}

/** Shows a long build's progress. At Ctrl-C the build saves what it has done, and at a second the process ends. */
function watchIndexing(): Indexing {
  const bar = progress("Indexing");
  const stopping = new AbortController();
  const stop = (): void =>
    stopping.abort(new OperationError("Stopped while indexing. What was done is kept, and the next command goes on."));
  let watching = false;
  const onProgress = (done: number, total: number): void => {
    if (!watching) process.once("SIGINT", stop);
    watching = true;
    bar.update(done, total);
  };
  return {
    options: { onProgress, stopIndexing: stopping.signal },
    async end(): Promise<void> {
      if (!watching) return;
      // A signal that came while the build was busy is heard only after a whole turn of the event loop.
      await setImmediate();
      await setImmediate();
      process.off("SIGINT", stop);
      watching = false;
      bar.end();
      stopping.signal.throwIfAborted();
    },
  };
}

export async function withOntology<Result>(
  flags: CommonFlags,
  work: (ontology: Ontology) => Result | Promise<Result>,
): Promise<Result> {
  const indexing = watchIndexing();
  const frozen = flags.frozen || flags.revision !== undefined;
  const handle = indexHandleFor({ ...flags, ...indexing.options, frozen, refresh: true });
  try {
    return await handle.use(async (ontology) => {
      await indexing.end();
      return atRevision(ontology, flags.revision, async () => work(ontology));
    });
  } finally {
    await handle.close();
    await indexing.end();
  }
}

/** Runs `work` on every repo under `--repo all`, and otherwise gives nothing. */
export async function withAllRepos<Result>(
  flags: CommonFlags,
  work: (repos: Ontology[], warnings: string[]) => Promise<Result>,
): Promise<Result | undefined> {
  const indexing = watchIndexing();
  const all = allReposFor({ ...flags, ...indexing.options });
  if (all) refuseRevision(flags.revision);
  try {
    return await all?.use(async (repos, warnings) => {
      await indexing.end();
      return work(repos, warnings);
    });
  } finally {
    await all?.close();
    await indexing.end();
  }
}
