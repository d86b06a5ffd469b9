// One retrieval in progress. Every tool call goes through here, whoever plans it, so the bounds hold for all.

import { unlessAborted } from "../../base/abort.js";
import { InputError, messageOf } from "../../base/errors.js";
import { CacheDamaged } from "../../base/store/blocks.js";
import { findQuotation } from "../../index/search/excerpt.js";
import { type ParsedQuery, parseQuestion } from "../../query/plans/parsed-query.js";
import { lexicalQuery, openQuery } from "../../query/ranking/open.js";
import { Ranker } from "../../query/ranking/ranker.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { checkedText } from "../../query/tools/question-text.js";
import type { Mode, SearchMode } from "../../query/tools/results.js";
import type { Tool } from "../../query/tools/tool.js";
import { type BoundOptions, type Bounds, boundsOf, MAX_CALLS, MAX_IDLE_ITERATIONS, tokensOf } from "./bounds.js";
import { reviewCoverage } from "./coverage.js";
import { type CoverageOptions, type CoverageSettings, coverageSettings } from "./coverage-options.js";
import { startDeadline } from "./deadline.js";
import { Ledger } from "./ledger.js";
import type { Draft, PlannerContext, Reply } from "./planner.js";
import type { Confidence, Coverage, Iteration, RetrievalEvent, Step, StopReason, TokenUsage } from "./retrieval.js";

export interface RunOptions extends BoundOptions {
  mode?: Mode;
  /** True gives each ranked hit its features, and their shares of its score. */
  explain?: boolean;
  /**
   * For an answer that is stored with its generation. Hits stay though their files have changed since, and a tool
   * that breaks ends the retrieval with an error, where it would otherwise be worked around.
   */
  pinned?: boolean;
  coverage?: CoverageOptions;
  signal?: AbortSignal;
  onEvent?: (event: RetrievalEvent) => void;
}

interface Stop {
  reason: StopReason;
  /** For people: which bound, or what failed. */
  detail: string;
}

export class Run implements PlannerContext {
  readonly question: string;
  /** The question as it is searched for. */
  readonly text: string;
  readonly reading: ParsedQuery;
  readonly ontology: Ontology;
  readonly mode: Mode | undefined;
  readonly explain: boolean;
  readonly pinned: boolean;
  readonly ledger: Ledger;
  readonly signal: AbortSignal;
  readonly trace: Iteration[] = [];
  readonly bounds: Bounds;
  stopped: Stop | undefined;
  usage: TokenUsage | undefined;
  /** The mode of the first search. */
  searchMode: SearchMode | undefined;
  private readonly options: RunOptions;
  private readonly coverage: CoverageSettings;
  private readonly deadline: number;
  /** Ends the wait for the deadline and for the caller's signal. */
  readonly release: () => void;
  private ranker: Ranker | undefined;
  /** The last iteration that added evidence. */
  private lastProgress = 0;
  private callsInIteration = 0;

  /** Call `release` when it is over. */
  constructor(ontology: Ontology, question: string, options: RunOptions = {}) {
    this.question = question;
    this.ontology = ontology;
    this.options = options;
    this.mode = options.mode;
    this.pinned = options.pinned ?? false;
    this.explain = options.explain ?? false;
    this.bounds = boundsOf(options);
    this.coverage = coverageSettings(options.coverage);
    this.text = checkedText(question, "question");
    this.reading = parseQuestion(ontology, this.text);
    const { graph } = ontology;
    this.ledger = new Ledger((hit) => (hit.repo === graph.repo ? graph.byId(hit.node_id) : undefined));

    const { signal, release } = startDeadline(this.bounds.deadlineMs, options.signal);
    this.signal = signal;
    this.release = release;
    this.deadline = performance.now() + this.bounds.deadlineMs;
  }

  /** A failed or refused call is a reply that the planner can read, not an exception. */
  async call<Input, Output>(tool: Tool<Input, Output>, input: Input, why: string): Promise<Reply<Output>> {
    const opensIteration = tool.query !== undefined || this.trace.length === 0;
    this.checkTimeAndTokens();
    if (opensIteration) this.checkIterations();
    const refusal = this.stoppedReply();
    if (refusal) return refusal;
    if (opensIteration) this.openIteration(tool.query?.(input) ?? this.question, why);
    if (++this.callsInIteration > MAX_CALLS) {
      return { ok: false, error: `This iteration has had its ${MAX_CALLS} calls. Ask a new query, or answer.` };
    }

    const iteration = this.trace.at(-1) as Iteration;
    const step: Step = { tool: tool.name, input: { ...(input as object) }, why, outcome: "" };
    iteration.steps.push(step);
    try {
      const output = await unlessAborted(tool.run(this.ontology, input), this.signal);
      const evidence = tool.evidence(output);
      const { added, progressed } = this.ledger.record(evidence, iteration.number);
      iteration.added = iteration.added.concat(added);
      iteration.read = iteration.read.concat(evidence.read ?? []);
      iteration.walked = iteration.walked.concat(evidence.walked ?? []);
      if (progressed) this.lastProgress = Math.max(this.lastProgress, iteration.number);
      this.searchMode ??= evidence.mode;
      step.outcome = evidence.outcome;
      return { ok: true, output };
    } catch (error) {
      if (error instanceof CacheDamaged) throw error;
      Object.assign(step, { outcome: messageOf(error), failed: true });
      if (this.pinned && !(error instanceof InputError) && !this.signal.aborted)
        this.stop("error", `the planner failed, because ${tool.name} did: ${messageOf(error)}`);
      return { ok: false, error: messageOf(error) };
    } finally {
      this.options.onEvent?.({ type: "step", iteration: iteration.number, step });
    }
  }

  /** Why this cannot be the answer, or nothing when the ledger supports it. */
  faultsIn({ answer }: Pick<Draft, "answer">): string | undefined {
    const faults = answer.flatMap(({ node_id, quote }) => {
      const node = this.ledger.entry(node_id)?.node;
      if (!node) return [`no tool in this retrieval returned "${node_id}"`];
      if (node.stub) return [`"${node_id}" is an unresolved reference, which is no answer`];
      return quote && !findQuotation(this.ontology.graph, node, quote) ? [`"${node_id}" does not say "${quote}"`] : [];
    });
    return faults.length ? faults.join("; ") : undefined;
  }

  async openRanker(): Promise<Ranker> {
    if (this.ranker) return this.ranker;
    const query = await openQuery(this.ontology, this.text, { mode: this.mode });
    // Another caller may have made it during the wait.
    this.ranker ??= new Ranker(query);
    return this.ranker;
  }

  /** `exact` is how sure an exact plan is of the answer, if one gave it. */
  review(answer?: readonly string[], exact?: Confidence): Coverage {
    const { ontology, reading, ledger } = this;
    const ranker = (): Ranker => {
      this.ranker ??= new Ranker(lexicalQuery(ontology, this.text));
      return this.ranker;
    };
    return reviewCoverage({ ontology, reading, ledger, ranker, exact }, answer, this.coverage);
  }

  spend(more: TokenUsage): void {
    const total = { ...more };
    for (const key of Object.keys(total) as (keyof TokenUsage)[]) total[key] += this.usage?.[key] ?? 0;
    this.usage = total;
  }

  /** The first reason to stop is the one that counts. */
  stop(reason: StopReason, detail: string): void {
    if (this.stopped) return;
    this.stopped = { reason, detail };
    this.options.onEvent?.({ type: "stop", reason });
  }

  /** What a planner is told in place of a result, once the run has stopped. */
  stoppedReply(): Reply<never> | undefined {
    if (!this.stopped) return undefined;
    const { reason, detail } = this.stopped;
    return { ok: false, error: `The loop has stopped: ${detail}. Answer now.`, stopped: reason };
  }

  /** Stops the run if it is cancelled, late or over its token budget. */
  checkTimeAndTokens(): void {
    const { deadlineMs, tokenBudget } = this.bounds;
    // The timer cannot fire during synchronous work, so the clock is read too.
    const isLate = this.signal.aborted || performance.now() > this.deadline;
    if (this.options.signal?.aborted) this.stop("cancelled", "it was cancelled");
    else if (isLate) this.stop("budget", `its ${deadlineMs} ms ran out`);
    if (tokensOf(this.usage) >= tokenBudget) this.stop("budget", `its ${tokenBudget} tokens ran out`);
  }

  private checkIterations(): void {
    if (this.trace.length >= this.bounds.maxIterations) {
      this.stop("iteration-limit", `it reached its limit of ${this.bounds.maxIterations} iterations`);
    } else if (this.trace.length - this.lastProgress >= MAX_IDLE_ITERATIONS) {
      this.stop("no-progress", `${MAX_IDLE_ITERATIONS} iterations in a row added no evidence`);
    }
  }

  private openIteration(query: string, why: string): void {
    const number = this.trace.length + 1;
    this.trace.push({ number, query, why, steps: [], read: [], walked: [], added: [] });
    this.callsInIteration = 0;
    this.options.onEvent?.({ type: "iteration", number, query, why });
  }
}
