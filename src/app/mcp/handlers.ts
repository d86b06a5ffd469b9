// What one server holds between requests, and what it does for each tool.
import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { InputError } from "../../base/errors.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { type SearchInput, searchTool } from "../../query/tools/search.js";
import type { Paging, Tool } from "../../query/tools/tool.js";
import { fitted } from "../../retrieval/agent/calls.js";
import type { AgentInput, AgentTool } from "../../retrieval/agent/tools.js";
import { retrievalView, type View } from "../../retrieval/agent/view.js";
import type { FreshSearch } from "../../retrieval/freshness/look.js";
import { firstOf, generationOf, retrieveAll, searchAll } from "../../retrieval/library/all-repos.js";
import { loopBundleTool } from "../../retrieval/library/bundle.js";
import type { IndexPool } from "../../retrieval/library/index-pool.js";
import { indexPoolFor, type RetrieverOptions } from "../../retrieval/library/locate.js";
import { type RetrieveOptions, retrieve } from "../../retrieval/library/retrieve.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { Session } from "./session.js";

/** An agent may never finish, so only this many retrievals are kept, the least recently used going first. */
const MAX_SESSIONS = 64;
const RESULTS_KEPT = 8;

export type ServerOptions = RetrieverOptions & RetrieveOptions;

interface Asking {
  question: string;
  repo?: string;
  feedback?: boolean;
  revision?: string;
}

interface Showing extends Paging {
  view?: View;
}

interface Looking extends AgentInput {
  repo?: string;
  retrieval_id?: string;
}

export class McpHandlers {
  private readonly options: ServerOptions;
  private readonly pool: IndexPool;
  private readonly sessions: LRUCache<string, Session> = new LRUCache({
    max: MAX_SESSIONS,
    dispose: (session) => void session.close().catch(() => {}),
  });
  /** Later pages come from the same result as the first, whichever planner made it. */
  private readonly results: LRUCache<string, Retrieval> = new LRUCache({ max: RESULTS_KEPT });

  constructor(options: ServerOptions) {
    this.options = options;
    this.pool = indexPoolFor({ ...options, refresh: true });
  }

  retrieve({ question, repo, feedback, revision, ...showing }: Asking & Showing, signal: AbortSignal): Promise<object> {
    const options = { ...this.settings(feedback), revision, signal };
    const page = async (repos: Ontology[], ask: () => Promise<Retrieval>): Promise<object> => {
      const key = JSON.stringify([generationOf(repos), question, revision]);
      const result = (showing.offset ? this.results.get(key) : undefined) ?? (await ask());
      this.results.set(key, result);
      return retrievalView(result, showing);
    };
    return this.pool.meansAll(repo || undefined)
      ? this.pool.use((repos, warnings) => page(repos, () => retrieveAll(repos, warnings, question, options)))
      : this.pool
          .one(repo || undefined)
          .use((ontology) => page([ontology], () => retrieve(ontology, question, options)));
  }

  async begin({ question, repo, feedback }: Asking): Promise<object> {
    const [session, briefing] = await Session.begin(
      this.pool.one(repo || undefined),
      question,
      this.settings(feedback),
    );
    const retrieval_id = `r-${randomBytes(4).toString("hex")}`;
    this.sessions.set(retrieval_id, session);
    return { retrieval_id, ...briefing };
  }

  async look(entry: AgentTool, { repo, retrieval_id, ...asked }: Looking): Promise<object> {
    if (!retrieval_id) return this.lookAlone(entry, repo, asked);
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
    await this.pool.close();
  }

  private async lookAlone(entry: AgentTool, repo: string | undefined, asked: AgentInput): Promise<object> {
    if (entry.tool.name === searchTool.name && this.pool.meansAll(repo || undefined)) {
      return this.pool.use(async (repos, warnings) => {
        const search = entry.tool as Tool<SearchInput, FreshSearch>;
        const tool: typeof search = { ...search, run: (_, input) => searchAll(repos, warnings, search, input) };
        // The compact view leaves out the repo of a hit.
        return (await fitted({ ...entry, tool }).run(firstOf(repos, warnings), { ...asked, view: "full" })).shown;
      });
    }
    // Outside a retrieval, a bundle can start from a loop of its own.
    const alone = entry.tool.name === loopBundleTool.name ? { ...entry, tool: loopBundleTool } : entry;
    return (await this.pool.one(repo || undefined).use((ontology) => fitted(alone).run(ontology, asked))).shown;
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
