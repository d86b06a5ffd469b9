import { at } from "../base/collections.js";
import { excerptOf } from "../search/excerpt.js";
import { compare } from "./dedup/compare.js";
import { likeness, probability, type Verdict, verdictOf } from "./dedup/model.js";
import { nodeProfile } from "./dedup/node-profile.js";
import { draftProfile } from "./dedup/profile.js";
import { compileFilter, filterShape, unknownValueWarnings } from "./filter.js";
import { hitOf } from "./hits.js";
import { checkedText } from "./question-text.js";
import type { Hit, Mode, SearchMode } from "./results.js";
import type { Tool } from "./tool.js";

const DEFAULT_LIMIT = 5;

export interface DedupInput {
  text: string;
  /** The draft's own id, if the graph may already hold it: that node is no candidate. */
  id?: string;
  labels?: string[];
  limit?: number;
  mode?: Mode;
}

export interface DedupResult {
  verdict: Verdict;
  /** How likely the first candidate is the same thing, from 0 to 1. */
  score: number;
  /** Best first. */
  candidates: Hit[];
  /** What the draft and the first candidate share, and where they differ. */
  reason: string;
  search: SearchMode;
  warnings: string[];
}

export const dedupTool: Tool<DedupInput, DedupResult> = {
  name: "dedup",
  description:
    "Checks whether the graph already has a drafted finding or report. The verdict is duplicate, related or new, " +
    "with the nearest nodes and the reason. It nominates, and merges nothing.",
  input: (z) =>
    z.strictObject({
      text: z.string().describe("The whole draft, with its title on the first line."),
      id: z.string().optional().describe("The draft's own id, if it has one: that node is no candidate."),
      labels: filterShape(z).labels,
      limit: z.int().min(1).max(20).optional().describe(`How many candidates; ${DEFAULT_LIMIT} by default.`),
      mode: z
        .enum(["lexical", "semantic", "hybrid"])
        .optional()
        .describe("Hybrid by default, where embeddings are built."),
    }),
  query: ({ text }) => text,
  async run(ontology, { text: typed, id, labels, limit = DEFAULT_LIMIT, mode }): Promise<DedupResult> {
    const { graph, searcher } = ontology;
    const text = checkedText(typed, "draft");
    const passes = compileFilter(ontology, { labels });
    const ranking = await searcher.rank(text, { mode });
    const draft = draftProfile(searcher.index, text);
    const judged = ranking
      .top(20, (node) => passes(at(graph.nodes, node)) && at(graph.nodes, node).id !== id)
      .nodes.map((index) => {
        const node = at(graph.nodes, index);
        const comparison = compare(searcher.index, draft, nodeProfile(ontology, node, ranking));
        return { node, comparison, own: likeness(comparison) };
      })
      .sort((a, b) => b.own - a.own);
    const candidates = judged
      .slice(0, limit)
      .map(({ node, own }, place) =>
        hitOf(graph, node, probability(own, judged[place ? 0 : 1]?.own ?? -Infinity), excerptOf(graph, node, ranking)),
      );
    const score = candidates[0]?.score ?? 0;
    const [first] = judged;
    const shared = first?.comparison.shared
      .slice(0, 3)
      .map(({ written }) => written)
      .join(", ");
    return {
      verdict: verdictOf(score),
      score,
      candidates,
      reason: first
        ? `The nearest is ${first.node.id}. They share ${shared || "no identifier"}.`
        : "No node shares a word with it.",
      search: ranking.mode,
      warnings: [...ontology.warnings, ...(first ? [] : unknownValueWarnings(graph, { labels }))],
    };
  },
  evidence: ({ verdict, candidates, search }) => ({ outcome: verdict, hits: candidates, mode: search }),
};
