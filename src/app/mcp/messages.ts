// What passes between a server, which speaks the protocol, and the process that does its work.
import type { RetrieverOptions } from "../../retrieval/library/locate.js";
import type { PlannerName } from "../../retrieval/loop/retrieval.js";

/** The hidden command that starts a worker. */
export const WORKER_COMMAND = "mcp-worker";

export type ServerView = "json" | "text";

export interface WorkerOptions extends Omit<RetrieverOptions, "workspace"> {
  sources?: Record<string, string>;
  planner: PlannerName;
  model?: string;
  /** Starts each retrieval_id, so that a later call can be sent to the same process. */
  idPrefix: string;
}

/** Callers who differ in any field share no retrieval and no result. */
export interface Caller {
  id: string;
  workspace?: string;
  /** The only repos that it may know of; by default all. */
  repos?: string[];
  feedback: boolean;
}

export interface ToolCall {
  tool: string;
  /** It has passed the tool's schema. */
  input: Record<string, unknown>;
  view: ServerView;
  /** By `Date.now()`: when a loop must stop with its best answer so far. */
  deadline: number;
}

export type WorkerTask =
  | { type: "call"; caller: Caller; call: ToolCall }
  /** Takes in changed files. The reply changes whenever the index has. */
  | { type: "refresh"; workspace: string; repo: string };

export interface TaskReply {
  text: string;
  /** `refused` has a message for the caller. The text of `failed` is for whoever runs the server. */
  status: "done" | "refused" | "failed";
}

export type ToWorker = { options: WorkerOptions } | { id: number; task: WorkerTask } | { cancel: number };
export type FromWorker = { id: number; reply: TaskReply } | { progress: string; id?: number };

/** How the caller of a task cancels it, and hears of its progress. */
export interface CallHooks {
  signal?: AbortSignal;
  onProgress?(message: string): void;
}
