// The server's end of a worker. One that dies costs only the tasks in its hands, and the next task starts another.
import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../base/package.js";
import {
  type FromWorker,
  type TaskReply,
  type ToWorker,
  type Waiting,
  WORKER_COMMAND,
  type WorkerOptions,
  type WorkerTask,
} from "./messages.js";

interface Pending extends Waiting {
  resolve(reply: TaskReply): void;
}

export class WorkerProcess {
  private readonly options: WorkerOptions;
  private readonly pending: Map<number, Pending> = new Map();
  private child: ChildProcess | undefined;
  private lastId = 0;

  constructor(options: WorkerOptions) {
    this.options = options;
    this.started();
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Settles when the worker has let go of the task, which after a cancellation may take a while. It never rejects. */
  run(task: WorkerTask, waiting: Waiting = {}): Promise<TaskReply> {
    const id = ++this.lastId;
    const cancel = (): void => this.send({ cancel: id });
    waiting.signal?.addEventListener("abort", cancel);
    return new Promise<TaskReply>((resolve) => {
      this.pending.set(id, { ...waiting, resolve });
      this.started();
      this.send({ id, task });
      if (waiting.signal?.aborted) cancel();
    }).finally(() => waiting.signal?.removeEventListener("abort", cancel));
  }

  /** An index and a feedback file are each replaced in one step, so ending a worker leaves nothing half written. */
  stop(): void {
    const { child } = this;
    if (child) this.lost(child, "it was stopped");
  }

  private send(message: ToWorker): void {
    this.child?.send(message, () => {});
  }

  private started(): void {
    if (this.child) return;
    // The server's stdout belongs to the protocol.
    const child = fork(join(PACKAGE_ROOT, "dist", "cli.js"), [WORKER_COMMAND], {
      execArgv: process.execArgv.filter((flag) => flag.startsWith("--max-")),
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.child = child;
    child.on("message", (message: FromWorker) => this.heard(message));
    child.on("error", (error) => this.lost(child, error.message));
    child.on("exit", (code, signal) => this.lost(child, signal ?? `exit ${code}`));
    this.send({ options: this.options });
  }

  private heard(message: FromWorker): void {
    if ("reply" in message) {
      const task = this.pending.get(message.id);
      this.pending.delete(message.id);
      task?.resolve(message.reply);
      return;
    }
    for (const [id, { onProgress }] of this.pending) if ((message.id ?? id) === id) onProgress?.(message.progress);
  }

  private lost(child: ChildProcess, reason: string): void {
    if (child !== this.child) return;
    this.child = undefined;
    child.kill("SIGKILL");
    const text = `The worker that had this call ended (${reason}). Call again, and \`begin\` any retrieval anew.`;
    for (const { resolve } of this.pending.values()) resolve({ status: "refused", text });
    this.pending.clear();
  }
}
