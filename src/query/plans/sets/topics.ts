// Words that pick members by a group's name: "the order API" is what a controller or tag exposes.
import { remembering, sum, unique } from "../../../base/collections.js";
import { partsOf, stemOf, termsOf } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { bareTitle, textProp } from "../../../index/graph/names.js";
import { parseQuery, type QueryTerm } from "../../../index/search/query.js";
import type { Filter } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { relatedTo } from "../../tools/relations.js";
import type { NodeType } from "./node-types.js";
import { keyPrefixes, underKeys } from "./referents.js";

export interface Topic {
  filter: Filter;
  /** True when the words are just the group's name. */
  exact: boolean;
  /** The words that the name lacks. */
  rest: string[];
}

/** How much a name loses for having words that the question lacks. */
const EXTRA_WORD_COST = 0.3;
/** What the names of groups have in common. */
const GENERIC = new Set(termsOf("api controller routes router resource handler view impl index init py go ts js rb"));

const stemsOf = remembering((name: string): string[] => wordsOf(name).flatMap(partsOf).map(stemOf));

interface Choice<Item> extends Omit<Topic, "filter"> {
  items: Item[];
}

/** The items whose names are nearest to the words, if they have half of them. A name's other words cost `extraCost`. */
function nearest<Item>(
  ontology: Ontology,
  words: string,
  items: Item[],
  nameOf: (item: Item) => string,
  extraCost = EXTRA_WORD_COST,
): Choice<Item> | undefined {
  const { index } = ontology.searcher;
  const terms = parseQuery(index, words).filter(({ compound }) => !compound);
  const fits = items.map((item) => {
    const stems = unique(stemsOf(nameOf(item))).filter(
      (stem) => !GENERIC.has(stem) || terms.some(({ term }) => term === stem),
    );
    const forms = [...stems, ...stems.slice(1).map((stem, i) => `${stems[i]}${stem}`)];
    const strength = ({ term, variants }: QueryTerm): number =>
      Math.max(
        Number(forms.includes(term)),
        ...variants.map((variant) => (forms.includes(variant.term) ? variant.weight : 0)),
      );
    const rest = terms.filter((term) => !strength(term));
    const recall = sum(terms.map(strength)) / terms.length;
    const extra = Math.max(0, 1 - (terms.length - rest.length) / stems.length);
    return { item, rest, recall, fit: recall * (1 - extraCost * extra) };
  });
  const [best] = fits.toSorted((a, b) => b.fit - a.fit);
  if (!best || !(best.recall >= 0.5)) return undefined;
  // The other words must at least be said of the same thing somewhere: "the billing data API" is not the data API.
  if (best.rest.length && !index.nodesWithAll(terms.map(({ term, variants }) => variants[0]?.term ?? term)).length)
    return undefined;
  return {
    items: fits.filter(({ fit }) => fit === best.fit).map(({ item }) => item),
    exact: best.fit === 1,
    rest: unique(best.rest.map(({ word }) => word)),
  };
}

const ids = (nodes: GraphNode[]): string[] => nodes.map(({ id }) => id);

/** The ways in which the words may pick some of the members by name, the likeliest first. */
export function topicsOf(ontology: Ontology, words: string, { family }: NodeType, members: GraphNode[]): Topic[] {
  const { graph } = ontology;
  const topic = <Item>(
    items: Item[],
    nameOf: (item: Item) => string,
    filterOf: (chosen: Item[]) => Filter,
  ): Topic[] => {
    const choice = nearest(ontology, words, items, nameOf);
    return choice ? [{ ...choice, filter: filterOf(choice.items) }] : [];
  };
  if (family === "endpoint") {
    const exposers = unique(members.flatMap((member) => [...relatedTo(graph, "out:exposes", member).keys()]));
    const nameOf = (node: GraphNode): string =>
      node.kind === "file" ? (node.location?.path.split("/").slice(-1).join() ?? "") : node.title;
    const described = ({ title, props }: GraphNode): string => `${title} ${props.route ?? ""} ${props.handler ?? ""}`;
    const having = nearest(ontology, words, members, described, 0);
    return [
      ...topic(exposers, nameOf, (chosen) => ({ where: { "in:exposes": ids(chosen) } })),
      ...(having ? [{ filter: { where: { id: ids(having.items) } }, exact: false, rest: having.rest }] : []),
    ].sort((a, b) => a.rest.length - b.rest.length);
  }
  if (family === "setting" || family === "reader") {
    const prefixes = keyPrefixes(graph);
    // Words that spell a key out mean that key. Words that only describe one mean the settings around it.
    const widened = (key: string): string => {
      const isLeaf = key.split(".").length > 2 && !prefixes.some((other) => other.startsWith(`${key}.`));
      return isLeaf && !stemsOf(key).every((stem) => stemsOf(words).includes(stem))
        ? key.slice(0, key.lastIndexOf("."))
        : key;
    };
    const having = prefixes.filter(
      (key) => !key.includes(".") && termsOf(words).every((term) => stemsOf(key).includes(term)),
    );
    return topic(prefixes, String, (keys) => underKeys(unique([...keys.map(widened), ...having])));
  }
  const categories = unique(members.flatMap((member) => textProp(member, "category") ?? []));
  const alike = categories.filter((category) => stemsOf(category).length === stemsOf(words).length);
  return topic(alike, String, (category) => ({ where: { category } })).filter(({ rest }) => !rest.length);
}

/** The members that the words name: "the checkout feature". */
export function titledBy(ontology: Ontology, words: string, members: GraphNode[]): Topic[] {
  const nameOf = ({ title }: GraphNode): string => bareTitle(title).split(" — ")[0] ?? "";
  const choice = nearest(ontology, words, members, nameOf);
  return choice && !choice.rest.length ? [{ ...choice, filter: { where: { id: ids(choice.items) } } }] : [];
}
