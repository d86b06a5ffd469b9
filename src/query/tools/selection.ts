// A filter, with links to other selections: "controllers that expose more than two DELETE endpoints".
import { LRUCache } from "lru-cache";
import { perObject, unique } from "../../base/collections.js";
import { fold } from "../../base/text/words.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import type { Scalar } from "../../sources/substrate/records.js";
import { conditionsOf, describeConditions, type Filter, filterTest, nodesWithIds } from "./filter.js";
import type { Ontology } from "./ontology.js";
import { describeRelation, isRelation, relatedTo, relatedToAny, reversed } from "./relations.js";

/** The relation of a node to itself, by which one selection narrows another. */
export const IS = "is";

export interface RelationTest {
  /** `IS`, or a relation as a filter names it. */
  relation: string;
  /** By default, any other node. */
  to?: Selection;
  /** How many of those the node has the relation to: by default at least one, and with only a `max` at least none. */
  min?: number;
  max?: number;
}

export interface Selection extends Filter {
  links?: RelationTest[];
  /** A node must be in one of these too. */
  either?: Selection[];
}

export interface Selected {
  /** In file order. */
  nodes: GraphNode[];
  /** The edges by which a node has the links that it must have. */
  edgesTo: (node: GraphNode) => Edge[];
}

/** One path to each node that this one is linked to. */
type Paths = (node: GraphNode) => Edge[][];

/** The readings of one question try the same selections again and again. */
const recent = perObject((_: Graph) => new LRUCache<string, Selected>({ max: 32 }));

export function select(ontology: Ontology, selection: Selection): Selected {
  const key = JSON.stringify(selection);
  const selected = recent(ontology.graph).get(key) ?? selectAfresh(ontology, selection);
  recent(ontology.graph).set(key, selected);
  return selected;
}

function selectAfresh(ontology: Ontology, selection: Selection): Selected {
  const conditions = conditionsOf({ where: selection.where });
  const named = conditions.flatMap(([relation, id]) =>
    isRelation(relation) ? { relation, to: { where: { id } } } : [],
  );
  const links = [...named, ...(selection.links ?? [])].map(({ min, max, ...link }: RelationTest) => ({
    min: min ?? (max === undefined ? 1 : 0),
    max: max ?? Infinity,
    ...followed(ontology, link),
  }));
  const required = links.filter(({ min }) => min > 0);
  const where = Object.fromEntries(conditions.filter(([key]) => !isRelation(key)));
  const passes = filterTest(ontology, { ...selection, where });
  const isLinked = (node: GraphNode): boolean =>
    links.every(({ min, max, paths }) => ((count) => min <= count && count <= max)(paths(node).length));
  const linked = required.find(({ holders }) => holders)?.holders;
  const either = selection.either?.map((one) => select(ontology, one));
  const heldBy = new Map(either?.flatMap((one) => one.nodes.map((node) => [node, one] as const)));
  const nodes = (either ? [...heldBy.keys()] : (linked ?? candidates(ontology.graph, selection))).filter(
    (node) => passes(node) && isLinked(node),
  );
  return {
    nodes: nodes.sort((a, b) => a.index - b.index),
    edgesTo: (node) => [
      ...required.flatMap(({ paths }) => paths(node)[0] ?? []),
      ...(heldBy.get(node)?.edgesTo(node) ?? []),
    ],
  };
}

/** With `holders`, only those have the link at all. */
export function followed(ontology: Ontology, { relation, to }: RelationTest): { paths: Paths; holders?: GraphNode[] } {
  const { graph } = ontology;
  if (!to) {
    const others = (node: GraphNode): [GraphNode, Edge[]][] => [...relatedTo(graph, reversed(relation), node)];
    return { paths: (node) => others(node).flatMap(([other, path]) => (other === node ? [] : [path])) };
  }
  const ids = idsIn(to);
  // A stub passes no filter, but what is linked to it can be asked for.
  const others = ids && Object.keys(to).length === 1 ? nodesWithIds(graph, ids) : select(ontology, to).nodes;
  const paths = relation === IS ? new Map(others.map((node) => [node, [[]]])) : relatedToAny(graph, relation, others);
  return { paths: (node) => paths.get(node) ?? [], holders: [...paths.keys()] };
}

function idsIn({ where }: Filter): Scalar[] | undefined {
  return where?.id !== undefined && Object.keys(where).length === 1 ? [where.id].flat() : undefined;
}

/** The fewest nodes that the graph can give without a search, among which are all that pass. */
function candidates(graph: Graph, { labels, kinds, where }: Filter): GraphNode[] {
  const under = (names: string[] | undefined, held: ReadonlyMap<string, number>): string[] | undefined =>
    names?.length && !names.some((name) => name.includes("*"))
      ? [...held.keys()].filter((one) => names.some((name) => fold(name) === fold(one)))
      : undefined;
  const identified = [where?.id ?? []].flat().map((id) => graph.byId(String(id)));
  if (identified.length && identified.every((node) => node !== undefined)) return unique(identified);
  const paths = [where?.path ?? []].flat().map((path) => fold(String(path)).replace(/^\*|\*$/g, ""));
  const mayFit = (path: string): boolean => paths.some((part) => fold(path).includes(part));
  return (
    (paths.length ? graph.paths().flatMap((path) => (mayFit(path) ? graph.inFile(path) : [])) : undefined) ??
    under(kinds, graph.kinds())?.flatMap((kind) => graph.ofKind(kind)) ??
    unique(under(labels, graph.labels())?.flatMap((label) => graph.withLabel(label)) ?? graph.nodes)
  );
}

/** In words: `kind is class and it contains at least 3 nodes (kind is method)`. */
export function describeSelection(selection: Selection): string {
  const links = (selection.links ?? []).map(({ relation, to = {}, min, max }) => {
    const ids = idsIn(to);
    const described = describeSelection(to);
    if (relation === IS) return max === 0 ? `not (${described})` : described;
    const counts = min === max ? [min && `exactly ${min}`] : [min && `at least ${min}`, max && `at most ${max}`];
    const count = counts.filter(Boolean).join(" and ");
    const sort = Object.keys(to).length ? ` where (${described})` : "";
    const others = ids && !count ? ids.join(" or ") : `${count ? `${count} nodes` : "a node"}${sort}`;
    return describeRelation(relation, others, max === 0);
  });
  const either = selection.either?.map((one) => `(${describeSelection(one)})`).join(" or ");
  return [...describeConditions(selection), ...links, ...(either ? [`(${either})`] : [])].join(" and ") || "every node";
}
