// How one thing leads to another: a chain of calls, in their order.
import { unique } from "../../base/collections.js";
import { passesControl } from "../../index/graph/edge-types.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { withMembers } from "../../index/graph/walk.js";
import { openQuery } from "../ranking/open.js";
import { Ranker } from "../ranking/ranker.js";
import { hitOf, walkedEdgeOf } from "../tools/hits.js";
import { requireNode } from "../tools/lookup.js";
import type { FlowStep, Mode, WalkedEdge } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import type { Branch } from "./flow/tree.js";

const PATH_DEPTH = 12;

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
    const nodesOf = (ids: string[]): GraphNode[] =>
      unique(ids.flatMap((id) => withMembers(graph, requireNode(graph, id))));
    const ends = nodesOf(to);
    const starts = nodesOf(from).filter((node) => !ends.includes(node));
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
