// Which way a change passes along an edge. It depends on how the change came to the node.
import { edgeTypeOf } from "../../../index/graph/edge-types.js";
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { edgesFrom, edgesTo } from "../../tools/edges.js";
import { enclosingClass, isCode, isContract, isFile, isKeyReader, mayBeCalled } from "./code.js";

export type Effect =
  /** The subject, or a part of it. */
  | "changed"
  /** It uses something that changed. */
  | "affected"
  /** It overrides something that changed, and so do its own overriders. */
  | "overriding"
  /** The interface of an affected implementation. Its callers are affected, and its other implementations are not. */
  | "dispatching"
  /** It imports a changed symbol by name. Its own importers are affected only if they import that name too. */
  | "importing"
  /** It exposes an affected endpoint: what is written about it is affected, its users are not. */
  | "exposing"
  /** The class or file around something affected. Like `exposing`, but only a step on the way, and not a result. */
  | "enclosing";

export interface Propagation {
  node: GraphNode;
  effect: Effect;
  edge: Edge;
}

const INHERITANCE = new Set(["EXTENDS", "IMPLEMENTS", "OVERRIDES"]);

/** The subject's own parts, and what merely encloses something affected, are passed through but not listed. */
export function isResult(effect: Effect): boolean {
  return effect !== "changed" && effect !== "enclosing";
}

export function isMention(edge: Edge): boolean {
  return edge.type === MENTIONS || edge.props?.mention === true;
}

/** What is affected next, mentions aside. */
export function propagationsFrom(graph: Graph, from: GraphNode, effect: Effect): Propagation[] {
  const propagations: Propagation[] = [];
  for (const edge of graph.edges(from)) {
    const node = otherEnd(graph, edge, from);
    const next = node === from || isMention(edge) ? undefined : effectAcross(graph, edge, from, effect, node);
    if (next) propagations.push({ node, effect: next, edge });
  }
  const holder = isKeyReader(from) ? enclosingClass(graph, from) : undefined;
  if (!holder) return propagations;
  const edge = {
    source: holder.index,
    target: from.index,
    type: "CONTAINS",
    inferred: true,
    file: from.file,
    line: from.line,
  };
  return [...propagations, { node: holder, effect: "affected", edge }];
}

function effectAcross(graph: Graph, edge: Edge, from: GraphNode, effect: Effect, to: GraphNode): Effect | undefined {
  const { type } = edge;
  const outward = edge.source === from.index;
  // Something in it is affected, and not the node as a whole.
  const isContainer = effect === "exposing" || effect === "enclosing" || effect === "importing";
  if (type === "CONTAINS" || type === "EXPOSES" || type === "DECLARED_IN") {
    const down = outward !== (type === "DECLARED_IN");
    if (down) return isContainer ? undefined : effectOnMember(type, from, effect, to);
    if (type === "EXPOSES") return "exposing";
    // A function does what the functions inside it do, and a constructor sets the state of its whole class.
    return (mayBeCalled(to) || from.kind === "constructor") && !isContainer ? "affected" : "enclosing";
  }
  if (isContainer && (isCode(to) || type === "COVERS")) return undefined;
  if (INHERITANCE.has(type) && outward) {
    const hasMembers = (): boolean => edgesFrom(graph, from, "CONTAINS").length > 0;
    return type === "OVERRIDES" || (type === "IMPLEMENTS" && !hasMembers()) ? "dispatching" : undefined;
  }
  if (edgeTypeOf(type).dependent !== (outward ? "target" : "source")) return undefined;
  if (type === "OVERRIDES") return effect === "changed" || effect === "overriding" ? "overriding" : undefined;
  if (INHERITANCE.has(type) && effect === "dispatching") return undefined;
  // Pages link to pages without end, and a concept is shared by code that has nothing else in common.
  if (effect !== "changed" && (from.labels[0] === "Concept" || (from.labels[0] === "Doc" && type === "DOC_REFERENCES")))
    return undefined;
  return "affected";
}

function effectOnMember(type: string, holder: GraphNode, effect: Effect, member: GraphNode): Effect | undefined {
  if (effect === "changed") return type === "EXPOSES" ? "affected" : "changed";
  // A class is affected as a whole, through a field or a base. Calls say which members of a file are.
  const whole =
    effect === "affected" && isCode(holder) && !isFile(holder) && !mayBeCalled(holder) && !isContract(holder);
  return whole && !isKeyReader(member) ? "affected" : undefined;
}

/** The files that import a symbol from this file: by its name, or, where it is defined here, with the whole file. */
export function importersOf(graph: Graph, file: GraphNode, name: string, definesIt: boolean): Propagation[] {
  return edgesTo(graph, file, "IMPORTS").flatMap((edge): Propagation[] => {
    const names = edge.props?.names;
    const takesIt = Array.isArray(names) ? names.includes(name) : definesIt;
    return takesIt ? [{ node: otherEnd(graph, edge, file), effect: "importing", edge }] : [];
  });
}
