// Takes jobs from the queue until it is told to stop. It writes no output: each result goes back through Redis.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../base/errors.js";
import { CacheDamaged } from "../../../base/store/blocks.js";
import type { IndexHandle } from "../../../retrieval/library/index-handle.js";
import type { PlannerName } from "../../../retrieval/loop/retrieval.js";
import { changesBetween, pinsOf } from "../pins.js";
import { perform } from "../task.js";
import { type JobReply, requestSchema } from "./messages.js";
import { announce } from "./presence.js";
import { connect, unreachable } from "./redis.js";

/** A killed worker's job is taken over once its lock has lapsed and the next check finds it. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2000;
/** A job whose workers keep dying is probably what kills them, so it fails after this many takeovers. */
const MAX_TAKEOVERS = 3;
const RECONNECT_MS = 1000;
/** Jobs for another generation make the worker check its files for changes, at most this often. */
const RECHECK_MS = 1000;

interface WorkerSettings {
  queue: string;
  /** With `claude` it takes both planners' jobs. A job alone cannot make it send anything to a model. */
  planner: PlannerName;
  concurrency: number;
  signal: AbortSignal;
  say(message: string): void;
}

/** Resolves, with the number of jobs done, when the signal has aborted and the jobs in hand have ended. */
export async function work(
  handle: IndexHandle,
  { queue, planner, concurrency, signal, say }: WorkerSettings,
): Promise<number> {
  const connection = await connect(queue, handle.substrate.repo, { retryStrategy: () => RECONNECT_MS });
  const { bullmq, redis, address, name, options } = connection;
  let done = 0;
  let nextCheck = 0;
  let lastSaid = "";
  const sayOnce = (message: string): void => {
    if (message !== lastSaid) say(message);
    lastSaid = message;
  };

  const attempt = async (data: unknown, how: "trust" | "check" | "rebuild"): Promise<JobReply> => {
    const request = requestSchema.safeParse(data).data;
    if (!request) return { refusal: "it cannot read the job, which may come from another release" };
    const { pins, item, tokenBudget } = request;
    if (pins.options.planner === "claude" && planner !== "claude")
      return { refusal: "it was not started with --planner claude" };
    const { ontology, release } = await handle.lease(how);
    try {
      const changes = changesBetween(pins, await pinsOf(ontology, pins.options));
      if (!changes.length) return { row: await perform(ontology, pins.options, item, tokenBudget) };
      if (how !== "trust" || performance.now() < nextCheck)
        return { refusal: `on its machine ${changes.join(", and ")}` };
      nextCheck = performance.now() + RECHECK_MS;
      return await attempt(data, "check");
    } catch (error) {
      if (error instanceof CacheDamaged && how !== "rebuild") return await attempt(data, "rebuild");
      throw error;
    } finally {
      await release();
    }
  };

  const take = async ({ data }: { data: unknown }): Promise<JobReply> => {
    // A fault of this machine is no result: another worker may do the job.
    const reply = await attempt(data, "trust").catch((error: unknown) => ({ refusal: messageOf(error) }));
    if ("refusal" in reply) sayOnce(`Refused a job, because ${reply.refusal}.`);
    else done++;
    return reply;
  };

  const report = (error: unknown): void => sayOnce(`Redis at ${address}: ${messageOf(error)}`);
  const withdraw = await announce(connection, report).catch((error: unknown) => {
    redis.disconnect();
    throw unreachable(address, error);
  });
  const worker = new bullmq.Worker(name, take, {
    ...options,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MAX_TAKEOVERS,
  });
  worker.on("error", report);
  say(`Waiting for ${handle.substrate.repo} jobs from ${address}.`);

  if (!signal.aborted) await once(signal, "abort");
  say("Stopping, once the jobs in hand are done.");
  // Without Redis there is nowhere to hand a result in, and waiting to would never end.
  const lost = async (): Promise<void> => {
    while (redis.status === "ready") await sleep(RECONNECT_MS, undefined, { ref: false });
  };
  await Promise.race([worker.close(redis.status !== "ready"), lost()]);
  withdraw();
  redis.disconnect();
  return done;
}
