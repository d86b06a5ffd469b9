// The nodes that may pass a filter, from the index, so that a filter does not have to be tried on every node.
import { sum } from "../../base/collections.js";
import { RangeSet } from "../../base/range-set.js";
import { wordsOf } from "../../base/text/words.js";
import { type Graph, indicesOf, nodesAt, realNodes, type Tag } from "../../index/graph/model.js";
import { KEY_PROPS, MAX_NAME_WORDS, nameKey } from "../../index/graph/names.js";
import { linkedIndices } from "../../index/graph/walk.js";
import { scoreLexically } from "../../index/search/lexical.js";
import {
  conditionsOf,
  type Filter,
  type FilterCondition,
  filterTest,
  negatedConditionsOf,
  nodesWithIds,
  valueTest,
} from "./filter.js";
import type { Ontology } from "./ontology.js";
import { isRelation, relatedToAny } from "./relations.js";

export interface Narrowed {
  /** The indices of every node that passes, and perhaps of others. */
  candidates: RangeSet;
  /** There are no others. */
  isExact: boolean;
  /** It reads the node only where the index cannot tell. */
  passes: (index: number) => boolean;
}

/** Every node that meets one condition, and unless it is exact, perhaps others. */
interface Listing {
  read: () => RangeSet;
  isExact?: boolean;
  /** How many nodes' edges it takes to make. Where fewer nodes are left, it is quicker to test those. */
  cost?: number;
}

export function narrowedBy(ontology: Ontology, filter: Filter): Narrowed {
  const { graph } = ontology;
  const listings = [
    ...conditionsOf(filter).map((condition) => ({ ...listingOf(ontology, condition), isWanted: true })),
    ...negatedConditionsOf(filter).map((condition) => ({ ...listingOf(ontology, condition), isWanted: false })),
  ].sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0));
  let candidates = realNodes(graph);
  let isExact = true;
  const tested: RangeSet[] = [];
  for (const listing of listings) {
    const listed = (listing.cost ?? 0) > candidates.length ? undefined : listing.read();
    if (listed && listing.isWanted) candidates = candidates.and(listed);
    else if (listed && listing.isExact) candidates = candidates.without(listed);
    if (listed && listing.isExact) continue;
    isExact = false;
    // A node outside the listing of a negated condition passes it unread.
    tested.push(listed ?? candidates);
  }
  const [doubtful, test] = [RangeSet.union(tested), isExact ? undefined : filterTest(ontology, filter)];
  const passes = (index: number): boolean =>
    candidates.has(index) && (!test || !doubtful.has(index) || test(graph.node(index)));
  return { candidates, isExact, passes };
}

function listingOf({ graph, searcher }: Ontology, [key, values]: FilterCondition): Listing {
  const matches = valueTest(values);
  const anyOf = <Item>(items: Iterable<Item>, setOf: (item: Item) => RangeSet): RangeSet =>
    RangeSet.union(Array.from(items, (item) => setOf(item)));
  const matching = (tag: Tag, known: Iterable<string>): RangeSet =>
    anyOf([...known].filter(matches), (value) => graph.tagged(tag, value));
  const containing = (value: string): RangeSet => graph.mayContain(value.replace(/^\*|\*$/g, ""));
  const texts = values.map(String);
  switch (key) {
    case "id": {
      const withId = (id: string, node = graph.byId(id)): RangeSet => (node ? indicesOf([node]) : containing(id));
      return { read: () => anyOf(texts, withId) };
    }
    case "title": {
      const named = (title: string): RangeSet => indicesOf(graph.named(nameKey(title)).map(({ node }) => node));
      return { read: () => anyOf(texts, (title) => (isIndexedName(title) ? named(title) : containing(title))) };
    }
    case "short_name":
      return { read: () => anyOf(texts, containing) };
    case "kind":
      return { read: () => matching("kind", graph.kinds().keys()), isExact: true };
    case "label":
      return { read: () => matching("label", graph.labels().keys()), isExact: true };
    case "path":
      return { read: () => matching("path", graph.paths()), isExact: true };
    case "key":
      return { read: () => anyOf(KEY_PROPS, (prop) => graph.tagged("prop", prop)) };
    case "edge": {
      const types = [...graph.edgeTypes()].filter(([type]) => matches(type));
      const cost = sum(types.map(([, sources]) => sources));
      return { read: () => anyOf(types, ([type]) => graph.withEdge(type)), isExact: true, cost };
    }
    case "linked_kind":
      return neighboursOf(graph, matching("kind", graph.kinds().keys()));
    case "linked_label":
      return neighboursOf(graph, matching("label", graph.labels().keys()));
    case "text": {
      const withWords = (text: string): RangeSet =>
        RangeSet.intersection(scoreLexically(searcher.index, text).terms.map(({ uses }) => RangeSet.of(uses.nodes)));
      return { read: () => anyOf(texts, withWords), isExact: true };
    }
  }
  if (isRelation(key))
    return { read: () => indicesOf(relatedToAny(graph, key, nodesWithIds(graph, values)).keys()), isExact: true };
  const listed = graph.listedValues().get(key);
  if (!listed?.isWhole) return { read: () => graph.tagged("prop", key) };
  const read = (): RangeSet => anyOf(listed.values.filter(matches), (one) => graph.tagged("value", `${key} ${one}`));
  return { read, isExact: true };
}

function neighboursOf(graph: Graph, others: RangeSet): Listing {
  const around = (): number[] => nodesAt(graph, others).flatMap((other) => linkedIndices(graph, other));
  return { read: () => RangeSet.of(around()), isExact: true, cost: others.length };
}

function isIndexedName(title: string): boolean {
  const { length } = wordsOf(title);
  return !/^\*|\*$/.test(title) && length > 0 && length <= MAX_NAME_WORDS;
}
