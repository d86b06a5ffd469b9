import { passesControl } from "../../index/graph/edge-types.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { openQuery } from "../ranking/open.js";
import { Ranker } from "../ranking/ranker.js";
import { nodesWithIds } from "../tools/filter.js";
import { hitOf, walkedEdgeOf } from "../tools/hits.js";
import { withMembers } from "../tools/relations.js";
import type { FlowStep, Mode, WalkedEdge } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import { PATH_DEPTH } from "../tools/traverse.js";
import type { Branch } from "./flow/tree.js";

export interface FlowInput {
  /** What the chain is of, in words, with its start before its end. */
  text: string;
  /** Ids of the nodes at which it may start and end, where they are known. */
  from?: string[];
  to?: string[];
  mode?: Mode;
}

export interface FlowResult {
  steps: FlowStep[];
  walked: WalkedEdge[];
  /** Resolved calls lead from `from` to `to`, and the steps are the shortest such path. */
  exact: boolean;
  /** The share of the text's words that the steps have. */
  covered: number;
}

export const flowTool: Tool<FlowInput, FlowResult> = {
  name: "flow",
  description: "The chain of calls from one thing to another, through interfaces to their implementations.",
  input: (z) =>
    z.strictObject({ text: z.string(), from: z.array(z.string()).optional(), to: z.array(z.string()).optional() }),
  query: ({ text }) => text,
  async run(ontology, { text, from = [], to = [], mode }) {
    const { graph, searcher } = ontology;
    const nodesOf = (ids: string[]): Set<GraphNode> => withMembers(graph, nodesWithIds(graph, ids));
    const endSet = nodesOf(to);
    const [starts, ends] = [[...nodesOf(from)].filter((node) => !endSet.has(node)), [...endSet]];
    const { findFlow, branchesAlong } = await import("./flow/find.js");
    if (starts.length && ends.length) {
      const { pathsBetween } = await import("../tools/paths.js");
      const [path] = pathsBetween(graph, starts, ends, { depth: PATH_DEPTH, most: 1, follows: passesControl }).paths;
      if (path) return { ...resultOf(graph, branchesAlong(graph, path)), exact: true, covered: 1 };
    }
    const ranked = new Ranker(await openQuery(ontology, text, { mode })).ranked();
    const files = ranked.flatMap(({ subject }) => (subject.kind === "product" ? subject.sourcePath : []));
    const { steps, covered } = findFlow(graph, await searcher.rank(text, { mode }), files, starts, ends);
    return { ...resultOf(graph, steps), exact: false, covered };
  },
  evidence: ({ steps, walked, exact }) => ({
    outcome: `${steps.length} steps`,
    hits: steps,
    walked,
    exhaustive: exact,
  }),
};

function resultOf(graph: Graph, branches: Branch[]): Pick<FlowResult, "steps" | "walked"> {
  const depthOf = ({ parent }: Branch): number => (parent ? depthOf(parent) + 1 : 0);
  const steps = branches.map((branch): FlowStep => {
    const { node, likelihood, parent, link } = branch;
    const step = { ...hitOf(graph, node, likelihood), depth: depthOf(branch) };
    if (!parent || !link) return step;
    const isResolved = link.edge && !link.edge.props?.ambiguous;
    return {
      ...step,
      from: parent.node.id,
      link: link.phrase,
      ...(link.line && { at: `${parent.node.location?.path}:${link.line}` }),
      ...(!isResolved && { inferred: true }),
    };
  });
  return { steps, walked: branches.flatMap(({ link }) => (link?.edge ? walkedEdgeOf(graph, link.edge) : [])) };
}
