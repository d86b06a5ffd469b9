// From a parsed question to a selection, with the graph deciding wherever the words leave a choice.
import { groupBy, unique } from "../../../base/collections.js";
import { type GraphNode, nodesAt } from "../../../index/graph/model.js";
import type { Conditions } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { followed, IS, type RelationTest, type Selection, select } from "../../tools/selection.js";
import { joinWords, phraseKey, type Word } from "../words.js";
import type { Count } from "./counts.js";
import { isSameType, type NodeType, nodeTypesOf } from "./node-types.js";
import {
  BY_WORDS,
  isKeyed,
  itself,
  type Option,
  optionsOutside,
  optionsTo,
  optionsToNames,
  saidOptions,
} from "./options.js";
import { topicOf } from "./topics.js";
import { type Condition, isExtreme, type Modifier, type NounGroup, type Tie } from "./tree.js";

export const NEAREST_OR = '"or" was taken to join only what is beside it';

/** Nothing when the graph does not bear the group out. */
export function ground(ontology: Ontology, group: NounGroup, isHead: boolean = true): Grounding | undefined {
  const grounding = new Grounding(ontology, group, isHead);
  return grounding.holds() ? grounding : undefined;
}

export class Grounding {
  readonly type: NodeType;
  readonly selection: Selection;
  /** Each thing that narrows the type, in words. */
  readonly conditions: string[] = [];
  /** Why it may not be just what was meant. */
  readonly doubts: string[] = [];
  readonly unexplained: Word[] = [];
  /** Words of a topic that the name of its group lacks. */
  readonly passedOver: Word[] = [];
  order?: (node: GraphNode) => number;
  private readonly ontology: Ontology;
  private readonly group: NounGroup;
  private readonly isHead: boolean;

  constructor(ontology: Ontology, group: NounGroup, isHead: boolean) {
    this.ontology = ontology;
    this.group = group;
    this.isHead = isHead;
    this.type = typeOf(ontology, group);
    this.selection = { ...this.type.filter };
  }

  holds(): boolean {
    const { modifiers, ties, alternatives } = this.group;
    const isRequired = (condition: Condition): boolean => !alternatives.includes(condition);
    const isTopic = ({ phrases }: Modifier): boolean => phrases[0]?.is === "unknown";
    const topics = groupBy(modifiers.filter(isRequired).filter(isTopic), ({ negated }) => negated);
    return (
      modifiers.filter(isRequired).every((modifier) => isTopic(modifier) || this.addValue(modifier)) &&
      ties.filter(isRequired).every((tie) => isExtreme(tie) || this.addLink(tie)) &&
      [...topics].every(([negated, runs]) => this.addTopic(runs, negated)) &&
      (!alternatives.length || this.addAlternatives()) &&
      // "The most" is among those that pass all else.
      ties.filter(isRequired).every((tie) => !isExtreme(tie) || this.addLink(tie))
    );
  }

  /** "endpoints of OrderController whose http method is DELETE" */
  describe(): string {
    const isClause = (words: string): boolean => /^(?:that|whose) /.test(words);
    const clauses = this.conditions.filter(isClause).join(" and ");
    return [this.type.name, ...this.conditions.filter((words) => !isClause(words)), clauses].join(" ").trim();
  }

  private holdsOfAny(more: Selection): boolean {
    const { filter } = this.type;
    return !select(this.ontology, { ...filter, ...more, where: { ...filter.where, ...more.where } }).isEmpty();
  }

  private add(link: RelationTest, words: string): void {
    const { selection } = this;
    const where = link.relation === IS && Object.keys(link.to ?? {}).join() === "where" ? link.to?.where : undefined;
    if (where && link.max === undefined && Object.keys(where).every((key) => !selection.where?.[key]))
      selection.where = { ...selection.where, ...where };
    else selection.links = [...(selection.links ?? []), link];
    this.conditions.push(link.max === 0 ? words.replace(/^(that )?/, (that) => `${that && "that do "}not `) : words);
  }

  private addAlternatives(): boolean {
    const { ontology, group, isHead } = this;
    const each = group.alternatives.flatMap((one) => {
      const [modifiers, ties] = "phrases" in one ? [[one], []] : [[], [one]];
      const grounding = ground(ontology, { ...group, type: this.type, modifiers, ties, alternatives: [] }, isHead);
      return grounding?.conditions.length ? grounding : [];
    });
    if (this.conditions.length || each.length > 2) this.doubts.push(NEAREST_OR);
    for (const other of each) this.takeNotesOf(other);
    this.selection.either = each.map(({ selection }) => selection);
    this.conditions.push(each.map(({ conditions }) => conditions.join(" ")).join(" or "));
    return each.length === group.alternatives.length;
  }

  private takeNotesOf({ doubts, unexplained, passedOver }: Grounding): void {
    this.doubts.push(...doubts);
    this.unexplained.push(...unexplained);
    this.passedOver.push(...passedOver);
  }

  private addValue({ phrases: [phrase], negated }: Modifier): boolean {
    const { type, selection } = this;
    if (phrase?.is === "pattern") {
      const own = type.family === "endpoint" ? "route" : isKeyed(type) ? "key" : undefined;
      const key = (!phrase.ofName && own) || (type.filter.labels || type.name === "files" ? "title" : "short_name");
      const where: Conditions = { [key]: phrase.glob };
      this.add({ relation: IS, to: { where }, ...(negated && { max: 0 }) }, `that match ${phrase.glob}`);
      return this.holdsOfAny({ where });
    }
    const options = phrase?.is === "value" ? phrase.options : [];
    const [value, ...spellings] = options.filter(
      (option) =>
        isSameType(option.type, this.group.type) || isSameType(option.type, type) || option.type.family === "any",
    );
    if (!value) return false;
    // Two values of one property are alternatives, and a route for any method has each.
    const side = negated ? "not" : "where";
    const held = [selection[side]?.[value.key] ?? []].flat().map((one) => (one === "*" ? "ANY" : one));
    selection[side] = {
      ...selection[side],
      [value.key]: unique([
        ...[value, ...spellings].flatMap(({ key, values }) => (key === value.key ? values : [])),
        ...held,
      ]),
    };
    const opening = `whose ${value.key.replaceAll("_", " ")} is${negated ? " not" : ""} `;
    const same = this.conditions.findIndex(
      (words) => words.startsWith(opening) && words.includes(" is not ") === negated,
    );
    if (same < 0) this.conditions.push(opening + value.values.join(" or "));
    else this.conditions[same] += ` or ${value.values.join(" or ")}`;
    return true;
  }

  /** Takes the first link that some member of the type has. */
  private addLink(tie: Tie): boolean {
    const other = tie.group && ground(this.ontology, tie.group, false);
    if (tie.group && !other) return false;
    const isBare = !other && !tie.names.length;
    if (isBare && this.type.family === "any") return false;
    // An edge does not say how many times one function calls another.
    if (tie.count && tie.names[0]?.kind === "symbol" && (tie.names.length === 1 || isExtreme(tie))) return false;
    const options = this.optionsOf(tie, other);
    const held = options.find(({ relation, to }) => this.holdsOfAny({ links: [{ relation, to }] }));
    // "The settings that are read" are all of them, in a graph that has no such edges.
    if (isBare && !held) return !tie.negated && !tie.count && (isKeyed(this.type) || !!tie.relation?.vague);
    const chosen = held ?? options.find(({ literal }) => literal);
    if (!chosen) return false;

    const { relation, to, doubt, words } = chosen;
    const count = typeof tie.count === "string" ? this.extreme(chosen, tie) : tie.count;
    const range = tie.negated ? opposite(count) : (count ?? {});
    if (!range) return false;
    if (other) this.takeNotesOf(other);
    if (doubt) this.doubts.push(doubt);
    const others =
      other?.describe() ??
      (tie.names.map(({ shown, name }) => shown ?? name).join(" or ") || (count ? "others" : "anything"));
    this.add({ relation, ...(to && { to }), ...range }, [words, ...countInWords(range), others].join(" "));
    if (tie.only && to && relation !== IS) {
      // "Only GET endpoints" rules out other endpoints, and "only by tests" everything else.
      const rest = { ...(other?.conditions.length && other.type.filter), links: [{ relation: IS, to, max: 0 }] };
      this.add({ relation, to: rest, max: 0 }, `${words} any others`);
    }
    return true;
  }

  private optionsOf(tie: Tie, other: Grounding | undefined): Option[] {
    if (tie.isOutside) return optionsOutside(tie, this.type);
    if (other) return this.optionsToGroup(tie, other);
    return tie.names.length ? optionsToNames(tie, this.type, this.group.isPlural) : saidOptions(tie, this.type);
  }

  private optionsToGroup(tie: Tie, other: Grounding): Option[] {
    const { relation, negated, count } = tie;
    const { type, selection } = other;
    const { kinds: _, labels, ...conditions } = selection;
    // The readers of the mail settings are those with such a key, and a node and its sidecar are one.
    if (isKeyed(this.type) && type.family === "setting") return itself(conditions, "of", true);
    if (labels?.every((label) => /^(?:Sidecar|FeatureReflection)$/.test(label)))
      return itself(selection, "that have", true);
    if (type.family === "test" && !relation) return itself({ ...conditions, ...type.loosely }, "in", true);
    const among = relation || type.weak ? [] : itself(selection, "among", false);
    // "For tags" names a subject, and does not ask for a tie to any tag at all.
    if (!other.conditions.length && !relation && !negated && !count) return among;
    const isCode =
      this.ontology.source.extracted &&
      [this.type, type].every(({ filter, family }) => !filter.labels || family === "test");
    const tested =
      type.family === "test" && relation?.vague
        ? [{ relation: "in:covers", to: selection, words: "covered by", literal: true }]
        : [];
    return [...tested, ...among, ...optionsTo(tie, this.type, selection, isCode)];
  }

  /** Those that are level with the last of the top ones are taken too. */
  private extreme(link: RelationTest, { count, top = 1, than }: Tie): Count {
    const members = nodesAt(this.ontology.graph, select(this.ontology, this.selection).members());
    const { paths } = followed(this.ontology, link, members.length);
    const sign = count === "most" ? 1 : -1;
    const order = (node: GraphNode): number => sign * paths(node).length;
    this.order = order;
    const best = members.map(order);
    const [other] = than?.nodes ?? [];
    const least = other ? order(other) + 1 : (best.sort((a, b) => b - a)[Math.min(top, best.length) - 1] ?? 0);
    return count === "most" ? { min: least || 1 } : { max: 0 - least };
  }

  /**
   * The words that nothing else explains may name a group of the members, or be words that each must have. Once a
   * symbol has picked the members, they are a topic only if they are offered as one.
   */
  private addTopic(runs: Modifier[], negated: boolean): boolean {
    const { ontology, type, group, selection } = this;
    const isPicked =
      !negated &&
      group.ties.some(({ names: [name], relation }) => name && (relation || !/file|folder/.test(name.kind)));
    const wordsOf = (some: Modifier[], withEveryday: boolean): Word[][] =>
      some.map(({ phrases }) =>
        phrases
          .flatMap(({ words }) => words)
          .filter((word) => !this.restates(word) && (withEveryday || !word.isEveryday)),
      );
    const offered = runs.filter(({ offered }) => offered);
    const attempts = [
      ...(isPicked ? [] : [wordsOf(runs, false)]),
      wordsOf(offered, true),
      wordsOf(offered, false),
      ...(isPicked || this.conditions.length ? [] : [wordsOf(runs, true)]),
    ];
    const byTitle = !this.isHead && !group.isPlural;
    const found = attempts.flatMap((words) =>
      type.family === "any" ? [] : (topicOf(ontology, words, type, selection, byTitle) ?? []),
    );
    const topic =
      found.find(({ exact }) => exact) ?? found.find(({ where, rest }) => !where.text && !rest.length) ?? found[0];
    this.unexplained.push(
      ...wordsOf(runs, true)
        .flat()
        .filter((word) => !word.isGeneric && !topic?.words.includes(word)),
    );
    if (!topic) return !negated && !wordsOf(offered, false).flat().length;
    const { where, words, rest, exact } = topic;
    this.passedOver.push(...words.filter(({ text }) => rest.includes(text)));
    this.add(
      { relation: IS, to: { where }, ...(negated && { max: 0 }) },
      `${where.text ? "that have the words" : "for"} "${joinWords(words)}"`,
    );
    if (!exact) this.doubts.push(where.text ? BY_WORDS : "the words are only near the name of a group");
    return true;
  }

  /** A word that holds of every member picks none: of the repo's name, the kind, a route or a property asked by. */
  private restates({ key }: Word): boolean {
    const { where, not } = this.selection;
    const routes = this.group.ties.flatMap(({ names }) =>
      names.flatMap(({ kind, name }) => (kind === "route" ? name : [])),
    );
    const names = [...(this.type.filter.kinds ?? []), ...Object.keys({ ...where, ...not }), ...routes].flatMap((name) =>
      name.split(/[-_/]/),
    );
    return [this.ontology.graph.repo, ...names].some((name) => phraseKey(name) === key);
  }
}

const READING_CODE: NodeType = { name: "places", filter: { not: { kind: ["config-key", "config-key-consumer"] } } };

/** A verb or a value says more of the members than a vague noun does: what reads a setting is a reader. */
function typeOf(ontology: Ontology, { type, ties, modifiers }: NounGroup): NodeType {
  const { readers } = nodeTypesOf(ontology);
  const readsSetting = ({ relation, outgoing, names, group }: Tie): boolean =>
    outgoing &&
    /^(?:read|use)$/.test(relation?.name ?? "") &&
    (names[0]?.kind === "key" ||
      group?.type.family === "setting" ||
      !!group?.type.filter.kinds?.includes("config-prefix"));
  // In extracted code a function reads a key itself, and so does a key that is given its value.
  const readerType = ontology.graph.kinds().has("config-key") ? READING_CODE : readers;
  if (readerType && (type.family === "any" || type.standsIn) && ties.some(readsSetting)) return readerType;
  const [value] = modifiers.flatMap(({ phrases: [phrase] }) => (phrase?.is === "value" ? phrase.options : []));
  if (type.family === "any" && value) return value.type;
  const isLoose = ties.some(
    ({ relation, names, negated }) =>
      names[0]?.kind === "route" || (relation && !relation.vague && names.length && !negated),
  );
  return isLoose && type.loosely && ontology.source.extracted ? { ...type, filter: type.loosely } : type;
}

function opposite({ min, max }: Count = { min: 1 }): Count | undefined {
  if (min !== undefined && max !== undefined) return undefined;
  return min === undefined ? { min: (max ?? 0) + 1 } : { max: min - 1 };
}

function countInWords({ min, max }: Count): string[] {
  if (min && min === max) return [`exactly ${min}`];
  return [...(min ? [`at least ${min}`] : []), ...(max ? [`at most ${max}`] : [])];
}
