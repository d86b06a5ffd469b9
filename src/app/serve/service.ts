// What a key's call becomes: a task for a worker, which sees only that key's repos.
import { cacheRoot } from "../../base/cache-folder.js";
import { listRepos } from "../../sources/substrate/workspace.js";
import type { CallHooks, TaskReply, ToolCall } from "../mcp/messages.js";
import { Dispatcher } from "./dispatcher.js";
import { Indexer } from "./indexer.js";
import type { Key } from "./keys.js";
import type { Log } from "./log.js";

export interface ServiceOptions {
  workspace: string;
  /** The checkouts that are outside the workspace, by repo. */
  sources: Record<string, string>;
  workers: number;
  feedback: boolean;
}

export class TeamService {
  private readonly options: ServiceOptions;
  private readonly dispatcher: Dispatcher;
  private readonly indexer: Indexer;
  private readonly log: Log;

  constructor(options: ServiceOptions, log: Log) {
    // The empty texts override GRAPH_RETRIEVER_SOURCE and its like, which would give every repo the same checkout.
    const checkouts = { sources: options.sources, source: "", documentation: "" };
    // Only the indexer looks for changed files.
    const forWorkers = { planner: "local", refresh: false, ...checkouts } as const;
    this.options = options;
    this.dispatcher = new Dispatcher(options.workers, forWorkers);
    this.indexer = new Indexer(options.workspace, forWorkers, this.dispatcher, log);
    this.log = log;
  }

  /** Starts on the indexes that these keys will need. */
  prepare(keys: readonly Key[]): void {
    for (const repo of this.present(keys.flatMap(({ repos }) => repos))) void this.indexer.ready(repo);
  }

  async call(key: Key, call: ToolCall, hooks: Required<CallHooks>): Promise<TaskReply> {
    const started = performance.now();
    const { workspace, feedback } = this.options;
    const own = this.present(key.repos);
    const named = own.filter((repo) => repo === call.input.repo);
    // These two tools read a repo's siblings too.
    const needed = named.length && !["impact", "ownership"].includes(call.tool) ? named : own;
    await Promise.all(needed.map((repo) => this.indexer.ready(repo, hooks)));

    const caller = { id: key.sha256, workspace, repos: key.repos, feedback: feedback && key.feedback };
    const { status, text }: TaskReply = own.length
      ? await this.dispatcher.call({ type: "call", caller, call }, hooks)
      : { status: "refused", text: `The server has none of this key's repos: ${key.repos.join(", ")}.` };
    const ms = Math.round(performance.now() - started);
    const error = status === "failed" ? text : undefined;
    this.log({
      event: "call",
      key: key.name,
      tool: call.tool,
      status: hooks.signal.aborted ? "cancelled" : status,
      ms,
      error,
    });
    if (status === "failed") return { status, text: "The call failed. The server's log has the reason." };
    // Where the server keeps its files is no business of a caller's.
    return {
      status,
      text: status === "done" ? text : text.replaceAll(cacheRoot(), "(cache)").replaceAll(workspace, "."),
    };
  }

  close(): void {
    this.indexer.close();
    this.dispatcher.close();
  }

  private present(repos: readonly string[]): string[] {
    return listRepos(this.options.workspace).filter((repo) => repos.includes(repo.normalize("NFC")));
  }
}
