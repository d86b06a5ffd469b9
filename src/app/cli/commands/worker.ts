import { indexHandleFor } from "../../../retrieval/library/locate.js";
import { choosePlanner } from "../../../retrieval/library/planner-choice.js";
import { requireCredentials } from "../../../retrieval/planners/claude/client.js";
import { defineCommand, type Register } from "../command.js";
import { plannerOption, wholeNumber } from "../flags.js";
import { type JobFlags, queueOption } from "../jobs.js";
import { termination } from "../signals.js";
import { note, printJson } from "../terminal.js";

export const registerWorker: Register = (program) => {
  defineCommand(program, "worker", "do the items of dedup and batch runs that name a queue", [
    "worker --queue redis://queue.example:6379",
    "worker --queue redis://queue.example:6379 --planner claude --concurrency 4",
  ])
    .addOption(queueOption("the Redis to take jobs from").makeOptionMandatory())
    .addOption(plannerOption("with claude, also take jobs that use Claude"))
    .option("--concurrency <n>", "jobs in hand at once (default: 1)", wholeNumber(1))
    .action(async (flags: JobFlags & { queue: string }) => {
      const { queue, concurrency = 1 } = flags;
      const planner = choosePlanner(flags.planner);
      if (planner === "claude") requireCredentials();
      const signal = termination();
      const { work } = await import("../../jobs/queue/worker.js");
      const handle = indexHandleFor(flags);
      try {
        await handle.use(({ graph }) => note(`${graph.repo} is at generation ${graph.generation}.`));
        const done = await work(handle, { queue, planner, concurrency, signal, say: note });
        if (flags.json) printJson({ done });
        note(`Stopped. Jobs done: ${done}.`);
      } finally {
        await handle.close();
      }
    });
};
