// What a start leads to, each node by its likeliest path.
import { DirectedGraph } from "graphology";
import { singleSource } from "graphology-shortest-path/dijkstra.js";
import { maxBy } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import type { Transfer, Transfers } from "./transfers.js";
import { WEIGHTS } from "./weights.js";

const LEAST_LIKELIHOOD = 0.12;
const MOST_NODES = 150;
/** Up to this many links, a function does one job. With more, it is a hub that leads to many. */
const USUAL_LINKS = 12;

export interface Branch {
  node: GraphNode;
  /** From 0 to 1: how likely it is to be a part of what the start does. */
  likelihood: number;
  parent?: Branch;
  link?: Transfer;
}

/** The start first, and a parent before its children. */
export function treeFrom(graph: Graph, transfers: Transfers, start: GraphNode): Branch[] {
  const loaded = new DirectedGraph<{ likelihood: number }, { link: Transfer; weight: number }>();
  loaded.addNode(start.index, { likelihood: 1 });
  const open = new Map([[start, 1]]);
  const done = new Set<GraphNode>();
  while (open.size && done.size < MOST_NODES) {
    const [node, likelihood] = maxBy([...open], ([, chance]) => chance);
    open.delete(node);
    done.add(node);
    const all = transfers.from(node);
    const spread = Math.max(1, all.filter(({ edge }) => edge).length / USUAL_LINKS) ** -WEIGHTS.fanOut;
    for (const link of all) {
      const isNear = link.to.location?.path === node.location?.path || link.edge?.type === "OVERRIDES";
      const kept = link.strength * spread * (isNear ? WEIGHTS.stepInFile : WEIGHTS.step);
      if (likelihood * kept < LEAST_LIKELIHOOD || done.has(link.to)) continue;
      loaded.mergeEdge(node.index, link.to.index, { link, weight: -Math.log(kept) });
      open.set(link.to, Math.max(likelihood * kept, open.get(link.to) ?? 0));
    }
  }
  const branches = new Map<string, Branch>();
  for (const path of Object.values(singleSource(loaded, start.index)).sort((a, b) => a.length - b.length)) {
    const [key = "", before] = path.toReversed().map(String);
    const parent = before === undefined ? undefined : branches.get(before);
    const { link, weight = 0 } = parent ? loaded.getEdgeAttributes(before, key) : {};
    branches.set(key, {
      node: graph.node(Number(key)),
      likelihood: (parent?.likelihood ?? 1) * Math.exp(-weight),
      parent,
      link,
    });
  }
  return [...branches.values()];
}

export function branchesTo(branch: Branch): Branch[] {
  return branch.parent ? [...branchesTo(branch.parent), branch] : [branch];
}
