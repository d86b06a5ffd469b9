import { resolve } from "node:path";
import type { Verdict } from "../feedback/decisions.js";
import type { FeedbackList, FeedbackOptions, FeedbackSuggestion } from "../feedback/review.js";
import type { CoverageOptions } from "../loop/coverage-options.js";
import type { Coverage, Retrieval } from "../loop/retrieval.js";
import { locateSubstrate } from "../substrate/workspace.js";
import { dedupTool } from "../tools/dedup.js";
import { type ListInput, type ListResult, listTool } from "../tools/list.js";
import { type NodeInput, type NodeResult, nodeTool } from "../tools/node.js";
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
import { type Dedup, type DedupOptions, dedup } from "./dedup.js";
import { type RetrieveOptions, retrieve } from "./retrieve.js";
import { Shelf, type ShelfOptions } from "./shelf.js";

export interface RetrieverOptions {
  /** The folder that holds `lineage/`; by default the nearest one upward. */
  workspace?: string;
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

export async function openRetriever(options: RetrieverOptions = {}): Promise<Retriever> {
  const shelf = shelfFor(options);
  const run = async <Input, Output>(tool: Tool<Input, Output>, raw: Input): Promise<Output> => {
    const input = await parseInput(tool, raw);
    return shelf.use((ontology) => tool.run(ontology, input));
  };
  const retriever: Retriever = {
    repo: shelf.substrate.repo,
    retrieve: (question, settings) => shelf.use((ontology) => retrieve(ontology, question, settings)),
    coverage: async (question, coverage) =>
      (await retriever.retrieve(question, { planner: "local", coverage })).coverage,
    search: (text, settings) => run(searchTool, { ...settings, text }),
    list: (settings = {}) => run(listTool, settings),
    node: (id, settings) => run(nodeTool, { ...settings, id }),
    neighbours: (id, settings) => run(neighboursTool, { ...settings, id }),
    traverse: (id, settings) => run(traverseTool, { ...settings, id }),
    async dedup(text, { planner, model, signal, ...settings } = {}): Promise<Dedup> {
      const input = await parseInput(dedupTool, { ...settings, text });
      return shelf.use((ontology) => dedup(ontology, input, { planner, model, signal }));
    },
    async listFeedback(settings): Promise<FeedbackList> {
      const { listFeedback } = await import("../feedback/review.js");
      return shelf.use((ontology) => listFeedback(ontology, settings));
    },
    async resolveFeedback(id, decision, { note } = {}): Promise<FeedbackSuggestion> {
      const { resolveFeedback } = await import("../feedback/review.js");
      return shelf.use((ontology) => resolveFeedback(ontology, id, decision, note));
    },
    async refresh(): Promise<string> {
      const { ontology, release } = await shelf.lease("check");
      await release();
      return ontology.graph.generation;
    },
    close: () => shelf.close(),
  };
  await retriever.refresh();
  return retriever;
}
