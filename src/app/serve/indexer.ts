// Keeps the indexes up to date in a process of its own. Until a new index is ready, calls are answered from the last.
import { setTimeout as sleep } from "node:timers/promises";
import type { CallHooks, WorkerOptions, WorkerTask } from "../mcp/messages.js";
import { WorkerProcess } from "../mcp/worker-process.js";
import type { Dispatcher } from "./dispatcher.js";
import type { Log } from "./log.js";

/** A check this recent serves the next call too. */
const FRESH_MS = 1000;
/** A call waits this long for a check, which is enough for a small change to be in its answer. */
const MAX_WAIT_MS = 250;

interface Repo {
  /** Present once the workers have an index of it. */
  version?: string;
  checked: number;
  checking?: { done: Promise<void>; timeout: Promise<void> };
}

export class Indexer {
  private readonly workspace: string;
  private readonly worker: WorkerProcess;
  private readonly dispatcher: Dispatcher;
  private readonly log: Log;
  private readonly repos: Map<string, Repo> = new Map();
  private isClosed = false;

  constructor(workspace: string, options: Omit<WorkerOptions, "idPrefix">, dispatcher: Dispatcher, log: Log) {
    this.workspace = workspace;
    this.worker = new WorkerProcess({ ...options, idPrefix: "" });
    this.dispatcher = dispatcher;
    this.log = log;
  }

  /** Resolves when a call on this repo may go ahead: after its first build, and otherwise soon. */
  async ready(name: string, { onProgress }: CallHooks = {}): Promise<void> {
    const repo = this.repos.get(name) ?? { checked: -Infinity };
    this.repos.set(name, repo);
    if (!repo.checking && performance.now() - repo.checked < FRESH_MS) return;
    repo.checking ??= { done: this.check(name, repo), timeout: sleep(MAX_WAIT_MS, undefined, { ref: false }) };
    const { done, timeout } = repo.checking;
    if (repo.version === undefined) onProgress?.("Waiting for the first index");
    await (repo.version === undefined ? done : Promise.race([done, timeout]));
  }

  close(): void {
    this.isClosed = true;
    this.worker.close();
  }

  private async check(name: string, repo: Repo): Promise<void> {
    const started = performance.now();
    const task: WorkerTask = { type: "refresh", workspace: this.workspace, repo: name };
    const { status, text } = await this.worker.run(task);
    if (text !== repo.version && !this.isClosed) {
      const ms = Math.round(performance.now() - started);
      this.log(
        status === "done" ? { event: "indexed", repo: name, ms } : { event: "not indexed", repo: name, error: text },
      );
      if (status === "done") await this.dispatcher.broadcast(task);
    }
    Object.assign(repo, { version: text, checked: performance.now(), checking: undefined });
  }
}
