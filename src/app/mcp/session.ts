// A retrieval that an agent drives from `begin` to `finish`. It goes through the same runner as a planner's.
import { InputError, OperationError } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { type CallOutcome, handleCall } from "../../retrieval/agent/calls.js";
import { finishTool } from "../../retrieval/agent/finish.js";
import type { ModelReply, Presenter, PresenterFactory } from "../../retrieval/agent/presenter.js";
import type { Lease } from "../../retrieval/library/index-handle.js";
import type { PooledIndex } from "../../retrieval/library/index-pool.js";
import { conclude, FIRST_FINDINGS_ONLY, type RetrieveOptions } from "../../retrieval/library/retrieve.js";
import type { Draft } from "../../retrieval/loop/planner.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { Run } from "../../retrieval/loop/run.js";
import { LoopRunner } from "../../retrieval/loop/runner.js";
import { investigate } from "../../retrieval/planners/local/index.js";

/** Far longer than a planner's, since an agent may wait for its user's permission. */
const DEADLINE_MS = 30 * 60_000;
const CHANGED = "Files changed after `begin`. This retrieval sees them as they were; begin another to see the changes.";

interface Start {
  id: string;
  question: string;
  newPresenter: PresenterFactory;
  options: RetrieveOptions;
}

export class Session {
  private readonly handle: PooledIndex;
  private readonly lease: Lease;
  private readonly options: RetrieveOptions;
  private readonly run: Run;
  private readonly runner: LoopRunner;
  private readonly newPresenter: PresenterFactory;
  private presenter: Presenter;
  private findings: Draft = { answer: [], summary: "", confidence: "LOW", confidence_reason: "" };
  private result: Retrieval | undefined;
  private closed = false;
  /** An agent's calls may arrive together. They are made one at a time. */
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(handle: PooledIndex, lease: Lease, { question, newPresenter, options }: Start) {
    this.newPresenter = newPresenter;
    this.presenter = newPresenter();
    this.handle = handle;
    this.lease = lease;
    this.options = options;
    this.run = new Run(lease.ontology, question, { ...options, deadlineMs: options.deadlineMs ?? DEADLINE_MS });
    this.runner = new LoopRunner(this.run);
  }

  /** Returns the session, and the briefing for its agent. */
  static begin(handle: PooledIndex, start: Start): Promise<[Session, ModelReply]> {
    // `use` rebuilds a damaged cache. The session takes a lease of its own, which outlives the call.
    return handle.use(async () => {
      const lease = await handle.lease("trust");
      let session: Session | undefined;
      try {
        session = new Session(handle, lease, start);
        session.findings = await session.runner.applyAll(investigate(session.run, 1));
        await session.runner.apply({ type: "propose", draft: session.findings });
        return [session, await session.presenter.briefing(session.run, session.findings, start.id)];
      } catch (error) {
        await (session?.close() ?? lease.release());
        throw error;
      }
    });
  }

  get repo(): string {
    return this.handle.substrate.repo;
  }

  call(name: string, input: object, signal?: AbortSignal): Promise<ModelReply> {
    return this.inTurn(async () => {
      if (signal?.aborted) throw new InputError("The call was cancelled.");
      const outcome = await this.handleCall(name, input, (await this.filesChanged()) ? CHANGED : undefined);
      // The reply to a cancelled call never arrives, so a later one must not refer to it.
      if (signal?.aborted) this.presenter = this.newPresenter();
      if (!outcome.ok) throw new InputError(outcome.error);
      return outcome.shown;
    });
  }

  /** Once it is finished, gives the same result again, so that a long one can be paged. */
  finish(input: object): Promise<Retrieval> {
    return this.inTurn(async () => {
      if (this.result) return this.result;
      const outcome = await this.handleCall(finishTool.name, input);
      if (!outcome.ok && !this.runner.over) throw new InputError(outcome.error);
      const result = await conclude(this.run, "claude", this.runner.best, this.options);
      if (!outcome.ok) result.warnings.push(outcome.error, FIRST_FINDINGS_ONLY);
      if (await this.filesChanged()) result.warnings.push(CHANGED);
      this.result = result;
      await this.release();
      return result;
    });
  }

  close(): Promise<void> {
    return this.inTurn(() => this.release());
  }

  private handleCall(name: string, input: object, note?: string): Promise<CallOutcome> {
    if (this.closed) throw new InputError("This retrieval is over. Call `begin` to start another.");
    this.run.checkTimeAndTokens();
    const { run, findings, presenter } = this;
    return this.runner.applyAll(handleCall({ run, findings, presenter }, name, input, note));
  }

  private filesChanged(): Promise<boolean> {
    return this.handle.use(({ graph }) => graph.generation !== this.run.ontology.graph.generation);
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.queue.then(work).catch(async (error: unknown) => {
      if (!(error instanceof CacheDamaged) || this.closed) throw error;
      await this.release();
      await (await this.handle.lease("rebuild")).release();
      throw new OperationError("The cache was damaged, and has been rebuilt. Call `begin` to start again.");
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async release(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.run.release();
    await this.lease.release();
  }
}
