// Which nodes bear on a task, the most needed first.
import { unique, uniqueBy } from "../../../base/collections.js";
import { isIdentifier, wordsOf } from "../../../base/text/words.js";
import { edgeTypeOf } from "../../../index/graph/edge-types.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { fewPerFile } from "../../tools/hits.js";
import { exactMatches } from "../../tools/lookup.js";
import type { Hit } from "../../tools/results.js";

export const RANKED_HITS = 30;
const LEADING_FILES = 4;
/** The best hits come before their neighbours, and the rest of the ranking after. */
const LEADING = 6;
const NEIGHBOURS_EACH = 3;
/** How likely a hit is to be the right one, against 1 for the best. */
const LEAST_SCORE = 0.02;
/** A name that more nodes share says too little about which is meant. */
const MAX_NAMESAKES = 3;
const STRUCTURE = new Set(["CONTAINS", "ENRICHED_BY", "MENTIONS_CONCEPT"]);

export interface ChosenNode {
  node: GraphNode;
  why: string;
}

export function identifiersIn(task: string): string[] {
  return unique(wordsOf(task).filter(isIdentifier));
}

export function chooseNodes(
  graph: Graph,
  task: string,
  ranking: Ranking,
  hits: readonly Hit[],
  answer: readonly string[],
): ChosenNode[] {
  const named = unique([task, ...identifiersIn(task)]).flatMap((name) => {
    const matches = exactMatches(graph, name);
    const nodes = matches.length > MAX_NAMESAKES ? matches.filter(({ title }) => title === name) : matches;
    return nodes.slice(0, MAX_NAMESAKES).map((node) => ({ node, why: "named in the task" }));
  });
  const answering = answer.flatMap((id) => graph.byId(id) ?? []).map((node) => ({ node, why: "answers the task" }));
  const matching = (some: readonly Hit[]): ChosenNode[] =>
    some.flatMap(({ node_id }) => graph.byId(node_id) ?? []).map((node) => ({ node, why: "matches the task" }));
  const ranked = matching(hits.filter(({ score }) => score >= LEAST_SCORE));
  // Each of the likeliest files comes early, or the first of them, or a name in a pasted report, could fill the budget.
  const firsts = matching(fewPerFile(hits, 1).slice(0, LEADING_FILES));
  const leading = distinct([...answering, ...firsts, ...named, ...ranked.slice(0, LEADING)]);
  const around = leading.slice(0, LEADING).flatMap(({ node }) => neighbours(graph, node, ranking));
  const choices = distinct([...leading, ...around, ...ranked]);
  // Beside one of its members, a source file has only its imports to add.
  const isQuotable = (node: GraphNode): boolean =>
    node.kind !== "file" && graph.sections(node).some(({ fromSource }) => fromSource);
  const quotedFiles = new Set(choices.flatMap(({ node }) => (isQuotable(node) ? node.location?.path : [])));
  return choices.filter(({ node }) => !(node.props.module && quotedFiles.has(node.location?.path)));
}

function distinct(choices: ChosenNode[]): ChosenNode[] {
  return uniqueBy(choices, ({ node }) => node);
}

/** Its tests, callers, callees and findings, as far as they share words with the task. */
function neighbours(graph: Graph, node: GraphNode, ranking: Ranking): ChosenNode[] {
  const linked = graph.edges(node).flatMap((edge) => {
    const other = otherEnd(graph, edge, node);
    if (edge.inferred || other.stub || STRUCTURE.has(edge.type) || !ranking.score(other)) return [];
    const { phrase } = edgeTypeOf(edge.type);
    const name = node.location ? node.title : node.id;
    return { node: other, why: edge.source === node.index ? `${name} ${phrase} this` : `this ${phrase} ${name}` };
  });
  return distinct(linked.sort((a, b) => ranking.score(b.node) - ranking.score(a.node))).slice(0, NEIGHBOURS_EACH);
}
