// What is ranked: a source file with all that it defines, or any other node by itself.
import { lazy, perObject, remembering } from "../../base/collections.js";
import { kindOfPath, type PathKind } from "../../base/path-kinds.js";
import { type GraphNode, isExtracted } from "../../index/graph/model.js";
import { type Role, roleOf } from "../../index/graph/roles.js";
import type { Query } from "./query.js";

/** The kind of link by which a lead reached a candidate. Each is a feature. */
export type Channel =
  | "string"
  | "runByTest"
  | "commit"
  | "rewording"
  | "usedByMatch"
  | "usesMatch"
  | "edge"
  | "namedBy"
  | "names"
  | "sharedName";

/** One thing that was read, and how it leads to a candidate. */
export interface Support {
  channel: Channel;
  /** From 0 to 1: how well the source matches, and less the more other nodes it leads to as well. */
  strength: number;
  /** For people: "is used by the test ‘locks after five tries’". */
  how: string;
  /** The part of a file that it leads to. */
  part?: GraphNode;
  /** The record that was read, where the link is a hop between records. */
  from?: Candidate;
  /** From 0 to 1: how much of the question stands beside the name that makes the link. */
  nearness?: number;
  /** From 0 to 1: how many of the question's words the candidate adds to those of the path to it. */
  fill?: number;
}

const kindOf = remembering(kindOfPath);
const roleOfNode = perObject(roleOf);

export class Candidate {
  readonly node: GraphNode;
  readonly isFile: boolean;
  /** A file, or an extracted row that has no code of its own, such as a setting or a dependency. */
  readonly isCode: boolean;
  readonly kind: PathKind | undefined;
  private readonly findMatches: () => number[];
  readonly supports: Support[] = [];
  /** Parts that must be ranked, however little they match. */
  readonly included: GraphNode[] = [];
  /** The supports that it gave to others, once it was read. */
  readonly leadsTo: Support[] = [];
  /** Once it has been read: the records by which it was reached, itself last. */
  path: GraphNode[] | undefined;

  constructor(node: GraphNode, isOfSource: boolean, findMatches: () => number[]) {
    this.node = node;
    this.isFile = isExtracted(node);
    this.kind = pathKindOf(node, isOfSource);
    this.isCode = this.kind !== undefined;
    this.findMatches = lazy(findMatches);
  }

  /** The indices of its nodes that match, the best first. */
  get matches(): number[] {
    return this.findMatches();
  }

  /** Written by people: a note, or a document of the repository. */
  get isProse(): boolean {
    return !this.isCode || this.kind === "documentation";
  }

  /** The product's source or a note, as against a test, a translation, a document and so on. */
  get isMain(): boolean {
    return (this.kind ?? "product") === "product";
  }

  get role(): Role {
    return roleOfNode(this.node);
  }

  get sourcePath(): string {
    return this.node.location?.path ?? "";
  }

  /** The index of the node in it that matches best. */
  get best(): number {
    return this.matches[0] ?? this.node.index;
  }
}

const isBareRow = (node: GraphNode, isOfSource: boolean): boolean => isOfSource && node.labels.join() === "CodeNode";

/** What a file or a bare row is for. Other nodes have no kind. */
export function pathKindOf(node: GraphNode, isOfSource: boolean): PathKind | undefined {
  return isExtracted(node) || isBareRow(node, isOfSource) ? kindOf(node.location?.path ?? "") : undefined;
}

/** The file that an extracted node lies in; any other node itself. */
export function documentOf({ graph, whole, isOfSource }: Query, node: GraphNode): GraphNode {
  if (node.kind === "file" || !(isExtracted(node) || isBareRow(node, isOfSource))) return node;
  const known = whole.documentOf(node.index);
  if (known >= 0 && known !== node.index) return graph.node(known);
  return (node.location?.path ? graph.fileAt(node.location.path) : undefined) ?? node;
}
