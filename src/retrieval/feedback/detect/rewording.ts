// weak-embed-text: an answer lacks the words in which it was asked for, and only other words brought it up.
import { unique } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { exactMatches } from "../../../query/tools/lookup.js";
import type { SearchInput } from "../../../query/tools/search.js";
import { textFileOf } from "../files.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector, type DetectorContext, isCodeOrSidecar, listedCode } from "./context.js";

/** A search has found what it ranks this high. A planner asks for far more hits than anyone would read. */
const FOUND_WITHIN = 10;
const WORDS_SHOWN = 8;
/** A record that lists more code than this does not tell which of it was asked for. */
const MAX_LISTED = 2;

export const rewordings: Detector = async (context) => {
  const { run, retrieval, leading, ranking } = context;
  const proposals: Proposal[] = [];
  for (const node of retrieval.confidence === "LOW" || retrieval.plan ? [] : leading) {
    // Below the best answer, a low place in the first search cost the asker little.
    if (node !== leading[0] && run.ledger.entry(node.id)?.iteration === 1) continue;
    const missing = wordsLacked(ranking, node);
    const query = missing && !finds(ranking, node) ? await rewordingThatFinds(context, node) : undefined;
    if (!query) continue;
    proposals.push({
      node_id: node.id,
      observed_problem: "weak-embed-text",
      evidence: `Only a rewording put this answer among the first ${FOUND_WITHIN} hits. It lacks: ${missing}.`,
      suggested_refinement:
        `Work those of these words that fit into ${textFileOf(context.graph, node)}, ` +
        `or make them synonyms in retriever.yaml: ${missing}.`,
      returned_for_query: query,
      retriever_confidence: "MEDIUM",
    });
  }
  return proposals;
};

/** The question asks for code. It found the record that lists that code, but not the code, which lacks its words. */
export const unfoundCode: Detector = ({ graph, ranking, answers, codeAskedOf: record }) => {
  if (!record) return [];
  const listed = listedCode(graph, record);
  const isMeant =
    !answers.some(isCodeOrSidecar) && listed.length <= MAX_LISTED && !listed.some((node) => finds(ranking, node));
  const matched = ranking.terms.filter(({ uses }) => uses.inNode(record.index));
  const isOffTopic = ({ labels, index }: GraphNode): boolean =>
    labels.includes("Sidecar") && 2 * matched.filter(({ uses }) => uses.inNode(index)).length < matched.length;
  return listed.flatMap((node): Proposal[] => {
    const missing = wordsLacked(ranking, node, record);
    if (!missing || node.stub || !(isMeant || (isOffTopic(node) && !finds(ranking, node)))) return [];
    return [
      {
        node_id: node.id,
        observed_problem: "weak-embed-text",
        evidence:
          `The question asks for code, and found ${record.id} (${citeOf(record)}), which lists this. ` +
          `It is not among the first ${FOUND_WITHIN} hits itself.`,
        suggested_refinement: `Say in ${textFileOf(graph, node)} what it does for "${record.title}", with: ${missing}.`,
        retriever_confidence: "MEDIUM",
      },
    ];
  });
};

/** The question's words that the node lacks, the weightiest first. With `other`, only those that it has. */
export function wordsLacked(ranking: Ranking, node: GraphNode, other?: GraphNode): string {
  const lacked = ranking.terms
    .filter(
      ({ uses, word }) =>
        !uses.inNode(node.index) && !node.title.includes(word) && (!other || uses.inNode(other.index)),
    )
    .sort((a, b) => b.value - a.value);
  return unique(lacked.map(({ word }) => word))
    .slice(0, WORDS_SHOWN)
    .join(", ");
}

function finds(ranking: Ranking, node: GraphNode): boolean {
  return ranking.top(FOUND_WITHIN).nodes.includes(node.index);
}

async function rewordingThatFinds(
  { run, graph, leading }: DetectorContext,
  node: GraphNode,
): Promise<string | undefined> {
  const later = run.trace.slice(1).flatMap(({ steps }) => steps);
  for (const { tool, input, failed } of later) {
    if ((tool !== "search" && tool !== "follow") || failed) continue;
    const { text, mode, boost } = input as Partial<SearchInput>;
    // A search for a name, or for what a better answer brought up, is a hop and not a rewording.
    if (!text || exactMatches(graph, text).length || (node !== leading[0] && !text.includes(run.text))) continue;
    if (finds(await run.ontology.searcher.rank(text, { mode, boost }), node)) return text;
  }
  return undefined;
}
