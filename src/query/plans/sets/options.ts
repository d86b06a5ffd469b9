// The links that a tie may stand for, the likeliest first. The graph chooses among them.
import { isIdentifier } from "../../../base/text/words.js";
import { isExtracted } from "../../../index/graph/model.js";
import type { Filter } from "../../tools/filter.js";
import { isCallable } from "../../tools/relations.js";
import { IS, type RelationTest, type Selection } from "../../tools/selection.js";
import type { NodeType } from "./node-types.js";
import type { Referent } from "./referents.js";
import type { Tie } from "./tree.js";

export interface Option extends RelationTest {
  /** For people, in front of the other end: "that call", "linked to". */
  words: string;
  /** Why it may not be what was meant. */
  doubt?: string;
  /** It is just what was said, so that to find nothing by it is an answer. */
  literal?: boolean;
}

export const BY_WORDS = "part of the filter is words, and a node may say the same in others";
export const NEARBY = "the graph has no such edge, so what lies near it was taken";
const WHOLES = ["file", "class", "interface", "struct", "trait", "record", "enum", "type", "module"];
/**
 * The edges that stand in where there are none of the verb's own: a file imports a file, so to import a function is to
 * use it.
 */
const STAND_INS: Record<string, string[]> = {
  import: ["CALLS", "USES", "EXTENDS", "IMPLEMENTS"],
  cover: ["CALLS", "USES"],
};
/** What a type usually has to do with code: "the tests of X", "the settings of X". */
const USUAL: Record<string, [relation: string, words: string][]> = {
  test: [
    ["out:covers", "that cover"],
    ["out:calls", "that call"],
  ],
  setting: [["in:reads", "read by"]],
  reader: [["all:in:contains", "in"]],
};

export const isKeyed = ({ family }: NodeType): boolean => family === "reader" || family === "setting";
export const itself = (to: Selection | undefined, words: string, literal: boolean): Option[] =>
  to ? [{ relation: IS, to, words, literal }] : [];

/** As the verb has it. A class or file does what its parts do. */
export function saidOptions({ relation, outgoing, indirectly }: Tie, { filter }: NodeType, to?: Selection): Option[] {
  if (!relation?.edges.length) return [];
  const { name, recorded } = relation;
  const passive = { read: "read by", have: "of", override: "overridden by" }[name] ?? `${name.replace(/e$/, "")}ed by`;
  const words = `${outgoing ? `that ${name}` : passive}${indirectly ? ", directly or not," : ""}`;
  const isWhole = filter.kinds?.every((kind) => WHOLES.includes(kind));
  return [relation.edges, ...(to && STAND_INS[name] ? [STAND_INS[name]] : [])].map((edges) => {
    const part = isWhole && edges.some((edge) => /CALLS|USES|READS|COVERS/.test(edge)) ? "part:" : "";
    const key = `${indirectly ? "all:" : ""}${part}${outgoing ? "out" : "in"}:${edges.join("|").toLowerCase()}`;
    return { relation: key, to, words, literal: recorded };
  });
}

/**
 * Of extracted code a relation is meant as it is said. A hand-kept graph has few kinds of edge, which stand for many
 * verbs.
 */
export function optionsTo(tie: Tie, type: NodeType, to: Selection, isCode: boolean): Option[] {
  const { relation, outgoing } = tie;
  const link = (name: string, words: string, more?: Partial<Option>): Option => ({
    relation: name,
    to,
    words,
    ...more,
  });
  const isVague = type.family === "any";
  const said = saidOptions(tie, type, to).map((option) => ({
    ...option,
    literal: isCode && (option.literal || !isVague),
  }));
  // "What has X" and "where is X defined" ask for no set.
  if (isVague && relation?.name !== "link") return relation?.name === "have" && outgoing ? [] : said;
  if (!isCode) {
    const inFile = type.filter.labels ? [] : [link("same_file", "in the file of")];
    const near = [
      link("near", "near", { doubt: NEARBY }),
      link("connected_to", "that mention", { doubt: "only a mention joins them" }),
    ];
    return [...said, link("linked_to", "linked to"), ...inFile, ...near];
  }
  const usual = (USUAL[type.family ?? ""] ?? []).map(([name, words]) => link(name, words, { literal: true }));
  if (relation && !relation.vague) return [...said, ...usual];
  const parts = (way: string, words: string): Option[] =>
    ["", "all:"].map((all) => link(`${all}${way}:contains|exposes`, words, { literal: true }));
  const [inside, around] = [parts("in", "of"), parts("out", "that have")];
  const held = relation && outgoing ? [...around, ...inside] : [...inside, ...around];
  return [
    ...usual,
    ...(relation?.name === "expose" ? said : []),
    ...held,
    link("linked_to", "linked to", { doubt: NEARBY }),
  ];
}

export function optionsToNames(tie: Tie, type: NodeType, isPlural: boolean): Option[] {
  const { relation, preposition, outgoing, names } = tie;
  const kind = names[0]?.kind;
  const nodes = names.flatMap(({ nodes }) => nodes);
  const named = nodes.length ? { where: { id: nodes.map(({ id }) => id) } } : undefined;
  const inside = insideOf(names);
  const isPlaced = !relation || (relation.name === "have" && !outgoing) || (relation.vague && preposition !== "");
  const spellings = names.map(({ name }) => name);
  if (relation?.name === "mention")
    return [{ relation: IS, to: { where: { text: spellings } }, words: "that mention", doubt: BY_WORDS }];

  if (tie.isException && kind === "symbol" && nodes.every(isCallable)) return itself(named, "among", false);
  if (kind === "route") {
    const below = isPlural && isPlaced && type.family !== "test" && !/^(?:at|on|for)$/.test(preposition) && inside;
    const routes = below || named || inside || {};
    const own = itself(routes, routes === named ? "at" : "under", true);
    if (type.family === "endpoint" || (type.family === "any" && (!relation || relation.vague))) return own;
    const others = optionsTo(tie, type, routes, true).map((option) => ({ ...option, literal: type.family === "test" }));
    return type.filter.kinds?.includes("route")
      ? own
      : [...(relation && !relation.vague ? [] : itself(routes, "at", false)), ...others];
  }
  if (kind === "key" && isKeyed(type)) return itself(inside, type.family === "reader" ? "of" : "under", true);
  const keys = nodes.filter((node) => node.kind === "config-key").map(({ id }) => id);
  if (keys.length && !type.filter.labels) return optionsTo(tie, type, { where: { id: keys } }, true);

  const isCode = (!type.filter.labels || type.family === "test") && nodes.every(isExtracted);
  const isPlace =
    (kind === "file" || kind === "folder") && isPlaced && !(type.family === "test" && preposition === "for");
  // A hand-kept graph has the readers of settings in a class's file, and no edge from the class to them.
  const placed = isPlace || (isKeyed(type) && !isCode) ? itself(inside, "in", isCode || isKeyed(type)) : [];
  // No node has such a name, so the set is what the source shows.
  const written =
    kind === "text" && type.family !== "endpoint" && spellings.every(isIdentifier)
      ? { where: { title: spellings } }
      : undefined;
  const to = named ?? inside ?? written;
  const [likeliest, ...others] =
    to && !(isPlace && isCode && type.family !== "setting") ? optionsTo(tie, type, to, isCode) : [];
  const property = outgoing ? relation?.property : undefined;
  const patterns = spellings.flatMap((name) => [name, `*.${name}`, `*/${name}`, `${name}.*`, `${name}/*`]);
  const outside = itself(property ? { where: { [property]: patterns } } : undefined, `that ${relation?.name}`, false);
  const read = isCode && type.family === "setting" ? [] : placed;
  return [...read, ...(likeliest ? [likeliest] : []), ...outside, ...others];
}

export function optionsOutside(tie: Tie, type: NodeType): Option[] {
  const not = (tie.group?.type.family === "test" ? tie.group.type.loosely : insideOf(tie.names))?.where;
  const options = not ? saidOptions(tie, type, { not }) : [];
  return options.map((option) => ({ ...option, words: `${option.words} anything outside` }));
}

/** What lies in any of them, if they are alike. */
function insideOf(names: Referent[]): Filter | undefined {
  const conditions = names.map(({ inside }) => inside?.where ?? {});
  const keys = Object.keys(conditions[0] ?? {});
  if (!keys.length || conditions.some((where) => Object.keys(where).join() !== keys.join())) return undefined;
  return { where: Object.fromEntries(keys.map((key) => [key, conditions.flatMap((where) => where[key] ?? [])])) };
}
