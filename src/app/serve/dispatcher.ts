// Gives each call to a worker that is free, so that a slow call holds up only the one that it has.
import type { TaskReply, Waiting, WorkerOptions, WorkerTask } from "../mcp/messages.js";
import { WorkerProcess } from "../mcp/worker-process.js";

const MAX_WAITING_PER_KEY = 256;
/** A worker that has not let go of a call this long after its deadline is replaced. */
const STUCK_MS = 15_000;

type Call = Extract<WorkerTask, { type: "call" }>;

interface Waiter {
  key: string;
  start(worker: WorkerProcess): void;
}

export class Dispatcher {
  readonly workers: readonly WorkerProcess[];
  private readonly waiting: Waiter[] = [];
  private readonly running: Map<string, number> = new Map();

  constructor(count: number, options: Omit<WorkerOptions, "idPrefix">) {
    this.workers = Array.from({ length: count }, (_, i) => new WorkerProcess({ ...options, idPrefix: `r-${i}-` }));
  }

  call(task: Call, waiting: Required<Waiting>): Promise<TaskReply> {
    const key = task.caller.id;
    if (this.waiting.filter((waiter) => waiter.key === key).length + this.count(key) >= MAX_WAITING_PER_KEY)
      return Promise.resolve({ status: "refused", text: "This key has too many calls waiting. Send fewer at once." });
    // A retrieval lives in the worker that began it, which hears its calls between the steps of any other.
    const home = this.workers[Number(/^r-(\d+)-/.exec(String(task.call.input.retrieval_id))?.[1])];
    if (home) return this.run(home, task, waiting);
    return new Promise((resolve) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiter), 1);
        resolve({ status: "refused", text: "The call was cancelled." });
      };
      const start = (worker: WorkerProcess): void => {
        waiting.signal.removeEventListener("abort", leave);
        resolve(this.run(worker, task, waiting));
      };
      const waiter = { key, start };
      this.waiting.push(waiter);
      waiting.signal.addEventListener("abort", leave);
      if (waiting.signal.aborted) leave();
      this.next();
    });
  }

  /** One worker at a time, so that the others go on answering. */
  async tellEach(task: WorkerTask): Promise<void> {
    for (const worker of this.workers) {
      await worker.run(task);
      this.next();
    }
  }

  stop(): void {
    for (const worker of this.workers) worker.stop();
  }

  private count(key: string): number {
    return this.running.get(key) ?? 0;
  }

  private async run(worker: WorkerProcess, task: Call, waiting: Waiting): Promise<TaskReply> {
    const key = task.caller.id;
    const stuck = setTimeout(() => worker.stop(), task.call.deadline - Date.now() + STUCK_MS);
    this.running.set(key, this.count(key) + 1);
    const reply = await worker.run(task, waiting);
    clearTimeout(stuck);
    if (this.count(key) > 1) this.running.set(key, this.count(key) - 1);
    else this.running.delete(key);
    this.next();
    return reply;
  }

  /** The key with the fewest calls in hand goes first, and no key takes every worker. */
  private next(): void {
    const most = Math.max(1, this.workers.length - 1);
    for (const worker of this.workers) {
      if (worker.isBusy) continue;
      const [first] = this.waiting.toSorted((a, b) => this.count(a.key) - this.count(b.key));
      if (!first || this.count(first.key) >= most) return;
      this.waiting.splice(this.waiting.indexOf(first), 1);
      first.start(worker);
    }
  }
}
