// The process that does a server's work. A build's long synchronous steps must not silence the server.
import { setFlagsFromString } from "node:v8";
import { LRUCache } from "lru-cache";
import { remembering } from "../../base/collections.js";
import { InputError, messageOf, OperationError } from "../../base/errors.js";
import type { IndexPool } from "../../retrieval/library/index-pool.js";
import { indexPoolFor } from "../../retrieval/library/locate.js";
import { McpHandlers } from "./handlers.js";
import type { Caller, CallHooks, FromWorker, TaskReply, ToWorker, WorkerOptions, WorkerTask } from "./messages.js";

const CALLERS_KEPT = 256;
const PROGRESS_EVERY_MS = 250;

/** Works until the server that started it is gone. */
export function serveParent(): void {
  if (!process.send) throw new InputError("This command is started by `mcp` and `serve`. Run one of those.");
  // Left to itself, V8 lets the heap of a long-lived process grow to four times what is live.
  setFlagsFromString("--heap-growing-percent=30");
  // A signal to the whole group is the server's to act on: it lets the calls in hand finish first.
  process.on("SIGINT", () => {}).on("SIGTERM", () => {});
  process.on("disconnect", () => process.exit());
  const running = new Map<number, AbortController>();
  let perform: ReturnType<typeof taskRunner>;
  process.on("message", async (message: ToWorker) => {
    if ("options" in message) perform = taskRunner(message.options);
    else if ("cancel" in message) running.get(message.cancel)?.abort();
    else {
      const { id, task } = message;
      const controller = new AbortController();
      running.set(id, controller);
      const onProgress = (progress: string): void => send({ id, progress });
      const reply = await replyOf(() => perform(task, { signal: controller.signal, onProgress }));
      running.delete(id);
      send({ id, reply });
    }
  });
}

function send(message: FromWorker): void {
  // With a callback, a channel that has just closed is no uncaught error.
  process.send?.(message, () => {});
}

function taskRunner(options: WorkerOptions): (task: WorkerTask, hooks: CallHooks) => Promise<string> {
  let lastProgress = 0;
  const onProgress = (done: number, total: number): void => {
    if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
    lastProgress = performance.now();
    send({ progress: `Indexing ${done} of ${total}` });
  };
  const poolOf = remembering(
    (workspace): IndexPool => indexPoolFor({ ...options, workspace: workspace || undefined, onProgress }),
  );
  const callers = new LRUCache<string, McpHandlers, Caller>({
    max: CALLERS_KEPT,
    memoMethod(_key, _stale, { context: { workspace = "", repos, feedback } }) {
      const pool = poolOf(workspace).only((repo) => repos?.includes(repo.normalize("NFC")) ?? true);
      return new McpHandlers(pool, { ...options, feedback });
    },
    dispose: (handlers) => handlers.close(),
  });
  return async (task, hooks) => {
    if (task.type === "call") {
      const { caller, call } = task;
      return callers.memo(JSON.stringify(caller), { context: caller }).call(call, hooks);
    }
    const { ontology, release } = await poolOf(task.workspace).one(task.repo).lease("check");
    await release();
    const head = await ontology.history.head();
    return `${ontology.graph.generation} ${head} ${ontology.observations.joined?.requests}`;
  };
}

async function replyOf(perform: () => Promise<string>): Promise<TaskReply> {
  try {
    return { status: "done", text: await perform() };
  } catch (error) {
    const isExpected = error instanceof InputError || error instanceof OperationError;
    return { status: isExpected ? "refused" : "failed", text: messageOf(error) };
  }
}
