// Which start a question means.
import { at, compareText, groupBy, sum, unique } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { successorsOf } from "../../tools/edges.js";
import { callersOf, canRun, isFunction } from "./code.js";
import type { Transfers } from "./transfers.js";
import { type Branch, treeFrom } from "./tree.js";
import { WEIGHTS } from "./weights.js";
import type { WordMatch } from "./word-match.js";

const MATCHES_READ = 400;
const SEEDS = 16;
const CALLERS_FOLLOWED = 3;
export const MOST_STARTS = 32;
const FILES_WEIGHED = 5;

export interface FlowSearch {
  graph: Graph;
  transfers: Transfers;
  match: WordMatch;
}

/** The best matches, and what calls them, up to where nothing does. */
export function likelyStarts(search: FlowSearch, ends: GraphNode[]): GraphNode[] {
  const { graph, match } = search;
  const matches = match.ranking
    .top(MATCHES_READ)
    .nodes.map((index) => graph.node(index))
    .filter(canRun);
  const best = (score: (node: GraphNode) => number, nodes: GraphNode[], count: number): GraphNode[] =>
    nodes.toSorted((a, b) => score(b) - score(a) || compareText(a.id, b.id)).slice(0, count);
  const startScore = (node: GraphNode): number => match.asStart(node) + match.relevance(node);
  const seeds = unique([
    ...ends.filter(canRun).slice(0, SEEDS),
    ...best((node) => match.asStart(node), matches, SEEDS),
    ...best((node) => match.relevance(node), matches, SEEDS),
    ...best(
      startScore,
      matches.filter(({ props }) => props.route),
      SEEDS / 2,
    ),
  ]);
  const starts = new Set(seeds);
  for (const node of starts) {
    if (starts.size >= 4 * MOST_STARTS) break;
    const callers = [node, ...successorsOf(graph, node, "OVERRIDES")]
      .flatMap((one) => callersOf(graph, one))
      .filter(canRun);
    for (const caller of best(startScore, callers, CALLERS_FOLLOWED)) starts.add(caller);
  }
  return best((node) => startScore(node) + WEIGHTS.entry * entryScore(graph, node), [...starts], MOST_STARTS);
}

/** How likely it is that control enters here: at a route, or at a function that nothing calls. */
function entryScore(graph: Graph, node: GraphNode): number {
  if (node.props.route) return 1;
  return isFunction(node) && !callersOf(graph, node).length ? 0.5 : 0;
}

/** For each word, how well the best of these nodes has it. */
function coverageOf({ match }: FlowSearch, tree: Branch[]): number[] {
  return match.shares.map((_, i) =>
    Math.max(0, ...tree.map(({ node, likelihood }) => likelihood ** WEIGHTS.reach * at(match.of(node), i))),
  );
}

export interface ScoredTree {
  tree: Branch[];
  score: number;
  /** The share of the question's words that it has. */
  covered: number;
}

/** The best first: a start is good if it is named as the question starts, and leads to the rest of the question. */
export function chainsFrom(search: FlowSearch, starts: GraphNode[]): ScoredTree[] {
  const { graph, transfers, match } = search;
  const chains = starts.map((start): ScoredTree => {
    const tree = treeFrom(graph, transfers, start);
    const covered = sum(coverageOf(search, tree).map((coverage, i) => coverage * at(match.shares, i)));
    const files = [...groupBy(tree, ({ node }) => node.location?.path).values()]
      .map((branches) =>
        Math.max(...branches.map(({ node, likelihood }) => likelihood ** WEIGHTS.reach * match.relevance(node))),
      )
      .sort((a, b) => b - a);
    const mass = sum(files.slice(0, FILES_WEIGHED));
    const score =
      covered + WEIGHTS.mass * mass + WEIGHTS.start * match.asStart(start) + WEIGHTS.entry * entryScore(graph, start);
    return { tree, score, covered };
  });
  return chains.sort((a, b) => b.score - a.score);
}

/** Where a queue or an event that the graph cannot follow breaks the chain, the start that has most of what is left. */
export function continuationOf(search: FlowSearch, first: ScoredTree, others: ScoredTree[]): ScoredTree | undefined {
  const coverage = coverageOf(search, first.tree);
  const reached = new Map(first.tree.map(({ node, likelihood }) => [node, likelihood]));
  const files = new Set(
    first.tree.flatMap(({ node, likelihood }) => (likelihood >= WEIGHTS.meet ? node.location?.path : [])),
  );
  const gainOf = ({ tree, score }: ScoredTree): number => {
    if (reached.has(at(tree, 0).node)) return 0;
    const fresh = tree.filter(({ node }) => !reached.has(node));
    const words = sum(
      coverageOf(search, fresh).map((value, i) => Math.max(0, value - at(coverage, i)) * at(search.match.shares, i)),
    );
    // The two halves of one flow meet in some file: that of the queue, or of the thing that they share.
    const meets = tree.some(({ node, likelihood }) => likelihood >= WEIGHTS.meet && files.has(node.location?.path));
    const closeness = score / first.score;
    // One that is almost as good, and leads elsewhere, may be the start that was meant.
    const isRival = closeness >= WEIGHTS.rival && !files.has(at(tree, 0).node.location?.path);
    return Number(isRival) * closeness + Number(meets) * words * closeness ** 2;
  };
  const [best] = others.map((chain) => ({ chain, gain: gainOf(chain) })).sort((a, b) => b.gain - a.gain);
  return best && best.gain >= WEIGHTS.second ? best.chain : undefined;
}
