// A set question is a filter, not a ranking. This reads one against the graph's own vocabulary.
import { at, unique } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { bareTitle } from "../../../index/graph/names.js";
import { type Conditions, compileFilter, type Filter } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import type { Anchor } from "../names.js";
import { type Anchored, folderIn, keyIn, routeIn } from "./anchors.js";
import { describedValue, exposerConditions, keyConditions, namedAmong } from "./groups.js";
import { dependenciesHead, headOf, isFiller, sortsIn } from "./head.js";
import { baseIn, relationTo } from "./relations.js";
import { ANY_SORT, type Sort, sortsOf, suffixSort } from "./sorts.js";
import { stemsOf, type Token, Tokens, take } from "./tokens.js";
import { Topic } from "./topic.js";
import { takeValues } from "./values.js";

export interface SetReading {
  filter: Filter;
  /** True when part of the filter is words that a node must have, which a node may say otherwise. */
  byWords: boolean;
}

const WRITING = ["POST", "PUT", "PATCH", "DELETE"];
const SAFETY: [phrase: string, verbs: string[]][] = [
  ["read only", ["GET", "HEAD"]],
  ["write", WRITING],
  ["mutating", WRITING],
];
const OFFERS_CONDITIONS =
  /\b(?:status|priority|severity|criticality|category|low|medium|high|critical|all|every|list)\b/i;
const REQUEST = /^(?:show|give|list|every)$/;
const HAVING = new Set(["with", "without", "have", "has", "having", "no", "lack", "lacking", "missing", "by"]);

export function readSet(ontology: Ontology, text: string, anchors: readonly Anchor[]): SetReading | undefined {
  const tokens = new Tokens(ontology.searcher.index, text);
  const sorts = sortsOf(ontology);
  const isNamed = anchors.some(({ deliberate }) => deliberate);
  const head = (isNamed ? undefined : dependenciesHead(text, tokens, sorts)) ?? headOf(text, tokens, sorts);
  if (head) return new SetReader(ontology, text, tokens, head.sort).read(anchors, head.certain);
  // "list the controllers" and "status done, priority low" name no sort, and are sets when they say nothing else.
  const suffixed = suffixSort(ontology.graph, tokens);
  const sort = suffixed ?? (OFFERS_CONDITIONS.test(text) ? ANY_SORT : undefined);
  const set = sort && new SetReader(ontology, text, tokens, sort).read(suffixed ? anchors : [], !!suffixed);
  const isSpent = ({ taken, part, stem }: Token): boolean =>
    taken ||
    STOP_WORDS.has(part) ||
    REQUEST.test(part) ||
    (!!suffixed && (part === "many" || isFiller(stem, suffixed)));
  return set && !set.byWords && tokens.all.every(isSpent) ? set : undefined;
}

class SetReader {
  private readonly ontology: Ontology;
  private readonly text: string;
  private readonly tokens: Tokens;
  private readonly sort: Sort;
  private readonly where: Conditions = {};
  private readonly not: Conditions = {};
  private readonly members: GraphNode[];
  private readonly topic: Topic;

  constructor(ontology: Ontology, text: string, tokens: Tokens, sort: Sort) {
    this.ontology = ontology;
    this.text = text;
    this.tokens = tokens;
    this.sort = sort;
    this.members = this.passing(sort.filter);
    this.topic = new Topic(ontology, tokens, sort, this.members);
  }

  /** Unless the question is `certain` to want a set, it is one only when something that it says picks the members. */
  read(anchors: readonly Anchor[], certain: boolean): SetReading | undefined {
    const { ontology, text, tokens, sort, members } = this;
    const find = sort.family === "reader" ? keyIn : sort.family === "endpoint" ? routeIn : undefined;
    const anchored = find?.(text, tokens, members) ?? [];
    for (const { run, conditions } of anchored) this.add(run, conditions);
    for (const { run, conditions } of folderIn(text, tokens, ontology.graph.nodes)) this.add(run, conditions);
    for (const { key, values, negated } of takeValues(ontology.graph, tokens, members))
      (negated ? this.not : this.where)[key] = values;
    if (sort.family === "endpoint") this.takeSafety();
    const named = anchors.filter(({ deliberate }) => deliberate).map((anchor) => this.takeAnchor(anchor));
    const bases = baseIn(text, tokens, members);
    for (const { run, conditions } of bases) this.add(run, conditions);
    this.takeOtherSorts();
    const hung = anchored.length + bases.length > 0 || named.includes(true);
    const picked = this.isNarrowed();
    // Once a name has picked the members, other words are the verb that joins them to it, unless they are offered as a topic.
    const topic = hung
      ? this.topic.words(true).filter((token) => this.topic.isOffered(token))
      : (this.topic.apiName() ?? this.topic.words(picked));
    const grouped = topic.length > 0 && (this.takeGroup(topic, members) || this.takeDescribedValue(topic, members));
    const picksNothing = (): boolean => !this.passing(this.filter({ text: wordsIn(topic).join(" ") })).length;
    const byWords = topic.length > 0 && !grouped && !(hung && picksNothing());
    if (byWords) this.add(topic, { text: wordsIn(topic).join(" ") });

    // A negation that was not understood would turn the answer into its opposite.
    if (tokens.hasLooseNegation()) return undefined;
    // Every node of a sort is the answer only to a question that says little else.
    if (!this.isNarrowed() && (sort.family === "any" || !certain || named.includes(false))) return undefined;
    if (byWords && (sort.family === "any" || !certain) && !picked) return undefined;
    // Words that pick nothing may be a paraphrase, which ranking does better with. A group's short name is not one.
    const namesGroup = certain && sort.family !== undefined && sort.family !== "any" && topic.length <= 2;
    if (byWords && !namesGroup && !this.passing(this.filter()).length) return undefined;
    return { filter: this.filter(), byWords };
  }

  private filter(more: Conditions = {}): Filter {
    const where = { ...this.sort.filter.where, ...this.where, ...more };
    return {
      ...this.sort.filter,
      ...(Object.keys(where).length > 0 && { where }),
      ...(Object.keys(this.not).length > 0 && { not: this.not }),
    };
  }

  private isNarrowed(): boolean {
    return Object.keys({ ...this.where, ...this.not }).length > 0;
  }

  private passing(filter: Filter): GraphNode[] {
    return this.ontology.graph.nodes.filter(compileFilter(this.ontology, filter));
  }

  private add(run: readonly Token[], conditions: Conditions): void {
    const side = this.tokens.isNegated(run) ? this.not : this.where;
    for (const [key, values] of Object.entries(conditions)) side[key] = [side[key] ?? [], values].flat();
    take(run);
  }

  /** Endpoints that only read, or that write, said without naming a verb. */
  private takeSafety(): void {
    for (const [phrase, verbs] of SAFETY) {
      // "A read-only proxy" in another clause says nothing of the endpoints.
      const run = this.tokens.find(stemsOf(phrase)).find((said) => this.tokens.spokenClauses().has(at(said, 0).clause));
      if (run && !this.where.http_method && !this.not.http_method) this.add(run, { http_method: verbs });
    }
  }

  /** Undefined when the name is already accounted for, or is better read as the name of a group. */
  private takeAnchor({ words, nodes, within }: Anchor): boolean | undefined {
    const run = this.tokens.ofWords(words);
    const isWritten = words.some((word) => /[A-Z].*[A-Z]|\d/.test(word));
    if (!run.length || run.some(({ taken }) => taken) || (this.sort.family === "endpoint" && !isWritten))
      return undefined;
    // `Session` is the class, and not a function called `session`.
    const asTyped = nodes.filter(
      ({ title, location }) => !location?.end_line || `.${bareTitle(title)}`.endsWith(`.${words.join(" ")}`),
    );
    return this.takeRelation(run, [asTyped.length ? asTyped : nodes, within]);
  }

  /** A value that the words give in other words: "dead links" for `broken-url`. */
  private takeDescribedValue(topic: Token[], members: readonly GraphNode[]): boolean {
    const conditions = describedValue(this.ontology, wordsIn(topic), members);
    if (conditions) this.add(topic, conditions);
    return conditions !== undefined;
  }

  private takeRelation(run: Token[], meanings: readonly (readonly GraphNode[])[]): boolean {
    const { filter } = this.sort;
    const holds = ({ conditions }: Anchored): boolean =>
      this.passing({ ...filter, where: { ...filter.where, ...conditions } }).length > 0;
    const chosen = relationTo(this.tokens, run, meanings, this.sort, holds);
    if (!chosen) return false;
    this.add(
      [...chosen.run, ...run].sort((a, b) => a.position - b.position),
      chosen.conditions,
    );
    return true;
  }

  /** "with test gaps", "that have no sidecar", "of the checkout feature". */
  private takeOtherSorts(): void {
    for (const { sort, run } of sortsIn(this.tokens, sortsOf(this.ontology))) {
      const { labels, kinds } = sort.filter;
      const before = this.tokens.before(run, 3).filter((part) => !["a", "an", "any"].includes(part));
      if (sort.family === "any" || !(labels ?? kinds)) continue;
      if (HAVING.has(before[0] ?? "")) {
        const own = labels?.every((label) => label === "Sidecar" || label === "FeatureReflection");
        const conditions = labels ? { [own ? "label" : "linked_label"]: labels } : { linked_kind: kinds as string[] };
        if (before[0] === "missing") Object.assign(this.not, conditions);
        else this.add(run, conditions);
        take(run);
      } else if (labels && !/s$/.test(at(run, run.length - 1).part)) {
        const name = this.topic.words(false).filter(({ position }) => position < at(run, 0).position);
        const named = name.length ? namedAmong(this.ontology, wordsIn(name), this.passing(sort.filter)) : [];
        if (named.length || this.isNarrowed()) take(run);
        if (named.length) this.takeRelation(name, [named]);
      }
    }
  }

  private takeGroup(topic: Token[], members: readonly GraphNode[]): boolean {
    const { family } = this.sort;
    const find = family === "reader" ? keyConditions : family === "endpoint" ? exposerConditions : undefined;
    // "order and stock endpoints" are two groups.
    const [first, ...others] = this.topic.conjuncts(topic).map((run) => find?.(this.ontology, wordsIn(run), members));
    const conditions =
      (others.length > 0 && eitherOf([first, ...others])) || find?.(this.ontology, wordsIn(topic), members);
    if (conditions) this.add(topic, conditions);
    return conditions !== undefined;
  }
}

/** The union of conditions that each list values of one key. */
function eitherOf(options: (Conditions | undefined)[]): Conditions | undefined {
  const entries = options.flatMap((conditions) => Object.entries(conditions ?? {}));
  const keys = unique(entries.map(([key]) => key));
  return keys.length === 1 && entries.length === options.length
    ? { [at(keys, 0)]: entries.flatMap(([, values]) => values) }
    : undefined;
}

function wordsIn(run: readonly Token[]): string[] {
  return unique(run.map(({ part }) => part));
}
