// Submits items to workers through Redis. The process that submits them still writes the output.
import { setTimeout as sleep } from "node:timers/promises";
import { OperationError } from "../../../base/errors.js";
import { VERSION } from "../../../base/package.js";
import type { Execute } from "../item.js";
import type { Pins } from "../pins.js";
import { type JobReply, jobId, replySchema } from "./messages.js";
import { hasWorkers } from "./presence.js";
import { connect, unreachable } from "./redis.js";

const DEFAULT_WAIT_SECONDS = 60;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;
/** Before a refused job is offered again, and between looks for workers. */
const PAUSE_MS = 500;
const COMMAND_TIMEOUT_MS = 10_000;
const RECONNECTIONS = 5;
/** A result waits this long for a run that was killed before it could collect it. */
const RETENTION = { age: 24 * 60 * 60 };

interface Settings {
  wait?: number;
  signal?: AbortSignal;
  warn(message: string): void;
}

export async function openQueue(
  url: string,
  pins: Pins,
  { wait = DEFAULT_WAIT_SECONDS, signal, warn }: Settings,
): Promise<{ execute: Execute; close(): Promise<void> }> {
  const connection = await connect(url, pins.repo, {
    commandTimeout: COMMAND_TIMEOUT_MS,
    retryStrategy: (attempt) => (attempt <= RECONNECTIONS ? PAUSE_MS : null),
  });
  const { bullmq, redis, address, name, options } = connection;
  const queue = new bullmq.Queue(name, options);
  // A failure also rejects the command that met it.
  queue.on("error", () => {});
  const refusals = new Set<string>();
  let lastServed = performance.now();
  let nextLook = 0;
  let failure: OperationError | undefined;

  /** A slow job is no reason to stop. Having no worker, or only ones that refuse, is. */
  const checkForWorkers = async (waitedMs: number): Promise<void> => {
    const isOverdue = (): boolean => performance.now() - lastServed >= wait * 1000 + 3 * PAUSE_MS;
    // On a busy machine the time can be up before the first look.
    if ((waitedMs > 2 * PAUSE_MS && performance.now() > nextLook) || (isOverdue() && !refusals.size)) {
      nextLook = performance.now() + PAUSE_MS;
      if (await hasWorkers(connection)) lastServed = performance.now();
    }
    if (!isOverdue()) return;
    const why = refusals.size
      ? `The workers refused: ${[...refusals].join("; ")}.`
      : `Start \`graph-retriever worker\` for ${pins.repo}.`;
    throw new OperationError(
      `No worker at ${address} took a job for ${wait} s. ${why} Then run the same command to finish the rest.`,
    );
  };

  /** Nothing when the job has gone, or the run was interrupted. */
  const replyTo = async (id: string): Promise<JobReply | { lost: string } | undefined> => {
    const since = performance.now();
    for (let pause = FIRST_POLL_MS; !signal?.aborted; pause = Math.min(1.5 * pause, LONGEST_POLL_MS)) {
      if (failure) throw failure;
      await sleep(pause);
      const job = await queue.getJob(id);
      if (!job) return undefined;
      if (job.finishedOn)
        return replySchema.safeParse(job.returnvalue).data ?? { lost: job.failedReason ?? "its reply made no sense" };
      await checkForWorkers(performance.now() - since);
    }
    return undefined;
  };

  const submit: Execute = async ({ id, text }, tokenBudget) => {
    const item = { id, text };
    const job = jobId([VERSION, pins], item);
    while (!signal?.aborted) {
      await queue.add(
        "item",
        { pins, item, tokenBudget },
        { jobId: job, removeOnComplete: RETENTION, removeOnFail: RETENTION },
      );
      const reply = await replyTo(job);
      if (!reply) continue;
      // Only a finished item may answer a later submission.
      if (!("row" in reply) || reply.row.error !== undefined) await queue.remove(job);
      if (!("refusal" in reply)) {
        lastServed = performance.now();
        return "row" in reply ? { ...reply.row, id } : { id, error: `No worker could finish it: ${reply.lost}.` };
      }
      if (!refusals.has(reply.refusal)) warn(`A worker refused a job, because ${reply.refusal}.`);
      refusals.add(reply.refusal);
      await checkForWorkers(0);
      await sleep(PAUSE_MS);
    }
    return undefined;
  };

  return {
    execute: (item, tokenBudget) =>
      submit(item, tokenBudget).catch((error: unknown) => {
        failure ??= error instanceof OperationError ? error : unreachable(address, error);
        throw failure;
      }),
    async close(): Promise<void> {
      await queue.close();
      if (redis.status !== "end") redis.disconnect();
    },
  };
}
