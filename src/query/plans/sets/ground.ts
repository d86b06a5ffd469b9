// From a parsed question to a selection, with the graph deciding wherever the words leave a choice.
import { groupBy, unique } from "../../../base/collections.js";
import { type GraphNode, isExtracted } from "../../../index/graph/model.js";
import type { Conditions, Filter } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { followed, IS, type Link, type Selection, select } from "../../tools/selection.js";
import { BY_WORDS, type Option, optionsForAnything, optionsForGroup, optionsForNames } from "./links.js";
import { type NodeType, nodeTypesOf } from "./node-types.js";
import type { Group, Modifier, Tie } from "./parse.js";
import type { Count } from "./phrases.js";
import { type Topic, titledBy, topicsOf } from "./topics.js";
import { phraseKey, type Word } from "./words.js";

export interface Grounded {
  type: NodeType;
  selection: Selection;
  /** Why it may not be just what was meant. */
  doubts: string[];
  unexplained: Word[];
  /** Words of a topic that the name of its group lacks. */
  passedOver: Word[];
  /** How many things that were said narrow the type. */
  conditions: number;
}

const wordsOfAll = (modifiers: Modifier[]): Word[] =>
  modifiers.flatMap(({ phrases }) => phrases.flatMap(({ words }) => words));
const textOf = (words: Word[]): string => words.map(({ text }) => text).join(" ");

/** Nothing when the graph does not bear the group out. */
export function ground(ontology: Ontology, said: Group): Grounded | undefined {
  const group = { ...said, type: typeOf(ontology, said) };
  const { type, modifiers, ties } = group;
  const grounded: Grounded = {
    type,
    selection: { ...type.filter },
    doubts: [],
    unexplained: [],
    passedOver: [],
    conditions: 0,
  };
  const ofKind = (is: string): Modifier[] => modifiers.filter(({ phrases }) => phrases[0]?.is === is);
  const holds =
    [...ofKind("value"), ...ofKind("pattern")].every((modifier) => addCondition(ontology, grounded, modifier)) &&
    ties.every((tie) => addLink(ontology, grounded, group, tie)) &&
    addTopic(ontology, grounded, group, ofKind("unknown"));
  return holds ? grounded : undefined;
}

/** A verb says more of the members than a vague noun does: what reads a setting is a reader, and what covers is a test. */
function typeOf(ontology: Ontology, { type, ties, modifiers }: Group): NodeType {
  const { readers, endpoints } = nodeTypesOf(ontology);
  const isSetting = ({ to }: Tie): boolean =>
    Array.isArray(to)
      ? to.every(({ kind }) => kind === "key")
      : to?.type.family === "setting" || !!to?.type.filter.kinds?.includes("config-prefix");
  const isVague = type.family === "any" || type.standsIn;
  const reads = (tie: Tie): boolean =>
    tie.outgoing && /^(?:read|use)$/.test(tie.relation?.name ?? "") && isSetting(tie);
  if (isVague && readers && ties.some(reads)) return readers;
  const implied = modifiers.flatMap(({ phrases: [phrase] }) => (phrase?.is === "value" ? phrase.options : []));
  if (type.family === "any" && implied[0])
    return implied[0].key === "http_method" ? (endpoints ?? type) : implied[0].type;
  const isLoose = ties.some(
    ({ relation, to, negated }) => relation?.recorded && relation.name !== "cover" && Array.isArray(to) && !negated,
  );
  return isLoose && type.loosely && type.family !== "test" && type.filter.kinds?.[0] !== "method"
    ? { ...type, filter: type.loosely }
    : type;
}

const membersOf = (ontology: Ontology, { type }: Grounded): GraphNode[] => select(ontology, type.filter).nodes;

function narrow(grounded: Grounded, { where = {} }: Filter, negated: boolean): void {
  const { selection } = grounded;
  const side = negated ? "not" : "where";
  const isFree = Object.keys(where).every((key) => !(key in (selection[side] ?? {})));
  if (isFree && (!negated || Object.keys(where).length === 1)) selection[side] = { ...selection[side], ...where };
  else selection.links = [...(selection.links ?? []), { relation: IS, to: { where }, ...(negated && { max: 0 }) }];
  grounded.conditions++;
}

function addCondition(ontology: Ontology, grounded: Grounded, { phrases: [phrase], negated }: Modifier): boolean {
  const { type, selection } = grounded;
  if (phrase?.is === "pattern") {
    const ofFamily = { endpoint: "route", setting: "key", reader: "key" }[type.family as string];
    const key =
      (!phrase.ofName && ofFamily) ||
      (type.filter.labels || type.filter.kinds?.includes("file") ? "title" : "short_name");
    const where: Conditions = { [key]: phrase.glob };
    narrow(grounded, { where }, negated);
    return select(ontology, { ...type.filter, where: { ...type.filter.where, ...where } }).nodes.length > 0;
  }
  const options = phrase?.is === "value" ? phrase.options : [];
  const value = options.find(
    (option) =>
      option.type === type ||
      option.type.family === "any" ||
      (type.family && option.type.family === type.family) ||
      option.type.loosely === type.filter,
  );
  if (!value) return false;
  // Two values of one property are alternatives.
  const side = negated ? "not" : "where";
  const held = [selection[side]?.[value.key] ?? []].flat().filter((one) => one !== "*");
  selection[side] = { ...selection[side], [value.key]: unique([...held, ...value.values]) };
  grounded.conditions++;
  return true;
}

function optionsOf(ontology: Ontology, grounded: Grounded, { isPlural }: Group, tie: Tie): Option[] | undefined {
  const { type } = grounded;
  const { to, relation } = tie;
  if (!to) return optionsForAnything(tie, type);
  if (Array.isArray(to)) return optionsForNames(tie, type, to, isPlural);
  const other = ground(ontology, to);
  if (!other) return undefined;
  grounded.doubts.push(...other.doubts);
  grounded.unexplained.push(...other.unexplained);
  grounded.passedOver.push(...other.passedOver);
  // "for tags" names a subject, and does not ask for a tie to any tag at all.
  if (
    !other.conditions &&
    !relation &&
    !tie.negated &&
    !tie.count &&
    !/^(?:test|any|setting)$/.test(other.type.family ?? "")
  )
    return undefined;
  const { selection } = other;
  const isOfKeys = /^(?:reader|setting)$/.test(type.family ?? "") && other.type.family === "setting";
  // "excluding tests" and "that are not controller methods" narrow the members themselves.
  const isItself =
    !relation &&
    !/^(?:of|for|on)$/.test(tie.preposition) &&
    (/^(?:test|any)$/.test(other.type.family ?? "") || !tie.preposition);
  const { kinds: _, labels: __, ...conditions } = selection;
  const same = isOfKeys
    ? conditions
    : other.type.family === "test"
      ? { ...conditions, ...other.type.loosely }
      : selection;
  const isCode = [grounded, other].every(({ selection }) =>
    select(ontology, selection).nodes.slice(0, 1).every(isExtracted),
  );
  // A node and its sidecar are one.
  const isPart = selection.labels?.every((label) => /^(?:Sidecar|FeatureReflection)$/.test(label));
  const options = optionsForGroup(
    tie,
    type,
    selection,
    isCode && !!(type.filter.kinds ?? type.family) && !other.type.filter.labels?.some((label) => label !== "Test"),
  );
  const tested =
    other.type.family === "test" && /^(?:have|link)$/.test(relation?.name ?? "")
      ? [{ relation: "part:in:covers", to: selection, literal: true }]
      : [];
  const is: Option[] = [{ relation: IS, to: same, literal: isOfKeys || isPart || other.type.family === "test" }];
  return isOfKeys || isPart || (isItself && other.type.family === "test")
    ? is
    : [...tested, ...(isItself ? is : []), ...options];
}

/** Takes the first link that some member of the type has. */
function addLink(ontology: Ontology, grounded: Grounded, group: Group, tie: Tie): boolean {
  const { type, selection } = grounded;
  const options = optionsOf(ontology, grounded, group, tie) ?? [];
  const holders = ({ relation, to }: Link): GraphNode[] =>
    select(ontology, { ...type.filter, links: [{ relation, to }] }).nodes;
  const isBare = !tie.to && !tie.negated && !tie.count;
  if (!tie.to && type.family === "any") return false;
  // "the settings that are read" are all of them, in a graph that has no such edges.
  if (isBare && (!options[0] || !holders(options[0]).length)) return true;
  const chosen =
    options.find((option) => holders(option).length > 0) ?? (tie.to && options.find(({ literal }) => literal));
  if (!chosen) return false;
  const { relation, to, doubt } = chosen;
  if (doubt) grounded.doubts.push(doubt);
  const count = typeof tie.count === "string" ? extreme(ontology, grounded, chosen, tie.count) : tie.count;
  const range = tie.negated ? opposite(count) : count;
  if (!range && tie.negated) return false;
  if (relation === IS && to && Object.keys(to).join() === "where") narrow(grounded, to, tie.negated);
  else {
    selection.links = [...(selection.links ?? []), { relation, ...(to && { to }), ...range }];
    grounded.conditions++;
  }
  return true;
}

function opposite({ min, max }: Count = { min: 1 }): Count | undefined {
  if (min !== undefined && max !== undefined) return undefined;
  return min === undefined ? { min: (max ?? 0) + 1 } : { max: min - 1 };
}

function extreme(ontology: Ontology, { selection }: Grounded, link: Link, end: "most" | "fewest"): Count {
  const { paths } = followed(ontology, link);
  const counts = select(ontology, selection).nodes.map((node) => paths(node).length);
  return end === "most"
    ? { min: counts.reduce((a, b) => Math.max(a, b), 1) }
    : { max: counts.reduce((a, b) => Math.min(a, b), counts[0] ?? 0) };
}

/**
 * The words that nothing else explains may name a group of the members, or be words that each must have. Once a name
 * has picked the members, they are a topic only if they are offered as one.
 */
function addTopic(ontology: Ontology, grounded: Grounded, group: Group, runs: Modifier[]): boolean {
  const { type } = grounded;
  const isNamed = group.ties.some(
    ({ to, relation }) => Array.isArray(to) && (relation || !/^(?:file|folder)$/.test(to[0]?.kind ?? "")),
  );
  const isRestated = ({ key }: Word): boolean => restates(ontology, grounded, key);
  const contentOf = (modifiers: Modifier[], keepsEveryday: boolean): Word[] =>
    wordsOfAll(modifiers).filter((word) => !isRestated(word) && (keepsEveryday || !word.isEveryday));
  for (const [negated, modifiers] of groupBy(runs, ({ negated }) => negated)) {
    const offered = modifiers.filter(({ offered }) => offered);
    const attempts = [
      ...(isNamed && !negated ? [] : [contentOf(modifiers, false)]),
      contentOf(offered, true),
      contentOf(offered, false),
    ];
    const found = attempts.flatMap((words) => {
      const topic =
        words.length && type.family !== "any" ? topicOf(ontology, grounded, group, modifiers, words) : undefined;
      return topic ? { topic, words } : [];
    });
    const best = found.find(({ topic }) => !topic.filter.where?.text && !topic.rest.length) ?? found[0];
    grounded.passedOver.push(...(best?.words.filter(({ text }) => best.topic.rest.includes(text)) ?? []));
    grounded.unexplained.push(...contentOf(modifiers, true).filter((word) => !best?.words.includes(word)));
    if (!best && (negated || contentOf(offered, false).length)) return false;
    if (!best) continue;
    narrow(grounded, best.topic.filter, negated);
    if (!best.topic.exact)
      grounded.doubts.push(best.topic.filter.where?.text ? BY_WORDS : "the words are only near the name of a group");
  }
  return true;
}

function topicOf(
  ontology: Ontology,
  grounded: Grounded,
  { isPlural }: Group,
  runs: Modifier[],
  words: Word[],
): Topic | undefined {
  const { type, selection } = grounded;
  // A route that was not found is no topic.
  if (words.some(({ text }) => text.startsWith("/"))) return undefined;
  const members = membersOf(ontology, grounded);
  const named = (some: Word[]): Topic | undefined =>
    [
      ...topicsOf(ontology, textOf(some), type, members),
      ...(isPlural || type.family ? [] : titledBy(ontology, textOf(some), members)),
    ][0];
  const whole = named(words);
  // "order and stock endpoints" are two groups.
  const each = runs
    .map((run) => wordsOfAll([run]).filter((word) => words.includes(word)))
    .filter(({ length }) => length);
  const several = each.length > 1 && (!whole || whole.rest.length) ? each.map(named) : [];
  if (
    several.length &&
    several.every((topic) => topic && !topic.rest.length) &&
    runs.every(({ offered }) => offered === runs[0]?.offered)
  ) {
    const id = unique(
      several.flatMap((topic) =>
        select(ontology, { ...type.filter, links: [{ relation: IS, to: topic?.filter }] }).nodes.map(({ id }) => id),
      ),
    );
    return { filter: { where: { id } }, exact: several.every((topic) => topic?.exact), rest: [] };
  }
  if (whole) return whole;
  if (words.some(({ isEveryday }) => isEveryday)) return undefined;
  const where = { text: textOf(words) };
  const having = select(ontology, { ...selection, where: { ...selection.where, ...where } }).nodes;
  return having.length ? { filter: { where }, exact: false, rest: [] } : undefined;
}

/** A word that holds of every member picks none: the repo's name, a word of the kind, or a property that was asked by. */
function restates({ graph }: Ontology, { type: { filter }, selection }: Grounded, key: string): boolean {
  const names = [graph.repo, ...(filter.kinds ?? []), ...Object.keys({ ...selection.where, ...selection.not })];
  return names.some((name) => [name, ...name.split(/[-_]/)].some((part) => phraseKey(part) === key));
}
