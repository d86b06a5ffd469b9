import { resolve } from "node:path";
import { lazy } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import type { Verdict } from "../feedback/decisions.js";
import type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "../feedback/review.js";
import type { FreshBundle, Impact, Ownership, Pinned, Reach } from "../freshness/tools.js";
import type { CoverageOptions } from "../loop/coverage-options.js";
import type { Coverage, Retrieval } from "../loop/retrieval.js";
import { ALL_REPOS, listRepos, locateSubstrate, locateWorkspace } from "../substrate/workspace.js";
import type { BundleInput } from "../tools/bundle.js";
import { dedupTool } from "../tools/dedup.js";
import type { ImpactInput } from "../tools/impact.js";
import { type ListInput, type ListResult, listTool } from "../tools/list.js";
import { type NodeInput, type NodeResult, nodeTool } from "../tools/node.js";
import type { OwnershipInput } from "../tools/ownership.js";
import { type SearchInput, type SearchResult, searchTool } from "../tools/search.js";
import { parseInput, type Tool } from "../tools/tool.js";
import {
  type NeighboursInput,
  type NeighboursResult,
  neighboursTool,
  type TraverseInput,
  type TraverseResult,
  traverseTool,
} from "../tools/traverse.js";
import { generationOf, retrieveAll, searchAll } from "./all-repos.js";
import { type Dedup, type DedupOptions, dedup } from "./dedup.js";
import { Repos } from "./repos.js";
import { type RetrieveOptions, retrieve } from "./retrieve.js";
import { Shelf, type ShelfOptions } from "./shelf.js";

export interface RetrieverOptions {
  /** The folder that holds `lineage/`; by default the nearest one upward. */
  workspace?: string;
  /** With "all", `search` and `retrieve` ask every repo, and the other methods refuse. */
  repo?: string;
  /** The source checkout, when it is outside the workspace or the manifest does not name it. */
  source?: string;
  /** The checkout that holds the prose of `doc-nodes.jsonl`. */
  documentation?: string;
  /** False skips the check for changed files that each call otherwise starts with; `refresh()` then makes it. */
  refresh?: boolean;
}

export interface Retriever {
  readonly repo: string;
  /** The whole loop. */
  retrieve(question: string, options?: RetrieveOptions): Promise<Retrieval>;
  /** Whether the graph knows enough about the question to act on. */
  coverage(question: string, options?: CoverageOptions): Promise<Coverage>;
  /** One pass. */
  search(text: string, options?: Omit<SearchInput, "text">): Promise<SearchResult>;
  list(options?: ListInput): Promise<ListResult>;
  node(id: string, options?: Omit<NodeInput, "id">): Promise<NodeResult>;
  neighbours(id: string, options?: Omit<NeighboursInput, "id">): Promise<NeighboursResult>;
  traverse(id: string, options?: Omit<TraverseInput, "id">): Promise<TraverseResult>;
  /** What a change affects. With `diff`, the subjects may be none. */
  impact(subject: string | string[], options?: Omit<ImpactInput, "subject"> & Reach): Promise<Impact>;
  /** A route's or service's contract, handler, holder, consumers and code owners. */
  ownership(subject: string, options?: Omit<OwnershipInput, "subject"> & Reach): Promise<Ownership>;
  /** The evidence for a coding task, within a budget of tokens. */
  bundle(task: string, options?: Omit<BundleInput, "task"> & Pinned): Promise<FreshBundle>;
  /** Whether the graph already has what a draft reports. */
  dedup(text: string, options?: DedupOptions): Promise<Dedup>;
  /** The suggestions in `retrieval-feedback/`, grouped and ranked. */
  listFeedback(options?: FeedbackOptions): Promise<FeedbackList>;
  /** Appends the maintainer's decision on one of them. */
  resolveFeedback(id: string, decision: Verdict, options?: { note?: string }): Promise<FeedbackSuggestion>;
  /** Takes in changed files now, and returns the generation. */
  refresh(): Promise<string>;
  close(): Promise<void>;
}

/** Finds the substrate, and opens nothing yet. */
export function shelfFor(options: RetrieverOptions & Pick<ShelfOptions, "onProgress">): Shelf {
  const source = options.source ?? process.env.GRAPH_RETRIEVER_SOURCE;
  const documentation = options.documentation ?? process.env.GRAPH_RETRIEVER_DOCUMENTATION;
  return new Shelf(locateSubstrate(options), {
    source: source ? resolve(source) : undefined,
    documentation: documentation ? resolve(documentation) : undefined,
    refresh: options.refresh,
    onProgress: options.onProgress,
  });
}

/** Every repo of the workspace, when that is what the options ask for. It opens nothing yet. */
export function allReposFor(options: RetrieverOptions & Pick<ShelfOptions, "onProgress">): Repos | undefined {
  if (options.repo !== ALL_REPOS) return undefined;
  const workspace = locateWorkspace(options.workspace);
  if (listRepos(workspace).includes(ALL_REPOS)) return undefined;
  if (options.source ?? options.documentation)
    throw new InputError("A checkout belongs to one repo. Name that repo with --repo.");
  const { refresh, onProgress } = options;
  return new Repos(workspace, (substrate) => new Shelf(substrate, { refresh, onProgress }));
}

export async function openRetriever(options: RetrieverOptions = {}): Promise<Retriever> {
  const all = allReposFor(options);
  const shelf = lazy(() => shelfFor(options));
  const run = async <Input, Output>(tool: Tool<Input, Output>, raw: Input): Promise<Output> => {
    const input = await parseInput(tool, raw);
    return shelf().use((ontology) => tool.run(ontology, input));
  };
  const retriever: Retriever = {
    repo: all ? ALL_REPOS : shelf().substrate.repo,
    retrieve: (question, settings) =>
      all?.use((repos, warnings) => retrieveAll(repos, warnings, question, settings)) ??
      shelf().use((ontology) => retrieve(ontology, question, settings)),
    coverage: async (question, coverage) =>
      (await retriever.retrieve(question, { planner: "local", coverage })).coverage,
    async search(text, settings): Promise<SearchResult> {
      if (!all) return run(searchTool, { ...settings, text });
      const input = await parseInput(searchTool, { ...settings, text });
      return all.use((repos, warnings) => searchAll(repos, warnings, searchTool, input));
    },
    list: (settings = {}) => run(listTool, settings),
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
      return shelf().use((ontology) => dedup(ontology, input, { planner, model, signal }));
    },
    async listFeedback(settings): Promise<FeedbackList> {
      const { listFeedback } = await import("../feedback/review.js");
      return shelf().use((ontology) => listFeedback(ontology, settings));
    },
    async resolveFeedback(id, decision, { note } = {}): Promise<FeedbackSuggestion> {
      const { resolveFeedback } = await import("../feedback/review.js");
      return shelf().use((ontology) => resolveFeedback(ontology, id, decision, note));
    },
    async refresh(): Promise<string> {
      if (all) return all.use(async (repos) => generationOf(repos), "check");
      const { ontology, release } = await shelf().lease("check");
      await release();
      return ontology.graph.generation;
    },
    close: () => (all ?? shelf()).close(),
  };
  await retriever.refresh();
  return retriever;
}
