import type { Edge, GraphNode } from "../../../index/graph/model.js";
import type { Ontology } from "../../tools/ontology.js";
import type { WalkedEdge } from "../../tools/results.js";
import type { Effect } from "./flow.js";

export interface PathEdge extends WalkedEdge {
  /** The repo whose files `cite` is among. */
  repo: string;
}

export interface Touch {
  ontology: Ontology;
  node: GraphNode;
  effect: Effect;
  /** Steps into the subject's members, and out to an enclosing class or file, are not counted. */
  hop: number;
  /** The edge that leads here. Most touches are never shown, so one that the graph holds is cited only then. */
  via?: PathEdge | Edge;
  parent?: Touch;
  /** The changed top-level symbol whose imports are being followed. */
  symbol?: string;
}
