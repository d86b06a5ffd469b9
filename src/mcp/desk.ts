// What one server holds between requests, and what it does for each tool.
import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { fitted } from "../agent/calls.js";
import type { AgentInput, AgentTool } from "../agent/tools.js";
import { retrievalView, type View } from "../agent/view.js";
import { InputError } from "../base/errors.js";
import { type RetrieveOptions, retrieve } from "../library/retrieve.js";
import type { RetrieverOptions } from "../library/retriever.js";
import type { Retrieval } from "../loop/retrieval.js";
import type { Paging } from "../tools/tool.js";
import { Session } from "./session.js";
import { Shelves } from "./shelves.js";

/** An agent may never finish, so only this many retrievals are kept, the least recently used going first. */
const MAX_SESSIONS = 64;
const RESULTS_KEPT = 8;

export type ServerOptions = RetrieverOptions & RetrieveOptions;

export interface Asking {
  question: string;
  repo?: string;
  feedback?: boolean;
}

export interface Showing extends Paging {
  view?: View;
}

export interface Looking extends AgentInput {
  repo?: string;
  retrieval_id?: string;
}

export class Desk {
  private readonly options: ServerOptions;
  private readonly shelves: Shelves;
  private readonly sessions: LRUCache<string, Session> = new LRUCache({
    max: MAX_SESSIONS,
    dispose: (session) => void session.close().catch(() => {}),
  });
  /** Later pages come from the same result as the first, whichever planner made it. */
  private readonly results: LRUCache<string, Retrieval> = new LRUCache({ max: RESULTS_KEPT });

  constructor(options: ServerOptions) {
    this.options = options;
    this.shelves = new Shelves(options);
  }

  retrieve({ question, repo, feedback, ...showing }: Asking & Showing, signal: AbortSignal): Promise<object> {
    return this.shelves.of(repo).use(async (ontology) => {
      const key = JSON.stringify([ontology.graph.repo, ontology.graph.generation, question]);
      const known = showing.offset ? this.results.get(key) : undefined;
      const result = known ?? (await retrieve(ontology, question, { ...this.settings(feedback), signal }));
      this.results.set(key, result);
      return retrievalView(result, showing);
    });
  }

  async begin({ question, repo, feedback }: Asking): Promise<object> {
    const [session, briefing] = await Session.begin(this.shelves.of(repo), question, this.settings(feedback));
    const retrieval_id = `r-${randomBytes(4).toString("hex")}`;
    this.sessions.set(retrieval_id, session);
    return { retrieval_id, ...briefing };
  }

  async look(entry: AgentTool, { repo, retrieval_id, ...asked }: Looking): Promise<object> {
    if (!retrieval_id) {
      return (await this.shelves.of(repo).use((ontology) => fitted(entry).run(ontology, asked))).shown;
    }
    const session = this.session(retrieval_id);
    if (repo && repo !== session.repo)
      throw new InputError(`This retrieval is about ${session.repo}. Leave out \`repo\`, or begin another.`);
    return session.call(entry.tool.name, asked);
  }

  async finish({ retrieval_id, view, limit, offset, ...answer }: Showing & { retrieval_id: string }): Promise<object> {
    return retrievalView(await this.session(retrieval_id).finish(answer), { view, limit, offset });
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
    await this.shelves.close();
  }

  /** A call can turn feedback off, but not on against the server's `--no-feedback`. */
  private settings(feedback: boolean = true): RetrieveOptions {
    return { ...this.options, feedback: feedback && this.options.feedback !== false };
  }

  private session(id: string): Session {
    const session = this.sessions.get(id);
    if (session) return session;
    throw new InputError(`No retrieval has the id "${id}", or it has expired. Call \`begin\` to start one.`);
  }
}
