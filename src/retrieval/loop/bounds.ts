import { InputError } from "../../base/errors.js";
import type { TokenUsage } from "./retrieval.js";

export const MAX_ITERATIONS = 10;
/** In one iteration, its opening query included. */
export const MAX_CALLS = 12;
/** This many iterations in a row that add no evidence end the loop. */
export const MAX_IDLE_ITERATIONS = 2;
const DEFAULT_DEADLINE_MS = 120_000;
export const DEFAULT_TOKEN_BUDGET = 500_000;

export interface BoundOptions {
  /** Ten by default, and at most. */
  maxIterations?: number;
  deadlineMs?: number;
  /** Tokens that a language model may read and write, cached ones included. */
  tokenBudget?: number;
}

export type Bounds = Required<BoundOptions>;

export function boundsOf(options: BoundOptions): Bounds {
  const {
    maxIterations = MAX_ITERATIONS,
    deadlineMs = DEFAULT_DEADLINE_MS,
    tokenBudget = DEFAULT_TOKEN_BUDGET,
  } = options;
  for (const [name, value] of Object.entries({ maxIterations, deadlineMs, tokenBudget })) {
    if (typeof value !== "number" || !(value >= 1))
      throw new InputError(
        `${name} is ${typeof value === "string" ? `the text "${value}"` : value}. It must be a number, 1 or more.`,
      );
  }
  return { maxIterations: Math.min(Math.floor(maxIterations), MAX_ITERATIONS), deadlineMs, tokenBudget };
}

/** What counts against a token budget. */
export function tokensOf(usage: TokenUsage | undefined): number {
  return usage ? usage.input_tokens + usage.output_tokens + usage.cache_read_tokens + usage.cache_write_tokens : 0;
}
