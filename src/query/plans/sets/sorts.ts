// The sorts of thing that a question can ask for: the graph's own labels and kinds, and common words for them.
import { at, groupBy, perObject, unique } from "../../../base/collections.js";
import type { Graph } from "../../../index/graph/model.js";
import { configKeyOf } from "../../../index/graph/names.js";
import { FINDING_LABELS } from "../../../index/graph/roles.js";
import type { Filter } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { stemsOf, type Tokens, take } from "./tokens.js";

export interface Sort {
  stems: string[];
  filter: Filter;
  /** Endpoints are grouped by what exposes them, and readers by their keys. `any` is a word such as "items". */
  family?: "endpoint" | "reader" | "any";
}

export const ANY_SORT: Sort = { stems: [], filter: {}, family: "any" };

export interface Sorts {
  /** The longest phrase first. */
  all: Sort[];
  endpoints: Sort | undefined;
  readers: Sort | undefined;
}

const WORDS_FOR_LABELS: [words: string, labels: readonly string[]][] = [
  ["finding, issue, bug, problem, defect, risk", FINDING_LABELS],
  ["backlog item, backlog, refactor, refactoring item, ticket, tech debt", ["RefactoringScope"]],
  ["documentation gap, docs gap", ["DocGap"]],
  ["missing test, coverage gap", ["TestGap"]],
  ["decision, decision record", ["ADR"]],
  ["adr candidate, candidate adr, implicit decision", ["ImplicitADR"]],
  ["document, documentation, doc page", ["Doc"]],
];
const WORDS_FOR_KINDS: [words: string, kind: string][] = [
  ["ui route, frontend route, front end route, spa route, page, screen", "route"],
  ["config namespace, configuration namespace, configuration prefix, config section", "config-prefix"],
  ["configuration key, config key, setting, environment variable, env var", "config-key"],
  ["configuration properties class, properties class", "config-properties-class"],
];
const WORDS_FOR_ENDPOINTS =
  "endpoint, api endpoint, api operation, api route, api call, http route, rest route, handler, route";
const WORDS_FOR_READERS =
  "reader, consumer, config consumer, config key, configuration key, setting, config value, config property, env var, environment variable, key";
const WORDS_FOR_ANY = "node, item, entry, record, thing, one, everything, place";

export const sortsOf: (ontology: Ontology) => Sorts = perObject(({ graph, settings }: Ontology): Sorts => {
  const real = graph.nodes.filter((node) => !node.stub);
  const labels = unique(real.flatMap((node) => node.labels));
  const kinds = unique(real.flatMap((node) => node.kind ?? []));
  const byPhrase = new Map<string, Sort>();
  const add = (phrases: string, filter: Filter | undefined, family?: Sort["family"]): Sort | undefined => {
    for (const stems of phrases.split(", ").map(stemsOf)) {
      if (filter && stems.length && !byPhrase.has(stems.join(" ")))
        byPhrase.set(stems.join(" "), { stems, filter, family });
    }
    return filter && { stems: [], filter, family };
  };
  const endpointFilter = endpointsOf(graph);
  const readerFilter = readersOf(graph);
  const familyOf = (kind: string): Sort["family"] =>
    endpointFilter?.kinds?.includes(kind) ? "endpoint" : readerFilter?.kinds?.includes(kind) ? "reader" : undefined;
  const present = (wanted: readonly string[]): Filter | undefined => {
    const held = wanted.filter((label) => labels.includes(label));
    return held.length ? { labels: held } : undefined;
  };

  // The first meaning of a phrase holds. "Finding" and "endpoint" mean more than the label or kind of that name.
  add("finding", present(FINDING_LABELS));
  add("endpoint", endpointFilter, "endpoint");
  for (const label of labels) add(label, { labels: [label] });
  for (const kind of kinds) add(kind, { kinds: [kind] }, familyOf(kind));
  for (const group of settings.synonyms) {
    const meant = group.map((phrase) => byPhrase.get(stemsOf(phrase).join(" "))).find(Boolean);
    add(group.join(", "), meant?.filter, meant?.family);
  }
  for (const [words, wanted] of WORDS_FOR_LABELS) add(words, present(wanted));
  for (const [words, kind] of WORDS_FOR_KINDS) add(words, kinds.includes(kind) ? { kinds: [kind] } : undefined);
  const endpoints = add(WORDS_FOR_ENDPOINTS, endpointFilter, "endpoint");
  const readers = add(WORDS_FOR_READERS, readerFilter, "reader");
  add(WORDS_FOR_ANY, {}, "any");
  // A label or kind also answers to its last word: "scopes", "components".
  const lastWord = (name: string): string => stemsOf(name).at(-1) ?? "";
  const shortNames = (names: string[], filterOf: (group: string[]) => Filter): void => {
    for (const [stem, group] of groupBy(names, lastWord)) {
      if (stem && !byPhrase.has(stem))
        byPhrase.set(stem, { stems: [stem], filter: filterOf(group), family: familyOf(at(group, 0)) });
    }
  };
  shortNames(labels, (group) => ({ labels: group }));
  shortNames(kinds, (group) => ({ kinds: group }));
  return { all: [...byPhrase.values()].sort((a, b) => b.stems.length - a.stems.length), endpoints, readers };
});

const COUNTING = /^(?:which|what|list|all|every|many)$/;
/** With fewer types than this, a shared ending is chance, and no convention. */
const MIN_SUFFIXED = 3;

/** Extracted code has no kind for a controller or a repository: its types say so by the end of their names. */
export function suffixSort(graph: Graph, tokens: Tokens): Sort | undefined {
  const noun = tokens.all.find(
    (token) =>
      /[^s]s$/.test(token.part) && COUNTING.test(tokens.before([token], 2).find((part) => part !== "the") ?? ""),
  );
  if (!noun) return undefined;
  const endingOf = (title: string): string => /\p{Lu}\p{Ll}+(?=(?:Impl)?$)/u.exec(title.slice(-40))?.[0] ?? "";
  const types = graph.nodes.filter(
    ({ kind = "", title, location }) =>
      location?.end_line &&
      /^(?:class|interface|struct|trait|record)$/.test(kind) &&
      stemsOf(endingOf(title))[0] === noun.stem,
  );
  if (types.length < MIN_SUFFIXED) return undefined;
  take([noun]);
  const title = unique(types.flatMap((type) => [`*${endingOf(type.title)}`, `*${endingOf(type.title)}Impl`]));
  return { stems: [noun.stem], filter: { kinds: unique(types.map(({ kind }) => kind ?? "")), where: { title } } };
}

/** A controller method is an endpoint even where its route is not known. */
function endpointsOf(graph: Graph): Filter | undefined {
  const kinds = unique(graph.nodes.flatMap((node) => (node.props.http_method ? [node.kind ?? ""] : [])));

  if (!kinds.length)
    return graph.nodes.some(({ kind }) => kind === "controller-method") ? { kinds: ["controller-method"] } : undefined;
  return kinds.length === 1 && kinds[0] === "controller-method" ? { kinds } : { where: { http_method: "*" } };
}

/** The kinds whose nodes read a key: those that an edge says are configured by one. */
function readersOf(graph: Graph): Filter | undefined {
  const keyed = groupBy(
    graph.nodes.filter((node) => node.kind && configKeyOf(node)),
    (node) => node.kind as string,
  );
  const reads = [...keyed].filter(
    ([kind, nodes]) =>
      kind.endsWith("consumer") ||
      nodes.some((node) =>
        graph.edges(node).some(({ type, source }) => type === "CONFIGURES" && source === node.index),
      ),
  );
  return reads.length ? { kinds: reads.map(([kind]) => kind) } : undefined;
}
