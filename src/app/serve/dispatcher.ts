// Gives each call to a worker that is free, so that a slow call holds up only the one that it has.
import type { CallHooks, TaskReply, WorkerOptions, WorkerTask } from "../mcp/messages.js";
import { WorkerProcess } from "../mcp/worker-process.js";

const MAX_WAITING_PER_KEY = 256;
/** A worker that has not let go of a call this long after its deadline is replaced. */
const STUCK_MS = 15_000;
const CANCELLED: TaskReply = { status: "refused", text: "The call was cancelled." };

type Call = Extract<WorkerTask, { type: "call" }>;

interface Waiter {
  key: string;
  start(worker: WorkerProcess): void;
}

export class Dispatcher {
  private readonly workers: readonly WorkerProcess[];
  private readonly queue: Waiter[] = [];
  private readonly running: Map<string, number> = new Map();

  constructor(count: number, options: Omit<WorkerOptions, "idPrefix">) {
    this.workers = Array.from({ length: count }, (_, i) => new WorkerProcess({ ...options, idPrefix: `r-${i}-` }));
  }

  call(task: Call, hooks: Required<CallHooks>): Promise<TaskReply> {
    // Its deadline may have passed while an index was built. Running it now would have its worker taken for stuck.
    if (hooks.signal.aborted) return Promise.resolve(CANCELLED);
    const key = task.caller.id;
    if (this.queue.filter((waiter) => waiter.key === key).length + this.runningFor(key) >= MAX_WAITING_PER_KEY)
      return Promise.resolve({ status: "refused", text: "This key has too many calls waiting. Send fewer at once." });
    // A retrieval lives in the worker that began it, which takes its calls between the steps of any other.
    const home = this.workers[Number(/^r-(\d+)-/.exec(String(task.call.input.retrieval_id))?.[1])];
    if (home) return this.run(home, task, hooks);
    return new Promise((resolve) => {
      const leave = (): void => {
        this.queue.splice(this.queue.indexOf(waiter), 1);
        resolve(CANCELLED);
      };
      const start = (worker: WorkerProcess): void => {
        hooks.signal.removeEventListener("abort", leave);
        resolve(this.run(worker, task, hooks));
      };
      const waiter = { key, start };
      this.queue.push(waiter);
      hooks.signal.addEventListener("abort", leave);
      this.startNext();
    });
  }

  /** One worker at a time, so that the others go on answering. */
  async broadcast(task: WorkerTask): Promise<void> {
    for (const worker of this.workers) {
      await worker.run(task);
      this.startNext();
    }
  }

  close(): void {
    for (const worker of this.workers) worker.close();
  }

  private runningFor(key: string): number {
    return this.running.get(key) ?? 0;
  }

  private async run(worker: WorkerProcess, task: Call, hooks: CallHooks): Promise<TaskReply> {
    const key = task.caller.id;
    const stuck = setTimeout(() => worker.kill(), task.call.deadline - Date.now() + STUCK_MS);
    this.running.set(key, this.runningFor(key) + 1);
    const reply = await worker.run(task, hooks);
    clearTimeout(stuck);
    if (this.runningFor(key) > 1) this.running.set(key, this.runningFor(key) - 1);
    else this.running.delete(key);
    this.startNext();
    return reply;
  }

  /** The key with the fewest calls running goes first, and no key takes every worker. */
  private startNext(): void {
    const most = Math.max(1, this.workers.length - 1);
    for (const worker of this.workers) {
      if (worker.isBusy) continue;
      const [first] = this.queue.toSorted((a, b) => this.runningFor(a.key) - this.runningFor(b.key));
      if (!first || this.runningFor(first.key) >= most) return;
      this.queue.splice(this.queue.indexOf(first), 1);
      first.start(worker);
    }
  }
}
