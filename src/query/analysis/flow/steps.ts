// Which of all that a start leads to are the steps of its flow.
import { at, groupBy, maxBy, sum, unique } from "../../../base/collections.js";
import type { Graph } from "../../../index/graph/model.js";
import { callersOf, isFunction } from "./code.js";
import type { FlowSearch } from "./starts.js";
import { type Branch, branchesTo } from "./tree.js";
import { WEIGHTS } from "./weights.js";
import type { WordMatch } from "./word-match.js";

/** About what fits on a screen. */
const MOST = { steps: 22, files: 11 };
/** A function of this many lines does something of its own. A shorter one passes a value on. */
const FULL_LINES = 6;

const fileOf = ({ node }: Branch): string | undefined => node.location?.path;

/** Greedily, the branch that adds most for the steps that it takes to reach it. `required` are taken first. */
export function stepsOf({ graph, match }: FlowSearch, trees: Branch[][], required: Branch[]): Branch[] {
  const worth = new Map(
    trees.flatMap((tree, i) =>
      tree.map((branch) => [branch, worthOf(graph, match, branch) * (i ? WEIGHTS.continuation : 1)]),
    ),
  );
  const worthiest = (branches: Branch[]): Branch => maxBy(branches, (branch) => worth.get(branch) ?? 0);
  const implementations = groupBy(
    trees.flat().filter(({ link }) => link?.edge?.type === "OVERRIDES"),
    ({ parent }) => parent,
  );
  // A chain does not end at an interface.
  const paths = trees
    .flat()
    .map((branch) => ({ branch, path: branchesTo(worthiest(implementations.get(branch) ?? [branch])) }));
  const chosen = new Set(required.flatMap(branchesTo));
  for (;;) {
    const held = [...chosen];
    const [files, nodes] = [new Set(held.map(fileOf)), new Set(held.map(({ node }) => node))];
    const coverage = match.shares.map((_, i) => Math.max(0, ...held.map(({ node }) => at(match.of(node), i))));
    let best: { added: Branch[]; gain: number } | undefined;
    for (const { branch, path } of paths) {
      const added = path.filter((one) => !chosen.has(one));
      if (!added.length || added.some(({ node }) => nodes.has(node))) continue;
      const newFiles = [...groupBy(added, fileOf)].flatMap(([file, same]) => (files.has(file) ? [] : worthiest(same)));
      if (chosen.size + added.length > MOST.steps || files.size + newFiles.length > MOST.files) continue;
      const newWords = sum(
        match.of(branch.node).map((value, i) => Math.max(0, value - at(coverage, i)) * at(match.shares, i)),
      );
      const value = sum(newFiles.map((one) => worth.get(one) ?? 0)) + WEIGHTS.newWords * newWords * branch.likelihood;
      const gain = value / Math.max(1, newFiles.length, added.length / 2) ** WEIGHTS.cost;
      if (gain > (best?.gain ?? WEIGHTS.leastGain)) best = { added, gain };
    }
    if (!best) return held;
    for (const branch of best.added) chosen.add(branch);
  }
}

/** What many files call is a helper, and no step. */
function worthOf(graph: Graph, match: WordMatch, { node, likelihood }: Branch): number {
  const callers = unique(callersOf(graph, node).map(({ location }) => location?.path)).length;
  const length = (node.location?.end_line ?? Infinity) - (node.location?.line ?? 0);
  const substance = isFunction(node) ? Math.min(1, (2 + length) / (2 + FULL_LINES)) : WEIGHTS.declaration;
  return likelihood * Math.max(1, callers) ** -WEIGHTS.fanIn * substance * (WEIGHTS.base + match.relevance(node));
}
