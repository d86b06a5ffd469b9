// The nodes that may pass a filter, from the index, so that a filter does not have to be tried on every node.
import { sum, unique } from "../../base/collections.js";
import { wordsOf } from "../../base/text/words.js";
import type { GraphNode } from "../../index/graph/model.js";
import { KEY_PROPS, MAX_NAME_WORDS, nameKey } from "../../index/graph/names.js";
import { scoreLexically } from "../../index/search/lexical.js";
import { conditionsOf, type Filter, type FilterCondition, isOwnProperty, valueTest } from "./filter.js";
import type { Ontology } from "./ontology.js";

/** Every node that meets a condition, and perhaps others. */
interface Listing {
  /** About how many there are, known without reading them. */
  size: number;
  read: () => GraphNode[];
}

/** The shortest listing of any of the conditions. Where the index has none, as for `edge`, every node. */
export function candidatesFor(ontology: Ontology, filter: Filter): readonly GraphNode[] {
  const listings = conditionsOf(filter).flatMap((condition) => listingOf(ontology, condition) ?? []);
  const [shortest] = listings.sort((a, b) => a.size - b.size);
  return shortest ? unique(shortest.read()) : ontology.graph.nodes;
}

function listingOf({ graph, searcher }: Ontology, [key, values]: FilterCondition): Listing | undefined {
  const matches = valueTest(values);
  const tagged = (counts: [string, number][], read: (tag: string) => GraphNode[]): Listing => ({
    size: sum(counts.map(([, count]) => count)),
    read: () => counts.flatMap(([tag]) => read(tag)),
  });
  const matching = (counts: ReadonlyMap<string, number>): [string, number][] =>
    [...counts].filter(([tag]) => matches(tag));
  const withAnyOf = (props: readonly string[]): Listing =>
    tagged(
      props.map((prop) => [prop, graph.props().get(prop) ?? 0]),
      (prop) => graph.withProp(prop),
    );
  switch (key) {
    case "id": {
      const nodes = values.flatMap((id) => graph.byId(String(id)) ?? []);
      return nodes.length === values.length ? { size: nodes.length, read: () => nodes } : undefined;
    }
    case "title": {
      const titles = values.map(String);
      if (!titles.every(isIndexedName)) return undefined;
      const nodes = titles.flatMap((title) => graph.named(nameKey(title)).map(({ node }) => node));
      return { size: nodes.length, read: () => nodes };
    }
    case "kind":
      return tagged(matching(graph.kinds()), (kind) => graph.ofKind(kind));
    case "label":
      return tagged(matching(graph.labels()), (label) => graph.withLabel(label));
    case "path": {
      const perFile = graph.nodeCount / graph.paths().length;
      const paths = graph.paths().filter(matches);
      return tagged(
        paths.map((path) => [path, perFile]),
        (path) => graph.inFile(path),
      );
    }
    case "key":
      return withAnyOf(KEY_PROPS);
    case "text": {
      const rarest = values.flatMap((value) => {
        const uses = scoreLexically(searcher.index, String(value)).terms.map(({ uses }) => uses);
        return uses.sort((a, b) => a.nodeCount - b.nodeCount).slice(0, 1);
      });
      return {
        size: sum(rarest.map(({ nodeCount }) => nodeCount)),
        read: () => rarest.flatMap(({ nodes }) => Array.from(nodes, (index) => graph.node(index))),
      };
    }
    default:
      return isOwnProperty(key) ? withAnyOf([key]) : undefined;
  }
}

function isIndexedName(title: string): boolean {
  const { length } = wordsOf(title);
  return !/^\*|\*$/.test(title) && length > 0 && length <= MAX_NAME_WORDS;
}
