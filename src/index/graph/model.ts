import { RangeSet } from "../../base/range-set.js";
import type { Location, Problem, Props, Section } from "../../sources/substrate/records.js";

export interface GraphNode {
  /** Its position in `Graph.nodes`. The same files give the same positions, but an edit can move them. */
  index: number;
  id: string;
  /** The leading part's label first: `["CodeNode", "Sidecar"]`. */
  labels: [string, ...string[]];
  title: string;
  /** The citation, relative to `lineage/{repo}/`. For a stub, where it is first referred to. */
  file: string;
  line: number;
  props: Props;
  kind?: string;
  aliases?: string[];
  location?: Location;
  /** An unresolved reference: it can be walked through and reported, but is no answer. */
  stub?: true;
  /** Of its title and text. Equal for nodes that say the same. */
  digest: string;
}

/** A file, or a part of one, that was read from source. Only such a node knows where it ends. */
export function isExtracted({ location, props }: Pick<GraphNode, "location" | "props">): boolean {
  return location?.end_line !== undefined || props.line_count !== undefined;
}

export interface Edge {
  /** Node indices; the edge reads "source TYPE target". */
  source: number;
  target: number;
  type: string;
  /** True when one node's text names the other, false when a file asserts the edge. */
  inferred: boolean;
  file: string;
  line: number;
  props?: Props;
}

/** Cheaper to read than a whole edge. */
export type BareEdge = Omit<Edge, "props">;

export interface NodeSection extends Section {
  file: string;
  /** Code read from the checkout: `file` is then relative to the source root, not to the substrate. */
  fromSource?: true;
}

/** How a name belongs to a node, the closest first. */
export const NAME_ROLES = ["own", "key", "file", "in-file"] as const;
export type NameRole = (typeof NAME_ROLES)[number];

export interface Named {
  node: GraphNode;
  role: NameRole;
}

/** What the index lists nodes by. A `value` is a property's key, a space, and one of its listed values. */
export type Tag = "kind" | "label" | "path" | "file" | "located" | "prop" | "value" | "stub";

/** The values of one property that the index lists nodes by. It may have some that no node has any longer. */
export interface ListedValues {
  values: (string | boolean)[];
  /** No node has any other. */
  isWhole: boolean;
}

/** One generation of an ontology. Text and edges are read when they are asked for. */
export interface Graph {
  readonly repo: string;
  readonly generation: string;
  readonly nodeCount: number;
  /** Every node. It costs by the graph's size, so it is for whole-graph work and not for a question. */
  readonly nodes: readonly GraphNode[];
  node(index: number): GraphNode;
  /** The nodes located in a source file, the file's own included. */
  inFile(path: string): GraphNode[];
  /** Their indices, with no node read. */
  indicesInFile(path: string): number[];
  /** The node of the file itself. */
  fileAt(path: string): GraphNode | undefined;
  /** Every path that a node is located in, sorted. */
  paths(): readonly string[];
  ofKind(kind: string): GraphNode[];
  withLabel(label: string): GraphNode[];
  /** The nodes that have any of these properties. */
  withProp(...props: string[]): GraphNode[];
  stubs(): GraphNode[];
  /** The indices of the nodes that have a tag. This and the next three read no node. */
  tagged(tag: Tag, value?: string): RangeSet;
  /** Those that may have this in their text, title, id, file or path, whatever its case, accents and spacing. */
  mayContain(text: string): RangeSet;
  /** Those at either end of an asserted edge of this type. */
  withEdge(type: string): RangeSet;
  /** By property. */
  listedValues(): ReadonlyMap<string, ListedValues>;
  /** For each type of asserted edge, about how many nodes one starts at. */
  edgeTypes(): ReadonlyMap<string, number>;
  /** For correcting typos: the nodes that have a spelling which the text may be near. See `typedNamesOf`. */
  spelledLike(text: string): GraphNode[];
  /** How many nodes have each kind, each label, and each property. */
  kinds(): ReadonlyMap<string, number>;
  labels(): ReadonlyMap<string, number>;
  props(): ReadonlyMap<string, number>;
  /** The nodes whose text another has too. Code is left out, and so are nodes that have only a title. */
  repeated(): ReadonlySet<GraphNode>;
  byId(id: string): GraphNode | undefined;
  /** The nodes that go by a name: an id, title, alias, file, route or key, the closest first. See `nameKey`. */
  named(key: string): Named[];
  sections(node: GraphNode): NodeSection[];
  /** Every edge that starts or ends at the node, asserted ones first. */
  edges(node: GraphNode): Edge[];
  /** Reads no further than the first edge that passes. */
  hasEdge(node: GraphNode, passes: (edge: BareEdge) => boolean): boolean;
  degree(node: GraphNode): number;
  problems(): Problem[];
}

/** The indices of every node but the stubs. */
export function realNodes(graph: Graph): RangeSet {
  return RangeSet.ofRanges([[0, graph.nodeCount]]).without(graph.tagged("stub"));
}

export function indicesOf(nodes: Iterable<GraphNode>): RangeSet {
  return RangeSet.of(Array.from(nodes, ({ index }) => index));
}

export function nodesAt(graph: Graph, indices: Iterable<number>): GraphNode[] {
  return Array.from(indices, (index) => graph.node(index));
}

/** How many nodes have each label, not counting stubs. */
export function realLabels(graph: Graph): Map<string, number> {
  const counts = new Map(graph.labels());
  for (const { labels } of graph.stubs()) counts.set(labels[0], (counts.get(labels[0]) ?? 1) - 1);
  return new Map([...counts].filter(([, count]) => count > 0));
}
