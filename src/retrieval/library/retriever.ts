import { lazy } from "../../base/collections.js";
import type { BundleInput } from "../../query/analysis/bundle.js";
import { dedupTool } from "../../query/analysis/dedup.js";
import type { ImpactInput } from "../../query/analysis/impact.js";
import type { OwnershipInput } from "../../query/analysis/ownership.js";
import type { ListInput } from "../../query/tools/list.js";
import { type NodeInput, type NodeResult, nodeTool } from "../../query/tools/node.js";
import type { SearchInput } from "../../query/tools/search.js";
import { parseInput, type Tool } from "../../query/tools/tool.js";
import {
  type NeighboursInput,
  type NeighboursResult,
  neighboursTool,
  type TraverseInput,
  type TraverseResult,
  traverseTool,
} from "../../query/tools/traverse.js";
import { ALL_REPOS } from "../../sources/substrate/workspace.js";
import type { Resolution } from "../feedback/decisions.js";
import type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "../feedback/review.js";
import { type FreshList, type FreshSearch, freshListTool, freshSearchTool } from "../freshness/look.js";
import type { FreshBundle, Impact, Ownership, Pinned, Reach } from "../freshness/tools.js";
import type { CoverageOptions } from "../loop/coverage-options.js";
import type { Coverage, Retrieval } from "../loop/retrieval.js";
import type { AddedFeedback } from "./add-feedback.js";
import { generationOf, retrieveAll, searchAll } from "./all-repos.js";
import { type Dedup, type DedupOptions, dedup } from "./dedup.js";
import { allReposFor, indexHandleFor, type RetrieverOptions } from "./locate.js";
import { type RetrieveOptions, retrieve } from "./retrieve.js";

export type SearchOptions = Omit<SearchInput, "text">;
export type ListOptions = ListInput;
export type NodeOptions = Omit<NodeInput, "id">;
export type NeighboursOptions = Omit<NeighboursInput, "id">;
export type TraverseOptions = Omit<TraverseInput, "id">;
export type ImpactOptions = Omit<ImpactInput, "subject"> & Reach;
export type OwnershipOptions = Omit<OwnershipInput, "subject"> & Reach;
export type BundleOptions = Omit<BundleInput, "task"> & Pinned;

export interface Retriever {
  readonly repo: string;
  /** The whole loop. */
  retrieve(question: string, options?: RetrieveOptions): Promise<Retrieval>;
  /** Whether the graph knows enough about the question to act on. */
  coverage(question: string, options?: CoverageOptions): Promise<Coverage>;
  /** One pass. */
  search(text: string, options?: SearchOptions): Promise<FreshSearch>;
  list(options?: ListOptions): Promise<FreshList>;
  node(id: string, options?: NodeOptions): Promise<NodeResult>;
  neighbours(id: string, options?: NeighboursOptions): Promise<NeighboursResult>;
  traverse(id: string, options?: TraverseOptions): Promise<TraverseResult>;
  /** What a change affects. With `diff`, the subjects may be none. */
  impact(subject: string | string[], options?: ImpactOptions): Promise<Impact>;
  /** A route's or service's contract, handler, holder, consumers and code owners. */
  ownership(subject: string, options?: OwnershipOptions): Promise<Ownership>;
  /** The evidence for a coding task, within a budget of tokens. */
  bundle(task: string, options?: BundleOptions): Promise<FreshBundle>;
  /** Whether the graph already has what a draft reports. */
  dedup(text: string, options?: DedupOptions): Promise<Dedup>;
  /** The suggestions in `retrieval-feedback/`, grouped and ranked. */
  listFeedback(options?: FeedbackOptions): Promise<FeedbackList>;
  /** Records which nodes should have been the answer: as suggestions, and as a question for `eval`. */
  addFeedback(question: string, nodes: string | string[]): Promise<AddedFeedback>;
  /** Appends the maintainer's decision on one of them. */
  resolveFeedback(id: string, decision: Resolution, options?: { note?: string }): Promise<FeedbackSuggestion>;
  /** Takes in changed files now, and returns the generation. */
  refresh(): Promise<string>;
  close(): Promise<void>;
}

export async function openRetriever(options: RetrieverOptions = {}): Promise<Retriever> {
  const all = allReposFor(options);
  const handle = lazy(() => indexHandleFor(options));
  const run = async <Input, Output>(tool: Tool<Input, Output>, raw: Input): Promise<Output> => {
    const input = await parseInput(tool, raw);
    return handle().use((ontology) => tool.run(ontology, input));
  };
  const retriever: Retriever = {
    repo: all ? ALL_REPOS : handle().substrate.repo,
    retrieve: (question, settings) =>
      all?.use((repos, warnings) => retrieveAll(repos, warnings, question, settings)) ??
      handle().use((ontology) => retrieve(ontology, question, settings)),
    coverage: async (question, coverage) =>
      (await retriever.retrieve(question, { planner: "local", coverage })).coverage,
    async search(text, settings): Promise<FreshSearch> {
      if (!all) return run(freshSearchTool, { ...settings, text });
      const input = await parseInput(freshSearchTool, { ...settings, text });
      return all.use((repos, warnings) => searchAll(repos, warnings, freshSearchTool, input));
    },
    list: (settings = {}) => run(freshListTool, settings),
    node: (id, settings) => run(nodeTool, { ...settings, id }),
    neighbours: (id, settings) => run(neighboursTool, { ...settings, id }),
    traverse: (id, settings) => run(traverseTool, { ...settings, id }),
    impact: async (subject, settings) =>
      run((await import("../freshness/tools.js")).freshImpactTool, { ...settings, subject }),
    ownership: async (subject, settings) =>
      run((await import("../freshness/tools.js")).freshOwnershipTool, { ...settings, subject }),
    bundle: async (task, settings) => run((await import("./bundle.js")).loopBundleTool, { ...settings, task }),
    async dedup(text, { planner, model, signal, ...settings } = {}): Promise<Dedup> {
      const input = await parseInput(dedupTool, { ...settings, text });
      return handle().use((ontology) => dedup(ontology, input, { planner, model, signal }));
    },
    async listFeedback(settings): Promise<FeedbackList> {
      const { listFeedback } = await import("../feedback/review.js");
      return handle().use((ontology) => listFeedback(ontology, settings));
    },
    async addFeedback(question, nodes): Promise<AddedFeedback> {
      const { addFeedback } = await import("./add-feedback.js");
      return handle().use((ontology) => addFeedback(ontology, question, [nodes].flat()));
    },
    async resolveFeedback(id, decision, { note } = {}): Promise<FeedbackSuggestion> {
      const { resolveFeedback } = await import("../feedback/review.js");
      return handle().use((ontology) => resolveFeedback(ontology, id, decision, note));
    },
    async refresh(): Promise<string> {
      if (all) return all.use(async (repos) => generationOf(repos), "check");
      const { ontology, release } = await handle().lease("check");
      await release();
      return ontology.graph.generation;
    },
    close: () => (all ?? handle()).close(),
  };
  await retriever.refresh();
  return retriever;
}
