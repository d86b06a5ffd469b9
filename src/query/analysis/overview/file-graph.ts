import type { DirectedGraph } from "graphology";
import type { GraphNode } from "../../../index/graph/model.js";

/** The product's source files by their paths, each with the node that stands for it, and which depends on which. */
export type FileGraph = DirectedGraph<{ node: GraphNode }, { weight: number }>;
