// Words that pick a group: "the order API" is what a controller or tag exposes, "the mail settings" a prefix of keys.
import { sum, unique } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { bareTitle, configKeyOf, textProp } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { type MatchedTerm, scoreLexically } from "../../../index/search/lexical.js";
import { COMMON_SYNONYM } from "../../../index/search/query.js";
import type { Conditions } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { stemsOf } from "./tokens.js";

/** Words that a group's name misses narrow the group when they are this much of what was said, and are asides otherwise. */
const NARROWING_SHARE = 0.45;
/** How much a name loses for having words that the question lacks. */
const EXTRA_WORD_COST = 0.3;

interface Group<Item> {
  item: Item;
  stems: string[];
}

interface Choice<Item> {
  items: Item[];
  /** The question's terms that their names lack. */
  rest: MatchedTerm[];
  restShare: number;
}

/** The groups whose names are nearest to the words. */
function choose<Item>(
  { searcher: { index } }: Ontology,
  words: string[],
  groups: Group<Item>[],
): Choice<Item> | undefined {
  const terms = scoreLexically(index, words.join(" ")).terms.filter(({ compound }) => !compound);
  const total = sum(terms.map(({ value }) => value));
  const fits = groups.map(({ item, stems }) => {
    const forms = [...stems, ...stems.slice(1).map((stem, i) => `${stems[i]}${stem}`)];
    const strength = ({ term, variants }: MatchedTerm): number =>
      Math.max(
        Number(forms.includes(term)),
        ...variants.map((variant) => (forms.includes(variant.term) ? variant.weight : 0)),
      );
    const matched = terms.filter(strength);
    const recall = sum(matched.map((term) => term.value * strength(term))) / total;
    return { item, matched, fit: recall * (1 - EXTRA_WORD_COST * Math.max(0, 1 - matched.length / stems.length)) };
  });
  const best = fits.reduce((a, b) => (b.fit > a.fit ? b : a), { matched: terms, fit: 0 });
  const rest = terms.filter((term) => !best.matched.includes(term));
  // The other words must at least be said of the same thing somewhere: "the billing data API" is not the data API.
  const together = ({ uses }: MatchedTerm): boolean =>
    uses.nodes.some((node) => best.matched.every((term) => term.uses.inNode(node)));
  if (!best.fit || !rest.every(together)) return undefined;
  const items = fits.filter(({ fit }) => fit >= best.fit - 1e-9).map(({ item }) => item);
  const restShare = sum(rest.map(({ value }) => value)) / total;
  // A synonym of one word among several is too little: "lookup tables" are not the search API.
  if (rest.length && best.fit <= (1 - restShare) * COMMON_SYNONYM + 1e-9) return undefined;
  return { items, rest, restShare };
}

function nameStems(node: GraphNode): string[] {
  const generic = stemsOf(`${node.kind ?? ""} api`);
  return stemsOf(bareTitle(node.title).split(" — ")[0] ?? "").filter(
    (stem) => !generic.includes(stem) && !STOP_WORDS.has(stem),
  );
}

/** The nodes that expose some of the members, and that the words name. */
export function exposerConditions(
  ontology: Ontology,
  words: string[],
  members: readonly GraphNode[],
): Conditions | undefined {
  const { graph } = ontology;
  const exposersOf = (member: GraphNode): GraphNode[] =>
    graph
      .edges(member)
      .flatMap((edge) =>
        edge.type === "EXPOSES" && edge.target === member.index ? [otherEnd(graph, edge, member)] : [],
      );
  const choice = choose(
    ontology,
    words,
    unique(members.flatMap(exposersOf)).map((item) => ({ item, stems: nameStems(item) })),
  );
  if (!choice) return undefined;
  const exposed = members.filter((member) => exposersOf(member).some((exposer) => choice.items.includes(exposer)));
  const narrows =
    choice.restShare >= NARROWING_SHARE &&
    exposed.some((member) => choice.rest.every(({ uses }) => uses.inNode(member.index)));
  return {
    "in:exposes": choice.items.map(({ id }) => id),
    ...(narrows && { text: unique(choice.rest.map(({ word }) => word)).join(" ") }),
  };
}

/** The node of some sort that the words name: "the checkout feature". */
export function namedAmong(ontology: Ontology, words: string[], nodes: readonly GraphNode[]): GraphNode[] {
  const choice = choose(
    ontology,
    words,
    nodes.map((item) => ({ item, stems: nameStems(item) })),
  );
  return choice && choice.restShare < NARROWING_SHARE ? choice.items : [];
}

/** Every key that a member reads, and each prefix of one. */
export function keyPrefixes(members: readonly GraphNode[]): string[] {
  const segmented = unique(members.flatMap((member) => configKeyOf(member) ?? [])).map((key) => key.split("."));
  return unique(segmented.flatMap((segments) => segments.map((_, i) => segments.slice(0, i + 1).join("."))));
}

/** Words that spell a key out mean that key. Words that only describe one mean the settings around it. */
export function keyConditions(
  ontology: Ontology,
  words: string[],
  members: readonly GraphNode[],
): Conditions | undefined {
  const prefixes = keyPrefixes(members);
  const choice = choose(
    ontology,
    words,
    prefixes.map((item) => ({ item, stems: stemsOf(item) })),
  );
  if (!choice || choice.restShare >= NARROWING_SHARE) return undefined;
  const said = words.flatMap(stemsOf);
  const widened = choice.items.map((key) => {
    const isLeaf = !prefixes.some((other) => other.startsWith(`${key}.`));
    const spelled = stemsOf(key).every((stem) => said.includes(stem));
    return isLeaf && !spelled && key.split(".").length > 2 ? key.slice(0, key.lastIndexOf(".")) : key;
  });
  return underKeys(unique(widened), prefixes);
}

export function underKeys(keys: readonly string[], prefixes: readonly string[]): Conditions {
  return {
    key: keys.flatMap((key) => (prefixes.some((other) => other.startsWith(`${key}.`)) ? [key, `${key}.*`] : [key])),
  };
}

/** The category whose every word the question has, or has a synonym for, with no word left over. */
export function describedValue(
  ontology: Ontology,
  words: string[],
  members: readonly GraphNode[],
): Conditions | undefined {
  const values = unique(members.flatMap((member) => textProp(member, "category") ?? []));
  const groups = values
    .map((item) => ({ item, stems: stemsOf(item) }))
    .filter(({ stems }) => stems.length === words.length);
  const choice = choose(ontology, words, groups);
  return choice && !choice.rest.length ? { category: choice.items } : undefined;
}
