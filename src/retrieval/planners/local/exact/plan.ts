// A typed plan is one way to read a question, which the graph can answer exactly and not by ranking.
import type { Draft, Moves, PlannerContext } from "../../../loop/planner.js";
import type { PlanType } from "../../../loop/retrieval.js";

export interface Plan {
  type: PlanType;
  /** How the question was read, for people: "the callers of the function lazy". */
  reading: string;
  /** From 0 to 1: how much of the question the reading explains, given that the graph bears it out. */
  evidence: number;
  /** The words that say something and that the reading leaves out. They forbid HIGH. */
  unaccounted: string[];
  /** Gives nothing when the tools do not bear the reading out after all, and the next plan is tried. */
  run(): Moves<Draft | undefined>;
}

/**
 * Offers the plans that it can read into a question. Every question passes every reader, so each is quick to say no.
 */
export type PlanReader = (context: PlannerContext) => Plan[];
