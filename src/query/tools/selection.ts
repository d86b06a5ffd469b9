// A filter, with links to other selections: "controllers that expose more than two DELETE endpoints".
import { LRUCache } from "lru-cache";
import { lazy, perObject } from "../../base/collections.js";
import { RangeSet } from "../../base/range-set.js";
import { type Edge, type Graph, type GraphNode, indicesOf, nodesAt } from "../../index/graph/model.js";
import type { Scalar } from "../../sources/substrate/records.js";
import { conditionsOf, describeConditions, type Filter, nodesWithIds } from "./filter.js";
import { type Narrowed, narrowedBy } from "./filter-candidates.js";
import type { Ontology } from "./ontology.js";
import { describeRelation, isRelation, mayBeRelated, relatedTo, relatedToAny, reversed } from "./relations.js";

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

export interface Selected extends Narrowed {
  /** The indices of the nodes, which are in file order. */
  members: () => RangeSet;
  /** It looks no further than the first member. */
  isEmpty: () => boolean;
  /** The edges by which a node has the links that it must have. */
  edgesTo: (node: GraphNode) => Edge[];
}

interface FollowedLink {
  /** One path to each node that this one is linked to. */
  paths: (node: GraphNode) => Edge[][];
  /** Where it is given, no other node has any. */
  holders?: RangeSet;
}

/** The readings of one question try the same selections again and again. */
const recent = perObject((_: Graph) => new LRUCache<string, Selected>({ max: 32 }));

/** Nodes are read only when the result is asked about them, and only those that the index cannot tell about. */
export function select(ontology: Ontology, selection: Selection): Selected {
  const key = JSON.stringify(selection);
  const selected = recent(ontology.graph).get(key) ?? selectAfresh(ontology, selection);
  recent(ontology.graph).set(key, selected);
  return selected;
}

function selectAfresh(ontology: Ontology, selection: Selection): Selected {
  const { graph } = ontology;
  const conditions = conditionsOf({ where: selection.where });
  const named = conditions.flatMap(([relation, id]) =>
    isRelation(relation) ? { relation, to: { where: { id } } } : [],
  );
  const where = Object.fromEntries(conditions.filter(([key]) => !isRelation(key)));
  const filtered = narrowedBy(ontology, { ...selection, where });
  const either = selection.either?.map((one) => select(ontology, one));
  let { candidates } = filtered;
  if (either) candidates = candidates.and(RangeSet.union(either.map((one) => one.candidates)));
  const links = [...named, ...(selection.links ?? [])].map(({ min, max = Infinity, ...link }: RelationTest) => {
    const least = min ?? Number(max === Infinity);
    const { paths, holders } = followed(ontology, link, candidates.length);
    if (holders && least > 0) candidates = candidates.and(holders);
    return { min: least, max, paths };
  });
  const isLinked = (index: number): boolean =>
    links.every(({ min, max, paths }) => {
      const count = paths(graph.node(index)).length;
      return min <= count && count <= max;
    });
  const isExact = filtered.isExact && !links.length && !either;
  const passes = (index: number): boolean =>
    candidates.has(index) &&
    filtered.passes(index) &&
    (either?.some((one) => one.passes(index)) ?? true) &&
    isLinked(index);
  return {
    candidates,
    isExact,
    passes,
    members: lazy(() => (isExact ? candidates : candidates.filter(passes))),
    isEmpty: lazy(() => !candidates.some(passes)),
    edgesTo: (node) => [
      ...links.flatMap(({ min, paths }) => (min > 0 && paths(node)[0]) || []),
      ...(either?.findLast((one) => one.passes(node.index))?.edgesTo(node) ?? []),
    ],
  };
}

/** The paths by which each node has a link. It will be asked about `asked` nodes, and starts from the smaller side. */
export function followed(ontology: Ontology, { relation, to }: RelationTest, asked: number): FollowedLink {
  const { graph } = ontology;
  if (!to) {
    const others = (node: GraphNode): [GraphNode, Edge[]][] => [...relatedTo(graph, reversed(relation), node)];
    return { paths: (node) => others(node).flatMap(([other, path]) => (other === node ? [] : [path])) };
  }
  const fromOthers = (others: GraphNode[]): FollowedLink => {
    const paths = relation === IS ? new Map(others.map((node) => [node, [[]]])) : relatedToAny(graph, relation, others);
    return { paths: (node) => paths.get(node) ?? [], holders: indicesOf(paths.keys()) };
  };
  const ids = idsIn(to);
  // A stub passes no filter, but what is linked to it can be asked for.
  if (ids && Object.keys(to).length === 1) return fromOthers(nodesWithIds(graph, ids));
  const { candidates, passes, members } = select(ontology, to);
  if (relation === IS) return { paths: ({ index }) => (passes(index) ? [[]] : []), holders: candidates };
  if (candidates.length < asked) return fromOthers(nodesAt(graph, members()));
  const relatedToOther = perObject((other: GraphNode) => relatedTo(graph, relation, other));
  const paths = (node: GraphNode): Edge[][] =>
    mayBeRelated(graph, relation, node)
      .filter(({ index }) => passes(index))
      .map((other) => relatedToOther(other).get(node))
      .filter((path) => path !== undefined);
  return { paths: perObject(paths) };
}

function idsIn({ where }: Filter): Scalar[] | undefined {
  return where?.id !== undefined && Object.keys(where).length === 1 ? [where.id].flat() : undefined;
}

/** In words: `kind is class and it contains at least 3 nodes (kind is method)`. */
export function describeSelection(selection: Selection): string {
  const links = (selection.links ?? []).map(({ relation, to = {}, min, max }) => {
    const ids = idsIn(to);
    const described = describeSelection(to);
    if (relation === IS) return max === 0 ? `not (${described})` : described;
    const counts = min === max ? [min && `exactly ${min}`] : [min && `at least ${min}`, max && `at most ${max}`];
    const count = counts.filter(Boolean).join(" and ");
    const where = Object.keys(to).length ? ` where (${described})` : "";
    const others = ids && !count ? ids.join(" or ") : `${count ? `${count} nodes` : "a node"}${where}`;
    return describeRelation(relation, others, max === 0);
  });
  const either = selection.either?.map((one) => `(${describeSelection(one)})`).join(" or ");
  return [...describeConditions(selection), ...links, ...(either ? [`(${either})`] : [])].join(" and ") || "every node";
}
