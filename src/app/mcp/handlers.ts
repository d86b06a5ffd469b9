// Runs each MCP tool for one caller, and keeps that caller's open retrievals between requests.
import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { InputError } from "../../base/errors.js";
import { clip } from "../../base/wording.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { SearchInput } from "../../query/tools/search.js";
import type { Tool } from "../../query/tools/tool.js";
import { finishTool } from "../../retrieval/agent/finish.js";
import { jsonPresenter } from "../../retrieval/agent/json/presenter.js";
import type {
  AgentInput,
  DisplayOptions,
  ModelReply,
  PresenterFactory,
  Standalone,
} from "../../retrieval/agent/presenter.js";
import { searchOrListTool } from "../../retrieval/agent/search.js";
import { cutToFit, MAX_REPLY_BYTES, sizeOf } from "../../retrieval/agent/size.js";
import { textPresenter } from "../../retrieval/agent/text/presenter.js";
import type { FreshSearch } from "../../retrieval/freshness/look.js";
import { firstOf, generationOf, retrieveAll, searchAll } from "../../retrieval/library/all-repos.js";
import { loopBundleTool } from "../../retrieval/library/bundle.js";
import type { IndexPool } from "../../retrieval/library/index-pool.js";
import { type RetrieveOptions, retrieve } from "../../retrieval/library/retrieve.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import type { CallHooks, ServerView, ToolCall, WorkerOptions } from "./messages.js";
import { Session } from "./session.js";

/** An agent may never finish, so only this many retrievals are kept, the least recently used going first. */
const MAX_SESSIONS = 64;
const RESULTS_KEPT = 8;
/** An index that took all of a call's time to build still gives an answer. */
const LEAST_DEADLINE_MS = 500;

const PRESENTERS: Record<ServerView, PresenterFactory> = { json: jsonPresenter, text: textPresenter };

type Options = WorkerOptions & { feedback: boolean };

interface QuestionInput extends DisplayOptions {
  question: string;
  feedback?: boolean;
  revision?: string;
}

export class McpHandlers {
  private readonly pool: IndexPool;
  private readonly options: Options;
  private readonly sessions: LRUCache<string, Session> = new LRUCache({
    max: MAX_SESSIONS,
    dispose: (session) => void session.close().catch(() => {}),
  });
  /** Later pages come from the same result as the first, whichever planner made it. */
  private readonly results: LRUCache<string, Retrieval> = new LRUCache({ max: RESULTS_KEPT });

  constructor(pool: IndexPool, options: Options) {
    this.pool = pool;
    this.options = options;
  }

  /** The text of the reply. */
  async call(call: ToolCall, hooks: CallHooks): Promise<string> {
    const shown = await this.reply(call, hooks);
    if (typeof shown !== "string") return JSON.stringify(cutToFit(shown, (cut) => sizeOf(cut) <= MAX_REPLY_BYTES));
    if (Buffer.byteLength(shown) <= MAX_REPLY_BYTES) return shown;
    return `${clip(shown, MAX_REPLY_BYTES / 4)}\nThis reply was cut to fit. Ask for less at a time.`;
  }

  close(): void {
    this.sessions.clear();
  }

  private async reply({ tool, input, view, deadline }: ToolCall, hooks: CallHooks): Promise<ModelReply> {
    const { repo: named, retrieval_id, ...asked } = input as AgentInput & { repo?: string; retrieval_id?: string };
    const [repo, newPresenter] = [named || undefined, PRESENTERS[view]];
    if (tool === "retrieve")
      return this.retrieve(repo, asked as AgentInput & QuestionInput, newPresenter, deadline, hooks);
    if (tool === "begin") return this.begin(repo, asked as AgentInput & QuestionInput, newPresenter);
    if (!retrieval_id && tool !== finishTool.name) return this.callStandalone(repo, tool, asked, newPresenter);

    const session = this.sessions.get(retrieval_id ?? "");
    if (!session)
      throw new InputError(
        `No retrieval has the id "${retrieval_id}", or it has expired. Call \`begin\` to start one.`,
      );
    if (repo && repo !== session.repo)
      throw new InputError(`This retrieval is about ${session.repo}. Leave out \`repo\`, or begin another.`);
    if (tool !== finishTool.name) return session.call(tool, asked, hooks.signal);
    const { view: detail, limit, offset, explain, ...answer } = asked as AgentInput & DisplayOptions;
    return newPresenter().finished(await session.finish(answer), { view: detail, limit, offset, explain });
  }

  private retrieve(
    repo: string | undefined,
    { question, feedback, revision, ...display }: QuestionInput,
    newPresenter: PresenterFactory,
    deadline: number,
    { signal, onProgress }: CallHooks,
  ): Promise<ModelReply> {
    const page = async (
      repos: Ontology[],
      ask: (options: RetrieveOptions) => Promise<Retrieval>,
    ): Promise<ModelReply> => {
      const key = JSON.stringify([generationOf(repos), question, revision]);
      const result =
        (display.offset ? this.results.get(key) : undefined) ??
        (await ask({
          ...this.settings(feedback),
          revision,
          signal,
          deadlineMs: Math.max(LEAST_DEADLINE_MS, deadline - Date.now()),
          onEvent: (event) => event.type === "iteration" && onProgress?.(`Iteration ${event.number}`),
        }));
      if (!signal?.aborted) this.results.set(key, result);
      return newPresenter().retrieval(result, [firstOf(repos, []), ...repos.slice(1)], display);
    };
    if (this.pool.meansAll(repo))
      return this.pool.use((repos, warnings) =>
        page(repos, (options) => retrieveAll(repos, warnings, question, options)),
      );
    return this.pool.one(repo).use((ontology) => page([ontology], (options) => retrieve(ontology, question, options)));
  }

  private async begin(
    repo: string | undefined,
    { question, feedback }: QuestionInput,
    newPresenter: PresenterFactory,
  ): Promise<ModelReply> {
    const id = `${this.options.idPrefix}${randomBytes(4).toString("hex")}`;
    const start = { id, question, newPresenter, options: this.settings(feedback) };
    const [session, briefing] = await Session.begin(this.pool.one(repo), start);
    this.sessions.set(id, session);
    return briefing;
  }

  private callStandalone(
    repo: string | undefined,
    name: string,
    input: AgentInput,
    newPresenter: PresenterFactory,
  ): Promise<ModelReply> {
    const run = async (ontology: Ontology, all?: Standalone["all"]): Promise<ModelReply> => {
      const tool = newPresenter({ bundle: loopBundleTool, all }).tools.find((known) => known.name === name);
      if (!tool) throw new InputError(`There is no tool called ${name}.`);
      return (await tool.run(ontology, input)).shown;
    };
    if (name !== searchOrListTool.name || !this.pool.meansAll(repo)) return this.pool.one(repo).use(run);
    return this.pool.use((repos, warnings) => {
      const one = searchOrListTool as Tool<Partial<SearchInput>, FreshSearch>;
      const search: typeof one = { ...one, run: (_, asked) => searchAll(repos, warnings, one, asked) };
      const first = firstOf(repos, warnings);
      return run(first, { repos: [first, ...repos.slice(1)], search });
    });
  }

  /** A call can turn feedback off, but not on where the server or its key has it off. */
  private settings(feedback: boolean = true): RetrieveOptions {
    const { planner, model } = this.options;
    return { planner, model, feedback: feedback && this.options.feedback };
  }
}
