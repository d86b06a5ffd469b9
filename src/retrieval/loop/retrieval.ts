// The result of a retrieval. Outside programs rely on these names: add to them, rename nothing.
import type { EvidenceGrade } from "../../query/observed/evidence.js";
import type { FlowStep, Hit, Overview, SearchMode, WalkedEdge } from "../../query/tools/results.js";

export type { WalkedEdge };

export type Confidence = "HIGH" | "MEDIUM" | "LOW";
export type PlannerName = "local" | "claude";
export type StopReason = "converged" | "no-progress" | "iteration-limit" | "budget" | "cancelled" | "error";

/** One tool call. */
export interface Step {
  tool: string;
  input: Record<string, unknown>;
  /** The planner's reason for the call. */
  why: string;
  /** What came back, in a few words. */
  outcome: string;
  failed?: true;
}

export interface Iteration {
  number: number;
  query: string;
  /** Why this query differs from the one before. */
  why: string;
  steps: Step[];
  /** Ids of the nodes that were read whole. */
  read: string[];
  walked: WalkedEdge[];
  /** Ids of the nodes that were new to the ledger. */
  added: string[];
}

export interface Coverage {
  decision: "act" | "learn" | "escalate";
  coverage_score: number;
  uncertainty_score: number;
  risk_score: number;
  gaps: string[];
  rationale: string;
  /** The state that a goal resting on this answer should move to. */
  goal_state: "active" | "proposed" | "blocked";
}

export interface Freshness {
  decision: "use" | "use-with-warning" | "refresh" | "rebuild" | "unknown";
  reason: string;
  indexed_revision: string | null;
  current_revision: string | null;
  /** Cited source files that changed or are gone. */
  stale_files: string[];
}

/** A node that corrects, refutes or supersedes one of the answers. */
export interface Conflict {
  node_id: string;
  relation: "corrects" | "refutes" | "supersedes";
  by: Hit;
}

export interface TokenUsage {
  requests: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

export type PlanType = "set" | "impact" | "ownership" | "path" | "trace" | "overview" | "history" | "observed";

/** How a question that was answered exactly, and not by ranking, was read. */
export interface PlanReading {
  type: PlanType;
  reading: string;
  /** The words that the reading leaves out. With any, the confidence is not HIGH. */
  unaccounted_words: string[];
}

/** A place in the source checkout. It is no node of the ontology. */
export interface SourcePlace {
  title: string;
  /** From the source root. */
  path: string;
  line: number;
}

export interface Retrieval {
  question: string;
  repo: string;
  generation: string;
  planner: PlannerName;
  /** Best first: the whole set for a set question, empty when the graph lacks the subject. */
  answer: Hit[];
  /** The next best, for context. */
  related: Hit[];
  summary: string;
  /** HIGH with no answer means surely absent. */
  confidence: Confidence;
  confidence_reason: string;
  /**
   * For a ranked answer: the fitted probability that its first hit is right, or if it is empty that the subject is
   * absent.
   */
  probability?: number;
  /** With a weak or an empty answer: what to try next, each ending in a command to type. */
  next_steps?: string[];
  /** Where the source has what a hand-kept ontology lacks. Looked for only with feedback on. */
  source_places?: SourcePlace[];
  /** For a set question: the filter as it was understood, and how many nodes pass it. */
  set?: { filter: string; count: number };
  plan?: PlanReading;
  /** For a question on how one thing leads to another: the answer's nodes as a chain. */
  flow?: FlowStep[];
  /** For a question on how the whole is put together. */
  overview?: Overview;
  /** For a question about run time: what the answer rests on. */
  evidence_grade?: EvidenceGrade;
  conflicts: Conflict[];
  coverage: Coverage;
  iterations: number;
  stop_reason: StopReason;
  trace: Iteration[];
  search: SearchMode;
  freshness: Freshness;
  /** When all repos were asked: how each one's own loop went. The trace and coverage are of the one that led. */
  repos?: Pick<Retrieval, "repo" | "generation" | "confidence" | "iterations" | "stop_reason" | "freshness">[];
  usage?: TokenUsage;
  warnings: string[];
  feedback_file: string | null;
}

export type RetrievalEvent =
  | { type: "iteration"; number: number; query: string; why: string }
  | { type: "step"; iteration: number; step: Step }
  | { type: "stop"; reason: StopReason };
