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
export type ModelReply = object | string;

/** A tool's result. Its evidence is only what is shown, so nothing unseen enters the ledger. */
export interface PresentedResult {
  shown: ModelReply;
  evidence: Evidence;
}

/** It has passed the tool's schema. */
export type AgentInput = Paging & { why?: string; [key: string]: unknown };

export interface AgentTool extends Tool<AgentInput, PresentedResult> {
  input(z: Zod): z.ZodObject & z.ZodType<AgentInput>;
}

/** Which part of a retrieval a call asks to see. */
export interface DisplayOptions extends Paging {
  view?: "compact" | "full";
  bodies?: number;
  explain?: boolean;
}

/** Each retrieval has one of its own, and so does each call outside a retrieval. */
export interface Presenter {
  tools: readonly AgentTool[];
  retrieval(retrieval: Retrieval, repos: Repos, display: DisplayOptions): Promise<ModelReply>;
  /** Where a model starts from. */
  briefing(run: Run, findings: Draft, retrievalId?: string): Promise<ModelReply>;
  /** A tool's reply, with where the loop stands. */
  inLoop(shown: ModelReply, run: Run, note?: string): ModelReply;
  /** The reply to an accepted `finish`. */
  finished(retrieval: Retrieval, display: DisplayOptions): Promise<ModelReply>;
}

export type Repos = readonly [Ontology, ...Ontology[]];

/** What only a call outside any retrieval may do. */
export interface Standalone {
  /** A bundle that runs a loop of its own. */
  bundle: Tool<BundleInput, FreshBundle>;
  /** A search of several repos. */
  all?: { repos: Repos; search: typeof searchOrListTool };
}

export type PresenterFactory = (standalone?: Standalone) => Presenter;
