// The types of thing that a question can ask for: the graph's own labels and kinds, and common words for them.
import { append, groupBy, perObject } from "../../../base/collections.js";
import { RangeSet } from "../../../base/range-set.js";
import { partsOf, termsOf } from "../../../base/text/terms.js";
import { type Graph, type GraphNode, nodesAt } from "../../../index/graph/model.js";
import { FINDING_LABELS } from "../../../index/graph/roles.js";
import type { Filter } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { phraseKey } from "../words.js";

export interface NodeType {
  /** In the plural, for people. */
  name: string;
  filter: Filter;
  /** What the word means when it is used loosely: the functions that call something are methods too. */
  loosely?: Filter;
  /** Endpoints and settings come in named groups. A `reader` is a place that reads a setting; `any` is "items". */
  family?: "endpoint" | "setting" | "reader" | "test" | "any";
  /** The word has this meaning only where nothing else fits: "operations" for endpoints. */
  weak?: boolean;
  /** The graph has no such type, and other nodes stand in for it. */
  standsIn?: boolean;
}

export const ANY_TYPE: NodeType = { name: "nodes", filter: {}, family: "any" };

const CALLABLES = ["function", "method", "constructor", "test"];
const TYPES = ["class", "interface", "struct", "trait", "record", "enum", "type"];
const READERS = ["config-key-consumer", "config-properties-class"];

const WORDS_FOR_LABELS: [words: string, labels: readonly string[]][] = [
  ["finding, issue, bug, problem, defect, risk", FINDING_LABELS],
  ["backlog item, backlog, refactor, refactoring item, ticket, tech debt", ["RefactoringScope"]],
  ["documentation gap, docs gap", ["DocGap"]],
  ["missing test, coverage gap", ["TestGap"]],
  ["decision, decision record", ["ADR"]],
  ["adr candidate, candidate adr, implicit decision", ["ImplicitADR"]],
  ["document, documentation, doc page", ["Doc"]],
];
const WORDS_FOR_KINDS: [words: string, kinds: string[], loosely?: string[]][] = [
  ["function, func, fn, routine", ["function"], CALLABLES],
  ["method", ["method"]],
  ["class", ["class"], TYPES],
  ["type", TYPES],
  ["file, source file, module", ["file"]],
  ["dependency, library, dep, we depend on, project depend on, repo depend on, third party package", ["dependency"]],
  ["ui route, frontend route, front end route, spa route, page, screen", ["route"]],
  ["namespace, config namespace, configuration namespace, configuration prefix, config section", ["config-prefix"]],
  ["configuration properties class, properties class", ["config-properties-class"]],
  ["api tag", ["openapi-tag"]],
];
const WORDS_FOR_ENDPOINTS = "endpoint, route, api, api operation, api call, api surface, handler method";
const WEAK_WORDS_FOR_ENDPOINTS = "handler, operation, op, call, method, path, url, action";
const WORDS_FOR_SETTINGS =
  "setting, config, configuration, config key, configuration key, config value, key, property, " +
  "env, env var, env variable, environment variable";
const WORDS_FOR_TESTS = "test, test case, spec, unit test, test function, test method, test code";
const WORDS_FOR_ANY =
  "node, item, entry, thing, ones, everything, anything, stuff, place, spot, location, code, symbol";

export interface NodeTypes {
  /** By `phraseKey`, the likeliest meaning first. */
  byWord: Map<string, NodeType[]>;
  endpoints?: NodeType;
  readers?: NodeType;
  /** All that is not code or documents. */
  records?: NodeType;
}

const pluralOf = (name: string): string =>
  `${partsOf(name)
    .join(" ")
    .replace(/y$/, "ie")
    .replace(/(?<=ss|x)$/, "e")}s`;

export const nodeTypesOf: (ontology: Ontology) => NodeTypes = perObject(({ graph, settings }: Ontology): NodeTypes => {
  const [labels, kinds] = [[...graph.labels().keys()], [...graph.kinds().keys()]];
  const byWord = new Map<string, NodeType[]>();
  /** The first phrase names the type. Nothing is added for a type that the graph lacks. */
  const add = (phrases: string, filter: Filter | undefined, more?: Partial<NodeType>): NodeType | undefined => {
    const type = filter && { name: pluralOf(phrases.split(", ")[0] ?? ""), filter, ...more };
    for (const key of type ? phrases.split(", ").map(phraseKey) : []) append(byWord, key, type);
    return type;
  };
  const addNew: typeof add = (phrase, ...type) =>
    byWord.get(phraseKey(phrase))?.some(({ weak }) => !weak) ? undefined : add(phrase, ...type);
  const present = (key: "kinds" | "labels", wanted: readonly string[] = []): Filter | undefined => {
    const held = wanted.filter((name) => graph[key]().has(name));
    return held.length ? { [key]: held } : undefined;
  };
  const familyOf = (kind: string): Partial<NodeType> => ({
    family: kind === "controller-method" ? "endpoint" : READERS.includes(kind) ? "reader" : undefined,
  });

  for (const [words, wanted] of WORDS_FOR_LABELS) add(words, present("labels", wanted));
  for (const [words, strict, loose] of WORDS_FOR_KINDS)
    add(words, present("kinds", strict) ?? present("kinds", loose), { loosely: present("kinds", loose) });
  // A hand-kept graph has kinds for what a class is for, and none for a class.
  addNew("class", present("kinds", ["controller", "service", ...READERS]), { standsIn: true });
  add("route", present("kinds", ["route"]));
  const endpoints = add(WORDS_FOR_ENDPOINTS, endpointsOf(graph), { family: "endpoint" });
  add(WEAK_WORDS_FOR_ENDPOINTS, endpoints?.filter, { ...endpoints, weak: true });
  const readers = add("config reader, config consumer, key consumer", present("kinds", READERS), {
    family: "reader",
    name: "readers",
  });
  // Where keys have no nodes, the places that read them stand for them.
  add(WORDS_FOR_SETTINGS, present("kinds", ["config-key"]) ?? readers?.filter, { family: "setting" });
  add(WORDS_FOR_TESTS, present("labels", ["Test"]), { family: "test", loosely: { where: { test: true } } });
  add("test file, test module", present("kinds", ["file"]) && { kinds: ["file"], where: { test: true } });
  add("production, prod, production code", { not: { test: true } }, { family: "any", name: "product code" });
  add(WORDS_FOR_ANY, {}, ANY_TYPE);
  for (const label of labels) addNew(label, { labels: [label] });
  for (const kind of kinds) addNew(kind, { kinds: [kind] }, { ...familyOf(kind), weak: byWord.has(phraseKey(kind)) });
  for (const group of settings.synonyms) {
    const [meant] = group.flatMap((phrase) => byWord.get(phraseKey(phrase)) ?? []);
    for (const phrase of group) addNew(phrase, meant?.filter, meant);
  }
  // A label or kind also answers to its last word: "scopes", "tags".
  const lastWord = (name: string): string => partsOf(name).at(-1) ?? "";
  for (const [word, group] of groupBy(labels, lastWord)) addNew(word, { labels: group });
  for (const [word, group] of groupBy(kinds, lastWord)) addNew(word, { kinds: group }, familyOf(group.join()));
  const records = present(
    "labels",
    labels.filter((label) => !/^(?:CodeNode|Test|Doc|Commit)$/.test(label)),
  );
  return { byWord, endpoints, readers, records: records && { name: "records", filter: records, family: "any" } };
});

/** A controller method is an endpoint even where its route is not known. In extracted code, a handler may be one. */
function endpointsOf(graph: Graph): Filter | undefined {
  if (graph.kinds().has("controller-method")) return { kinds: ["controller-method"] };
  const kinds = ["endpoint", "function", "method", "class"].filter((kind) => graph.kinds().has(kind));
  return { ...(kinds.length > 0 && { kinds }), where: { http_method: "*" } };
}

/** With fewer types than this, a shared ending is chance, and no convention. */
const MIN_SUFFIXED = 3;

const endingOf = ({ title }: GraphNode): string => /\p{Lu}\p{Ll}+(?=(?:Impl)?$)/u.exec(title.slice(-40))?.[0] ?? "";

/** Extracted code has no kind for a controller or a repository: its types say so by the end of their names. */
export function typeBySuffix({ graph, searcher }: Ontology, word: string): NodeType[] {
  const titled = searcher.index.titledWith(termsOf(`${word} ${phraseKey(word)}`));
  const named = nodesAt(graph, RangeSet.union(TYPES.map((kind) => graph.tagged("kind", kind))).and(titled));
  const fitting = [...groupBy(named, endingOf)].filter(([name]) => name && phraseKey(name) === phraseKey(word));
  const [ending, types = []] = fitting.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (types.length < MIN_SUFFIXED) return [];
  const kinds = TYPES.filter((kind) => types.some((type) => type.kind === kind));
  return [
    { name: pluralOf(ending ?? ""), filter: { kinds, where: { title: [`*${ending}`, `*${ending}Impl`] } }, weak: true },
  ];
}

export function isSameType(a: NodeType, b: NodeType): boolean {
  return a === b || (a.family !== undefined && a.family === b.family);
}
