import type { Edge, GraphNode } from "../../../index/graph/model.js";
import { walkedEdgeOf } from "../../tools/hits.js";
import type { TextMention } from "../../tools/mentions.js";
import type { Ontology } from "../../tools/ontology.js";
import type { WalkedEdge } from "../../tools/results.js";
import type { Effect } from "./propagation.js";

export interface PathEdge extends WalkedEdge {
  /** The repo whose files `cite` is among. */
  repo: string;
}

/** How a change comes to one node. */
export interface ImpactStep {
  ontology: Ontology;
  node: GraphNode;
  effect: Effect;
  /** Steps into the subject's members, and out to an enclosing class or file, are not counted. */
  hop: number;
  /** The edge that leads here. Most steps are never shown, so an edge of the graph is cited only when one is. */
  via?: PathEdge | Edge;
  parent?: ImpactStep;
  /** The changed top-level symbol whose imports are being followed. */
  symbol?: string;
}

/** The edges from the subject to the step's node. */
export function pathTo(last: ImpactStep): PathEdge[] {
  const path: PathEdge[] = [];
  for (let step: ImpactStep | undefined = last; step; step = step.parent) {
    // The subject has no edge, and nor has a step to the same node in another repo's graph.
    if (!step.via) continue;
    // Kept, so that paths which share a step share its edge.
    if (!("cite" in step.via)) step.via = pathEdgeOf(step.ontology, step.via);
    path.push(step.via);
  }
  return path.reverse();
}

export function pathEdgeOf({ graph }: Ontology, edge: Edge): PathEdge {
  return { ...walkedEdgeOf(graph, edge), repo: graph.repo };
}

/** An edge that the graph lacks, from a node whose text has the target's name. */
export function inferredEdge({ graph }: Ontology, { node, cite }: TextMention, type: string, target: string): PathEdge {
  return { source: node.id, target, type, inferred: true, cite, repo: graph.repo };
}
