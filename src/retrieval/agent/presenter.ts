// How tools and results are put to a model: as JSON, or as plain text. The MCP server and the Claude planner share it.
import type { z } from "zod";
import type { BundleInput } from "../../query/analysis/bundle.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Evidence, Paging, Tool, Zod } from "../../query/tools/tool.js";
import type { FreshBundle } from "../freshness/tools.js";
import type { Draft } from "../loop/planner.js";
import type { Retrieval } from "../loop/retrieval.js";
import type { Run } from "../loop/run.js";
import type { searchOrListTool } from "./search.js";

/** What a model reads: an object that is sent as JSON, or text. */
export type Shown = object | string;

/** A tool's result. Its evidence is only what is shown, so nothing unseen enters the ledger. */
export interface Presented {
  shown: Shown;
  evidence: Evidence;
}

/** It has passed the tool's schema. */
export type AgentInput = Paging & { why?: string; [key: string]: unknown };

export interface AgentTool extends Tool<AgentInput, Presented> {
  input(z: Zod): z.ZodObject & z.ZodType<AgentInput>;
}

/** Which part of a retrieval a call asks to see. */
export interface Showing extends Paging {
  view?: "compact" | "full";
  bodies?: number;
  explain?: boolean;
}

/** One serves a retrieval from start to finish, or a single call outside any. */
export interface Presenter {
  tools: readonly AgentTool[];
  retrieval(retrieval: Retrieval, repos: Repos, showing: Showing): Promise<Shown>;
  /** Where a model starts from. */
  briefing(run: Run, findings: Draft, retrievalId?: string): Promise<Shown>;
  /** A tool's reply, with where the loop stands. */
  inLoop(shown: Shown, run: Run, note?: string): Shown;
  /** The reply to an accepted `finish`. */
  finished(retrieval: Retrieval, showing: Showing): Promise<Shown>;
}

export type Repos = readonly [Ontology, ...Ontology[]];

/** What a call outside any retrieval may do besides. */
export interface Alone {
  /** A bundle that runs a loop of its own. */
  bundle: Tool<BundleInput, FreshBundle>;
  /** A search of several repos. */
  all?: { repos: Repos; search: typeof searchOrListTool };
}

export type PresenterFor = (alone?: Alone) => Presenter;
