import { at, compareText, groupBy, perObject } from "../../../base/collections.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { otherEnd, type Reached } from "../../../index/graph/walk.js";
import type { Corpus } from "../../../index/search/corpus.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { codeLineOf, edgesTo } from "../../tools/edges.js";
import { canRun } from "./code.js";
import { chainsFrom, continuationOf, likelyStarts, MOST_STARTS, type ScoredTree } from "./starts.js";
import { stepsOf } from "./steps.js";
import { Transfers } from "./transfers.js";
import type { Branch } from "./tree.js";
import { WordMatch } from "./word-match.js";

const transfersOf = perObject((graph: Graph & Corpus) => new Transfers(graph));

/** With no `starts`, they are found by the ranking's words. A chain that reaches one of `ends` wins. */
export function findFlow(
  graph: Graph & Corpus,
  ranking: Ranking,
  files: string[],
  starts: GraphNode[],
  ends: GraphNode[],
): { steps: Branch[]; covered: number } {
  const search = { graph, transfers: transfersOf(graph), match: new WordMatch(graph, ranking, files) };
  const chains = chainsFrom(
    search,
    starts.length ? starts.filter(canRun).slice(0, MOST_STARTS) : likelyStarts(search, ends),
  );
  const endOf = ({ tree }: ScoredTree): Branch | undefined => tree.slice(1).find(({ node }) => ends.includes(node));
  const first = chains.find(endOf) ?? chains[0];
  if (!first) return { steps: [], covered: 0 };
  const second = starts.length ? undefined : continuationOf(search, first, chains);
  const trees = [first.tree, ...(second ? [second.tree] : [])];
  const steps = inCallOrder(stepsOf(search, trees, [endOf(first) ?? at(first.tree, 0)]));
  return { steps: withRoute(graph, steps), covered: first.covered };
}

/** Where a handler's route is declared in another file, the flow starts there. */
function withRoute(graph: Graph, steps: Branch[]): Branch[] {
  const start = at(steps, 0);
  const edge = edgesTo(graph, start.node, "EXPOSES").find(({ source }) => {
    const router = graph.node(source);
    return canRun(router) && router.location?.path !== start.node.location?.path;
  });
  const router = edge && graph.node(edge.source);
  if (!router || steps.some(({ node }) => node === router)) return steps;
  start.parent = { node: router, likelihood: 1 };
  start.link = { to: start.node, phrase: "routes to", line: codeLineOf(edge), strength: 1, edge };
  return [start.parent, ...steps];
}

/** A path of calls and implementations, from its start. */
export function branchesAlong(graph: Graph, path: Reached[]): Branch[] {
  const { node: second, via } = at(path, 0);
  const branches: Branch[] = [{ node: otherEnd(graph, via as Edge, second), likelihood: 1 }];
  for (const { node, via: edge } of path) {
    const isCall = edge?.type === "CALLS";
    const line = isCall ? codeLineOf(edge) : undefined;
    const link = { to: node, phrase: isCall ? "calls" : "is implemented by", line, strength: 1, edge };
    branches.push({ node, likelihood: 1, parent: branches.at(-1), link });
  }
  return branches;
}

function inCallOrder(steps: Branch[]): Branch[] {
  const children = groupBy(steps, ({ parent }) => parent);
  const byLine = (a: Branch, b: Branch): number =>
    (a.link?.line ?? 0) - (b.link?.line ?? 0) || compareText(a.node.id, b.node.id);
  const from = (branch: Branch): Branch[] => [branch, ...(children.get(branch) ?? []).sort(byLine).flatMap(from)];
  return (children.get(undefined) ?? []).flatMap(from);
}
