// Which start a question means.
import { at, compareText, groupBy, sum, unique } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { callersOf, canRun, isFunction, nodesOutOf } from "./code.js";
import type { Fit } from "./fit.js";
import type { Transfers } from "./transfers.js";
import { type Branch, treeFrom } from "./tree.js";
import { WEIGHTS } from "./weights.js";

const MATCHES_READ = 400;
const SEEDS = 16;
const CALLERS_FOLLOWED = 3;
export const MOST_STARTS = 32;
const FILES_WEIGHED = 5;

export interface Search {
  graph: Graph;
  links: Transfers;
  fit: Fit;
}

/** The best matches, and what calls them, up to where nothing does. */
export function likelyStarts(search: Search, ends: GraphNode[]): GraphNode[] {
  const { graph, fit } = search;
  const matches = fit.ranking
    .top(MATCHES_READ)
    .nodes.map((index) => graph.node(index))
    .filter(canRun);
  const best = (score: (node: GraphNode) => number, nodes: GraphNode[], count: number): GraphNode[] =>
    nodes.toSorted((a, b) => score(b) - score(a) || compareText(a.id, b.id)).slice(0, count);
  const startFit = (node: GraphNode): number => fit.asStart(node) + fit.relevance(node);
  const seeds = unique([
    ...ends.filter(canRun).slice(0, SEEDS),
    ...best((node) => fit.asStart(node), matches, SEEDS),
    ...best((node) => fit.relevance(node), matches, SEEDS),
    ...best(
      startFit,
      matches.filter(({ props }) => props.route),
      SEEDS / 2,
    ),
  ]);
  const starts = new Set(seeds);
  for (const node of starts) {
    const callers = [node, ...nodesOutOf(graph, node, "OVERRIDES")]
      .flatMap((one) => callersOf(graph, one))
      .filter(canRun);
    if (starts.size < 4 * MOST_STARTS)
      for (const caller of best(startFit, callers, CALLERS_FOLLOWED)) starts.add(caller);
  }
  return best((node) => startFit(node) + WEIGHTS.entry * entryOf(graph, node), [...starts], MOST_STARTS);
}

function entryOf(graph: Graph, node: GraphNode): number {
  return node.props.route ? 1 : isFunction(node) && !callersOf(graph, node).length ? 0.5 : 0;
}

/** For each word, how well the best of these nodes has it. */
function coverOf({ fit }: Search, tree: Branch[]): number[] {
  return fit.shares.map((_, i) =>
    Math.max(0, ...tree.map(({ node, likelihood }) => likelihood ** WEIGHTS.reach * at(fit.of(node), i))),
  );
}

export interface ScoredTree {
  tree: Branch[];
  score: number;
  /** The share of the question's words that it has. */
  covered: number;
}

/** The best first: a start is good if it is named as the question starts, and leads to the rest of the question. */
export function chainsFrom(search: Search, starts: GraphNode[]): ScoredTree[] {
  const { graph, links, fit } = search;
  const chains = starts.map((start): ScoredTree => {
    const tree = treeFrom(graph, links, start);
    const covered = sum(coverOf(search, tree).map((cover, i) => cover * at(fit.shares, i)));
    const files = [...groupBy(tree, ({ node }) => node.location?.path).values()]
      .map((branches) =>
        Math.max(...branches.map(({ node, likelihood }) => likelihood ** WEIGHTS.reach * fit.relevance(node))),
      )
      .sort((a, b) => b - a);
    const mass = sum(files.slice(0, FILES_WEIGHED));
    const score =
      covered + WEIGHTS.mass * mass + WEIGHTS.start * fit.asStart(start) + WEIGHTS.entry * entryOf(graph, start);
    return { tree, score, covered };
  });
  return chains.sort((a, b) => b.score - a.score);
}

/** Where a queue or an event that the graph cannot follow breaks the chain, the start that has most of what is left. */
export function continuationOf(search: Search, first: ScoredTree, others: ScoredTree[]): ScoredTree | undefined {
  const cover = coverOf(search, first.tree);
  const reached = new Map(first.tree.map(({ node, likelihood }) => [node, likelihood]));
  const files = new Set(
    first.tree.flatMap(({ node, likelihood }) => (likelihood >= WEIGHTS.meet ? node.location?.path : [])),
  );
  const gainOf = ({ tree, score }: ScoredTree): number => {
    const fresh = tree.filter(({ node }) => !reached.has(node));
    const words = sum(
      coverOf(search, fresh).map((value, i) => Math.max(0, value - at(cover, i)) * at(search.fit.shares, i)),
    );
    // The two halves of one flow meet in some file: that of the queue, or of the thing that they share.
    const meets = tree.some(({ node, likelihood }) => likelihood >= WEIGHTS.meet && files.has(node.location?.path));
    const closeness = score / first.score;
    if (reached.has(at(tree, 0).node)) return 0;
    // One that is almost as good, and leads elsewhere, may be the start that was meant.
    const isRival = closeness >= WEIGHTS.rival && !files.has(at(tree, 0).node.location?.path);
    return Number(isRival) * closeness + Number(meets) * words * closeness ** 2;
  };
  const [best] = others.map((chain) => ({ chain, gain: gainOf(chain) })).sort((a, b) => b.gain - a.gain);
  return best && best.gain >= WEIGHTS.second ? best.chain : undefined;
}
