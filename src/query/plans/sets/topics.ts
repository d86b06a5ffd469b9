// Words that pick members by a name: "the order API" is what a controller or tag exposes, "the mail settings" a prefix.
import { perObject, remembering, sum, unique } from "../../../base/collections.js";
import { RangeSet } from "../../../base/range-set.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { partsOf, stemOf, termsOf } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import { type GraphNode, nodesAt } from "../../../index/graph/model.js";
import { bareTitle, textProp } from "../../../index/graph/names.js";
import { parseQuery, type QueryTerm } from "../../../index/search/query.js";
import type { TextIndex } from "../../../index/search/text-index.js";
import type { Conditions } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { relatedTo } from "../../tools/relations.js";
import { type Selected, type Selection, select } from "../../tools/selection.js";
import { joinWords, type Word } from "../words.js";
import type { NodeType } from "./node-types.js";
import { keyPrefixes, underKeys } from "./referents.js";
import { valuesAmong } from "./values.js";

interface Match {
  where: Conditions;
  /** True when the words are just the group's name. */
  exact: boolean;
  /** The words that the name lacks. */
  rest: string[];
}

export interface Topic extends Match {
  words: Word[];
}

/** How much a name loses for having words that the question lacks. */
const EXTRA_WORD_COST = 0.3;
/** What the names of the things that expose endpoints have in common. */
const GENERIC = /(?:[_-]?(?:api|controller|routes?|router|resource|handlers?|views?|viewset|impl))+$/i;

const stemsOf = remembering((name: string): string[] => unique(wordsOf(name).flatMap(partsOf).map(stemOf)));
const ids = (nodes: GraphNode[]): Conditions => ({ id: unique(nodes.map(({ id }) => id)) });

/** What some runs of words pick: one group by name, a group for each run, or else the members that have the words. */
export function topicOf(
  ontology: Ontology,
  runs: Word[][],
  type: NodeType,
  chosen: Selection,
  byTitle: boolean,
): Topic | undefined {
  const words = runs.flat();
  // A route that was not found is no topic.
  if (!words.length || words.some(({ text }) => text.startsWith("/"))) return undefined;
  const having = (where: Conditions, from: Selection = type.filter): Selected =>
    select(ontology, { ...from, where: { ...from.where, ...where } });
  const named = (some: Word[]): Match | undefined => groupNamed(ontology, joinWords(some), type, byTitle);
  const whole = named(words);
  const each = !whole || whole.rest.length ? runs.filter(({ length }) => length).map(named) : [];
  const groups = each.flatMap((match) => (match && !match.rest.length && !match.where.id ? match : []));
  if (groups.length > 1 && groups.length === each.length)
    return {
      where: ids(groups.flatMap(({ where }) => nodesAt(ontology.graph, having(where).members()))),
      exact: groups.every(({ exact }) => exact),
      rest: [],
      words,
    };
  if (whole) return { ...whole, words };
  const where = { text: joinWords(words) };
  const picks = !words.some(({ isEveryday }) => isEveryday) && !having(where, chosen).isEmpty();
  return picks ? { where, exact: false, rest: [], words } : undefined;
}

function groupNamed(
  ontology: Ontology,
  words: string,
  { family, filter }: NodeType,
  byTitle: boolean,
): Match | undefined {
  const {
    graph,
    searcher: { index },
  } = ontology;
  const terms = parseQuery(index, words).filter(({ compound }) => !compound);
  const nearest = nearestTo(index, terms);
  if (family === "endpoint") {
    const { members, exposers } = endpointsOf(ontology)(select(ontology, filter).members());
    const nameOf = ({ title }: GraphNode): string => title.replace(/\.[a-z]{2,3}$/, "").replace(GENERIC, "");
    const exposed = nearest(exposers, nameOf, (chosen) => ({ "in:exposes": chosen.map(({ id }) => id) }));
    const routed = nearest(members, ({ title, props }) => `${title} ${props.route ?? ""}`, ids, 0);
    return routed && routed.rest.length < (exposed?.rest.length ?? Infinity) ? { ...routed, exact: false } : exposed;
  }
  if (family === "setting" || family === "reader") {
    const prefixes = keyPrefixes(graph);
    // Words that spell a key out mean that key. Words that only describe one mean the settings around it.
    const widened = (key: string): string => {
      const isLeaf = key.split(".").length > 2 && !prefixes.some((other) => other.startsWith(`${key}.`));
      return isLeaf && !stemsOf(key).every((stem) => stemsOf(words).includes(stem)) ? key.replace(/\.[^.]*$/, "") : key;
    };
    const variables = prefixes.filter(
      (key) => /^[A-Z\d_]+$/.test(key) && termsOf(words).every((term) => stemsOf(key).includes(term)),
    );
    return nearest(prefixes, String, (keys) => underKeys(unique([...keys.map(widened), ...variables])));
  }
  // "dead links" for the category `broken-url`, and "the checkout feature".
  const members = select(ontology, filter).members();
  const categories = categoriesOf(ontology)(members).filter((name) => stemsOf(name).length === stemsOf(words).length);
  const titled = byTitle ? nodesAt(graph, titledLike(index, terms).and(members)) : [];
  const matches = [
    nearest(categories, String, (category) => ({ category })),
    nearest(titled, ({ title }) => bareTitle(title).split(" — ")[0] ?? "", ids),
  ];
  return matches.find((match) => match?.rest.length === 0);
}

const endpointsOf = perObject(({ graph }: Ontology) =>
  perObject((indices: RangeSet) => {
    const members = nodesAt(graph, indices);
    const exposers = unique(members.flatMap((member) => [...relatedTo(graph, "out:exposes", member).keys()]));
    return { members, exposers };
  }),
);

const categoriesOf = perObject(({ graph }: Ontology) =>
  perObject((members: RangeSet): string[] => {
    if (graph.listedValues().get("category")?.isWhole) return valuesAmong(graph, members, "category");
    const holders = nodesAt(graph, graph.tagged("prop", "category").and(members));
    return unique(holders.flatMap((holder) => textProp(holder, "category") ?? []));
  }),
);

/** The nodes whose titles may have every one of the terms, each in one of its forms or written as two words. */
function titledLike(index: TextIndex, terms: readonly QueryTerm[]): RangeSet {
  const byTerm = terms.map(({ term, variants }) => {
    const forms = unique([term, ...variants.map((variant) => variant.term)]);
    const halves = forms
      .flatMap((form) => Array.from(form, (_, cut) => [form.slice(0, cut), form.slice(cut)]))
      .map((pair) => pair.filter((half) => !STOP_WORDS.has(half)))
      .filter((pair) => pair.every((half) => index.has(half)))
      .map((pair) => RangeSet.intersection(pair.map((half) => index.titledWith([half]))));
    return RangeSet.union([index.titledWith(forms), ...halves]);
  });
  return RangeSet.intersection(byTerm);
}

type Nearest = <Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  whereOf: (chosen: Item[]) => Conditions,
  extraCost?: number,
) => Match | undefined;

/** Finds the items whose names are nearest to the words, if they have half of them. */
function nearestTo(index: TextIndex, terms: readonly QueryTerm[]): Nearest {
  return (items, nameOf, whereOf, extraCost = EXTRA_WORD_COST) => {
    const fits = items.map((item) => {
      const stems = stemsOf(nameOf(item));
      const forms = [...stems, ...stems.slice(1).map((stem, i) => `${stems[i]}${stem}`)];
      const strength = ({ term, variants }: QueryTerm): number =>
        Math.max(
          Number(forms.includes(term)),
          ...variants.map((other) => (forms.includes(other.term) ? other.weight : 0)),
        );
      const rest = terms.filter((term) => !strength(term));
      const recall = sum(terms.map(strength)) / terms.length;
      const extra = Math.max(0, 1 - (terms.length - rest.length) / (stems.length || 1));
      return { item, rest, recall, fit: recall * (1 - extraCost * extra) };
    });
    const [best] = fits.toSorted((a, b) => b.fit - a.fit);
    if (!best || !(best.recall >= 0.5)) return undefined;
    // The other words must at least be said of the same thing somewhere: "the billing data API" is not the data API.
    if (best.rest.length && !index.nodesWithAll(terms.map(({ term, variants }) => variants[0]?.term ?? term)).length)
      return undefined;
    const chosen = fits.filter(({ fit }) => fit === best.fit).map(({ item }) => item);
    return { where: whereOf(chosen), exact: best.fit === 1, rest: unique(best.rest.map(({ word }) => word)) };
  };
}
