import { at } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import { excerptOf } from "../../index/search/excerpt.js";
import { rarityIn, withoutCommonWords } from "../ranking/likeness/rarity.js";
import { compileFilter, filterShape, unknownValueWarnings } from "../tools/filter.js";
import { foldDuplicates, hitOf } from "../tools/hits.js";
import type { Ontology } from "../tools/ontology.js";
import { checkedText } from "../tools/question-text.js";
import type { Hit, Mode, SearchMode } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import { explain } from "./dedup/explain.js";
import { judge } from "./dedup/judge.js";
import { probabilityOf, type Verdict, verdictOf } from "./dedup/model.js";

const DEFAULT_LIMIT = 5;
/** The search's best. Judging twenty took longer, and found no more duplicates. */
const JUDGED = 12;
/** Left in a pasted log, it would join the word after it. */
const COLOUR_CODE = /\p{Cc}\[[\d;]{0,20}m/gu;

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
      mode: z
        .enum(["lexical", "semantic", "hybrid"])
        .optional()
        .describe("Hybrid by default, where embeddings are built."),
    }),
  query: ({ text }) => text,
  async run(ontology, { text: typed, id, labels, limit = DEFAULT_LIMIT, mode }): Promise<DedupResult> {
    const { graph, searcher } = ontology;
    const text = checkedText(typed, "draft").replace(COLOUR_CODE, "");
    const ranking = await searcher.rank(text, { mode, boost: withoutCommonWords(rarityIn(searcher.index), text) });
    const accepts = candidateTest(ontology, id, labels);
    const top = ranking.top(Math.max(limit, JUDGED), (node) => accepts(graph.node(node)));
    const folded = foldDuplicates(
      graph,
      top.nodes.map((node) => graph.node(node)),
    );
    const twins = new Map(folded.map(([node, ...rest]) => [node, rest.map((twin) => twin.id)]));
    const { draft, judged } = judge(ontology, text, ranking, [...twins.keys()]);
    const [first, ...others] = judged;
    const about = {
      search: ranking.mode,
      warnings: [...ontology.warnings, ...unknownValueWarnings(graph, { labels })],
    };
    if (!first)
      return { verdict: "new", score: 0, candidates: [], reason: "No candidate shares a word with it.", ...about };

    // A note, a test gap and a report can all record one fault, so only a node of the same label is a rival.
    const rival = others.find(({ node }) => node.labels[0] === first.node.labels[0]);
    let ceiling = 1;
    const candidates = judged.slice(0, limit).map(({ node, signs }): Hit => {
      ceiling = Math.min(ceiling, probabilityOf(signs, (node === first.node ? rival : first)?.likeness));
      const duplicates = twins.get(node) ?? [];
      return {
        ...hitOf(graph, node, ceiling, excerptOf(graph, node, ranking)),
        ...(duplicates.length > 0 && { duplicates }),
      };
    });
    const { score } = at(candidates, 0);
    const verdict = verdictOf(score, first.signs);
    return { verdict, score, candidates, reason: explain(verdict, text, draft, first, rival), ...about };
  },
  evidence: ({ verdict, candidates, search }) => ({ outcome: verdict, hits: candidates, mode: search }),
};

function candidateTest(
  ontology: Ontology,
  ownId: string | undefined,
  labels: string[] = [],
): (node: GraphNode) => boolean {
  const passes = compileFilter(ontology, { labels });
  const own = ownId?.normalize("NFC");
  // Code that nobody has written about is what a draft is about, never a record of it.
  const isBareCode = (node: GraphNode): boolean => node.location !== undefined && node.labels.join() === "CodeNode";
  return (node) => node.id !== own && passes(node) && (labels.length > 0 || !isBareCode(node));
}
