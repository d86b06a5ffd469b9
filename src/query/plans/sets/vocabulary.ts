// The English of set questions: words for relations, and for negation and comparison. All else comes from the graph.
import { append, lazy, unique } from "../../../base/collections.js";
import { EDGE_TYPES } from "../../../index/graph/edge-types.js";
import { phraseKey } from "../words.js";

export interface Relation {
  name: string;
  /** Without any, the graph says which edges are meant. */
  edges: string[];
  /** A property that names the other end where that has no node: a base class from a library. */
  property?: string;
  /** Extraction records it wherever it sees it, so that to find none is an answer. */
  recorded?: boolean;
  /** It says that two things are tied, and not how: "have", "belong to". Without an object it says nothing. */
  vague?: boolean;
}

/** A `subject` noun names those that have the relation, as "callers" does, and an `object` noun the other end. */
export type Form = "verb" | "subject" | "object" | "lacking";

const USING = ["CALLS", "USES", "IMPORTS", "EXTENDS", "IMPLEMENTS", "READS", "MOUNTS", "DEPENDS_ON"];
const INHERITING = ["EXTENDS", "IMPLEMENTS"];

const RELATIONS: [Relation, Partial<Record<Form, string>>][] = [
  [
    { name: "call", edges: ["CALLS"], recorded: true },
    {
      verb: "call, invoke, instantiate, construct, make calls, make a call, delegate to, reach, hit",
      subject: "callers, call sites, callsites, invocations, calls, call hierarchy",
      object: "callees, outgoing calls, outbound calls",
      lacking: "uncalled",
    },
  ],
  [
    { name: "use", edges: USING, property: "external_imports", recorded: true },
    {
      verb: "use, make use of, reference, refer to, depend, rely, touch, access, take",
      subject: "users, uses, usages, usage, references, refs, dependents, consumers, occurrences",
      object: "dependencies, deps",
      lacking: "unused, unreferenced, dead",
    },
  ],
  [
    { name: "read", edges: ["READS", "CONFIGURES", "USES"], recorded: true },
    {
      verb: "read, consume, consult, inject, bind, bound, load, parse, check, look at, look up, pull, pick",
      subject: "readers, consumers, reads",
      lacking: "unread",
    },
  ],
  [
    { name: "import", edges: ["IMPORTS"], property: "external_imports", recorded: true },
    { verb: "import, require, pull in, bring in", subject: "importers", object: "imports" },
  ],
  [
    { name: "extend", edges: INHERITING, property: "bases", recorded: true },
    {
      verb: "extend, subclass, inherit, inherit from, derive, derive from, descend from",
      subject: "subclasses, subtypes, child classes, children, descendants, derived classes",
      object: "base class, base type, superclass, supertype, parent class, parent, ancestors",
    },
  ],
  [
    { name: "implement", edges: [...INHERITING, "OVERRIDES"], property: "bases" },
    { verb: "implement, satisfy, conform to", subject: "implementations, implementers, implementors, impls" },
  ],
  [
    { name: "override", edges: ["OVERRIDES"], recorded: true },
    { verb: "override, overridden", subject: "overrides" },
  ],
  [
    { name: "cover", edges: ["COVERS"], recorded: true },
    { verb: "cover, test, exercise, hit, verify", subject: "test coverage, coverage", lacking: "untested, uncovered" },
  ],
  [
    { name: "expose", edges: ["EXPOSES"], vague: true },
    { verb: "expose, serve, accept, support, handle, offer, provide, publish, answer, respond to, map to, route to" },
  ],
  [
    { name: "have", edges: ["CONTAINS", "EXPOSES"], vague: true },
    { verb: "have, has, had, contain, define, declare, hold, own, include, with, carry", object: "members, contents" },
  ],
  [
    { name: "link", edges: [], vague: true },
    {
      verb:
        "link, attach, connect, associate, tie, belong, group, relate, correspond, fall, part of, make up, " +
        "contribute, participate, involve",
    },
  ],
  [
    { name: "concern", edges: [], vague: true },
    { verb: "affect, concern, apply to, target, raised against, filed against" },
  ],
  [{ name: "mention", edges: [], vague: true }, { verb: "mention, cite, talk about" }],
];

export interface RelationWord {
  relation: Relation;
  form: Form;
  /** A plural must be said as one: "implementation" asks for a place, and "implementations" for a set. */
  isPlural?: boolean;
}

/** By `phraseKey`. An edge type that is a verb, such as DESCRIBES, is its own word. */
export const relationWords: () => Map<string, RelationWord[]> = lazy(() => {
  const words = new Map<string, RelationWord[]>();
  for (const [relation, forms] of RELATIONS) {
    for (const [form, phrases] of Object.entries(forms) as [Form, string][]) {
      for (const phrase of phrases.split(", ")) {
        const isPlural = form !== "verb" && /[^s]s$/.test(phrase);
        for (const said of form === "verb" ? inflections(phrase) : [phrase])
          append(words, phraseKey(said), { relation, form, isPlural });
      }
    }
  }
  for (const type of Object.keys(EDGE_TYPES).filter((type) => /^[A-Z]+S$/.test(type) && type !== "CONFIGURES")) {
    const relation = { name: type.toLowerCase(), edges: [type] };
    for (const said of words.has(phraseKey(type)) ? [] : inflections(relation.name.slice(0, -1)))
      append(words, phraseKey(said), { relation, form: "verb" });
  }
  return words;
});

/** Some are no words, which does no harm. The key leaves out the ending of "calls". */
function inflections(phrase: string): string[] {
  const [verb = "", ...rest] = phrase.split(" ");
  const stems = [verb.replace(/e$/, ""), verb.replace(/y$/, "i"), verb + verb.at(-1)];
  return unique([verb, ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])]).map((form) =>
    [form, ...rest].join(" "),
  );
}

export type Operator = "not" | "indirectly" | "both" | "most" | "fewest";

export function phraseTable<Meaning extends string>(phrases: Record<Meaning, string>): Map<string, Meaning> {
  const entries = Object.entries(phrases) as [Meaning, string][];
  return new Map(entries.flatMap(([meaning, list]) => list.split(", ").map((phrase) => [phrase, meaning])));
}

export const OPERATORS: Map<string, Operator> = phraseTable({
  not:
    "not, no, non, never, none, nothing, nobody, no one, nowhere, neither, zero, without, lack, lacks, lacking, " +
    "missing, except, exclude, excluding, other than, apart from, aside from, besides, outside, minus, skip, " +
    "skipping, ignore, ignoring, leave out, leaving out, anything but, everything but, all but",
  indirectly: "indirectly, transitively, transitive, recursively, ultimately, eventually, directly or indirectly",
  both: "both, also",
  most: "the most, most, more, the largest number of, the highest number of, the greatest number of",
  fewest: "the fewest, fewest, fewer, less, the least, the smallest number of",
});

/** Such a word asks of every record, whatever its label. */
export const OFFERS_VALUE: RegExp = /^(?:status|priority|severity|category|low|medium|high|critical)$/;

/** Words that any set question may have, and that say nothing of its members. */
const FILLERS = new Set(
  `only every enumerate count number many total full complete whole entire inventory dump print return identify
  substrate graph ontology directly direct anywhere everywhere ever still even already now today else different distinct
  exist available live living sit located found registered inside beneath below nested among across per
  marked flagged rated filed classified classed categorised categorized labelled labeled tagged named
  severity sev priority level http rest verb`
    .split(/\s+/)
    .map(phraseKey),
);

export function isFiller(key: string): boolean {
  return FILLERS.has(key);
}
