// The server's end of a worker. If one dies, its pending tasks fail, and the next task starts another.
import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../base/package.js";
import {
  type CallHooks,
  type FromWorker,
  type TaskReply,
  type ToWorker,
  WORKER_COMMAND,
  type WorkerOptions,
  type WorkerTask,
} from "./messages.js";

interface Pending extends CallHooks {
  resolve(reply: TaskReply): void;
}

export class WorkerProcess {
  private readonly options: WorkerOptions;
  private readonly pending: Map<number, Pending> = new Map();
  private child: ChildProcess | undefined;
  private lastId = 0;
  private isClosed = false;

  constructor(options: WorkerOptions) {
    this.options = options;
    this.start();
  }

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Settles when the worker has let go of the task, which after a cancellation may take a while. It never rejects. */
  run(task: WorkerTask, hooks: CallHooks = {}): Promise<TaskReply> {
    if (this.isClosed) return Promise.resolve({ status: "refused", text: "The server is stopping." });
    const id = ++this.lastId;
    const cancel = (): void => this.send({ cancel: id });
    hooks.signal?.addEventListener("abort", cancel);
    return new Promise<TaskReply>((resolve) => {
      this.pending.set(id, { ...hooks, resolve });
      this.start();
      this.send({ id, task });
      if (hooks.signal?.aborted) cancel();
    }).finally(() => hooks.signal?.removeEventListener("abort", cancel));
  }

  /** An index and a feedback file are each replaced in one step, so ending a worker leaves nothing half written. */
  kill(): void {
    const { child } = this;
    if (child) this.onExit(child, "it was stopped");
  }

  /** Kills it for good. A task that comes later must not start another, which would keep the server from exiting. */
  close(): void {
    this.isClosed = true;
    this.kill();
  }

  private send(message: ToWorker): void {
    this.child?.send(message, () => {});
  }

  private start(): void {
    if (this.child) return;
    // The server's stdout belongs to the protocol.
    const child = fork(join(PACKAGE_ROOT, "dist", "cli.js"), [WORKER_COMMAND], {
      execArgv: process.execArgv.filter((flag) => flag.startsWith("--max-")),
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.child = child;
    child.on("message", (message: FromWorker) => this.onMessage(message));
    child.on("error", (error) => this.onExit(child, error.message));
    child.on("exit", (code, signal) => this.onExit(child, signal ?? `exit ${code}`));
    this.send({ options: this.options });
  }

  private onMessage(message: FromWorker): void {
    if ("reply" in message) {
      const task = this.pending.get(message.id);
      this.pending.delete(message.id);
      task?.resolve(message.reply);
      return;
    }
    // Progress with no id is of indexing, which every pending task may be waiting for.
    for (const [id, { onProgress }] of this.pending) if ((message.id ?? id) === id) onProgress?.(message.progress);
  }

  private onExit(child: ChildProcess, reason: string): void {
    if (child !== this.child) return;
    this.child = undefined;
    child.kill("SIGKILL");
    const text = `The worker that had this call ended (${reason}). Call again, and \`begin\` any retrieval anew.`;
    for (const { resolve } of this.pending.values()) resolve({ status: "refused", text });
    this.pending.clear();
  }
}
