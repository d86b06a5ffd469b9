// A filter, with links to other selections: "controllers that expose more than two DELETE endpoints".
import { LRUCache } from "lru-cache";
import { perObject } from "../../base/collections.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import type { Scalar } from "../../sources/substrate/records.js";
import { conditionsOf, describeConditions, type Filter, filterTest, nodesWithIds } from "./filter.js";
import { candidatesFor } from "./filter-candidates.js";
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
  const filter = { ...selection, where };
  const passes = filterTest(ontology, filter);
  const isLinked = (node: GraphNode): boolean =>
    links.every(({ min, max, paths }) => {
      const count = paths(node).length;
      return min <= count && count <= max;
    });
  const linked = required.find(({ holders }) => holders)?.holders;
  const either = selection.either?.map((one) => select(ontology, one));
  const heldBy = new Map(either?.flatMap((one) => one.nodes.map((node) => [node, one] as const)));
  const candidates = either ? [...heldBy.keys()] : (linked ?? candidatesFor(ontology, filter));
  const nodes = candidates.filter((node) => passes(node) && isLinked(node));
  return {
    nodes: nodes.sort((a, b) => a.index - b.index),
    edgesTo: (node) => [
      ...required.flatMap(({ paths }) => paths(node)[0] ?? []),
      ...(heldBy.get(node)?.edgesTo(node) ?? []),
    ],
  };
}

/** The paths by which each node has a link. `holders`, where it is given, is every node that has any. */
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
