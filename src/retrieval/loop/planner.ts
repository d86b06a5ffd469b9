// A planner decides; the host acts. The planner yields moves and is resumed with what they gave,
// so it cannot go past a bound: the host simply does not make the call.
import type { EvidenceGrade } from "../../query/observed/evidence.js";
import type { ParsedQuery } from "../../query/plans/parsed-query.js";
import type { Ranker } from "../../query/ranking/ranker.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { FlowStep, Hit, Mode, Overview } from "../../query/tools/results.js";
import type { AnyTool, Tool } from "../../query/tools/tool.js";
import type { Ledger } from "./ledger.js";
import type { Confidence, Coverage, PlanReading, StopReason, TokenUsage } from "./retrieval.js";

/** A node that a planner puts forward. The host builds its citation. */
export interface Claim {
  node_id: string;
  score?: number;
  why?: string;
  /** Words that the node has, to show as its excerpt. */
  quote?: string;
  /** The line of its code to show, as `path:line`. */
  place?: string;
  /** Its place in a flow. */
  step?: Omit<FlowStep, keyof Hit>;
  explanation?: Hit["explanation"];
}

export interface Draft {
  answer: Claim[];
  /** The host fills this up from the ledger. */
  related?: Claim[];
  summary: string;
  confidence: Confidence;
  confidence_reason: string;
  /** The fitted probability that it is right, where the ranker gave the answer. */
  probability?: number;
  next_steps?: string[];
  /** Present when `answer` is a whole set: the filter as it was understood. */
  filter?: string;
  /** Present when an exact plan gave the answer. */
  plan?: PlanReading;
  /** Present for a question about run time. */
  evidence_grade?: EvidenceGrade;
  warnings?: string[];
  /** What the overview tool gave, when that is the answer. */
  overview?: Overview;
  /** True when the planner stopped for want of anything more to try. */
  exhausted?: boolean;
  /** For the ontology's maintainers. They are validated before they are written. */
  suggestions?: unknown[];
}

export type Move =
  | { type: "call"; tool: AnyTool; input: unknown; why: string }
  /** The best answer so far, which is what a stop returns. */
  | { type: "propose"; draft: Draft }
  | { type: "finish"; draft: Draft };

/** With `stopped`, a bound is reached, and the planner has one last move, in which to finish. */
export type Reply<Output = unknown> = { ok: true; output: Output } | { ok: false; error: string; stopped?: StopReason };

export interface PlannerContext {
  readonly question: string;
  readonly reading: ParsedQuery;
  readonly ontology: Ontology;
  readonly mode: Mode | undefined;
  /** Whether each hit is to have its features. */
  readonly explain: boolean;
  readonly ledger: Pick<Ledger, "entry" | "entries">;
  /** Aborts at the deadline, and when the caller cancels. */
  readonly signal: AbortSignal;
  /** The one ranker of this question, which the coverage review asks too. */
  openRanker(): Promise<Ranker>;
  /** How well the ledger supports these answers, or by default its own best nodes. */
  review(answer?: readonly string[]): Coverage;
  spend(usage: TokenUsage): void;
}

export type Moves<Result = void> = AsyncGenerator<Move, Result, Reply>;
export type Planner = (context: PlannerContext) => Moves;

/** Makes one typed call: `const reply = yield* call(searchTool, { text }, why)`. */
export function* call<Input, Output>(
  tool: Tool<Input, Output>,
  input: Input,
  why: string,
): Generator<Move, Reply<Output>, Reply> {
  return (yield { type: "call", tool: tool as AnyTool, input, why }) as Reply<Output>;
}
