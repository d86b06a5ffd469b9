// A worker thread that answers requests in order.
import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";

const require = createRequire(import.meta.url);

/** What a thread makes is short-lived, and more room for it would only add to the peak. */
const YOUNG_MB = 12;

export class Thread<Request, Reply> {
  private readonly worker: Worker;
  private readonly waiting: ((reply?: Reply) => void)[] = [];
  private hasEnded = false;

  /** `script` is one of the package's `imports`, and calls `answerRequests`. */
  constructor(script: string) {
    const { Worker }: typeof import("node:worker_threads") = require("node:worker_threads");
    this.worker = new Worker(require.resolve(script), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB },
    });
    this.worker.on("message", (reply: Reply) => this.waiting.shift()?.(reply));
    this.worker.on("error", () => {});
    this.worker.on("exit", () => {
      this.hasEnded = true;
      for (const resolve of this.waiting.splice(0)) resolve();
    });
  }

  /** Nothing if the thread has failed. The caller then does the work, and so meets the error or gets past it. */
  ask(request: Request): Promise<Reply | undefined> {
    if (this.hasEnded) return Promise.resolve(undefined);
    this.worker.postMessage(request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}

/** For the thread's own script. */
export function answerRequests<Request, Reply>(answer: (request: Request) => Reply | Promise<Reply>): void {
  const { parentPort }: typeof import("node:worker_threads") = require("node:worker_threads");
  let last: Promise<unknown> = Promise.resolve();
  parentPort?.on("message", (request: Request) => {
    last = last.then(async () => parentPort.postMessage(await answer(request)));
  });
}
