import { at } from "../../base/collections.js";
import { RangeSet } from "../../base/range-set.js";
import { excerptOf } from "../../index/search/excerpt.js";
import type { Accepts } from "../ranking/candidates.js";
import { chanceOfUnrecorded } from "../ranking/duplicate.js";
import { openQuery } from "../ranking/open.js";
import { Ranker } from "../ranking/ranker.js";
import { filterShape, unknownValueWarnings } from "../tools/filter.js";
import { narrowedBy } from "../tools/filter-candidates.js";
import { foldDuplicates, hitOf } from "../tools/hits.js";
import type { Ontology } from "../tools/ontology.js";
import { checkedText } from "../tools/question-text.js";
import type { Hit, Mode, SearchMode } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import { modeSchema } from "../tools/tool.js";
import { explain } from "./dedup/explain.js";
import { judge } from "./dedup/judge.js";
import { type Verdict, verdictOf } from "./dedup/verdict.js";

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
      limit: z.int().min(1).optional().describe(`How many candidates; ${DEFAULT_LIMIT} by default.`),
      mode: modeSchema(z),
    }),
  query: ({ text }) => text,
  async run(ontology, input): Promise<DedupResult> {
    const { graph } = ontology;
    const { text, id, limit = DEFAULT_LIMIT, labels, mode } = input;
    const query = await openQuery(ontology, checkedText(text, "draft"), { mode });
    const ranker = new Ranker(query, candidateTest(ontology, id, labels));
    const { ranking } = ranker.query;
    const judged = judge(ranker, 2 * limit);
    const groups = foldDuplicates(
      graph,
      judged.map(({ node }) => node),
    );
    const twins = new Map(groups.map(([node, ...rest]) => [node, rest.map((twin) => twin.id)]));
    const distinct = judged.filter(({ node }) => twins.has(node));
    const [first] = distinct;
    const about = {
      search: ranking.mode,
      warnings: [...ontology.warnings, ...unknownValueWarnings(graph, { labels })],
    };
    if (!first)
      return { verdict: "new", score: 0, candidates: [], reason: "No candidate shares a word with it.", ...about };

    // Scores never rise down the list, though the order is not by this chance alone.
    let ceiling = 1;
    const candidates = distinct.slice(0, limit).map(({ node, same }): Hit => {
      ceiling = Math.min(ceiling, same);
      const duplicates = twins.get(node) ?? [];
      return {
        ...hitOf(graph, node, ceiling, excerptOf(graph, node, ranking)),
        ...(duplicates.length > 0 && { duplicates }),
      };
    });
    const { score } = at(candidates, 0);
    const verdict = verdictOf(score, first.isSamePattern ? 0 : chanceOfUnrecorded(ranker));
    return { verdict, score, candidates, reason: explain(verdict, ranker, first), ...about };
  },
  evidence: ({ verdict, candidates, search }) => ({ outcome: verdict, hits: candidates, mode: search }),
};

export function candidateTest(ontology: Ontology, ownId: string = "", labels: string[] = []): Accepts {
  const { graph } = ontology;
  const { candidates } = narrowedBy(ontology, { labels });
  // Code that nobody has written about is what a draft is about, never a record of it.
  const described = [...graph.labels().keys()].flatMap((label) =>
    label === "CodeNode" ? [] : graph.tagged("label", label),
  );
  const records = labels.length
    ? candidates
    : candidates.without(graph.tagged("located").without(RangeSet.union(described)));
  const own = graph.byId(ownId.normalize("NFC"))?.index;
  return (node) => node !== own && records.has(node);
}
