// The links that a tie may stand for, the likeliest first. The graph chooses among them.
import { isExtracted } from "../../../index/graph/model.js";
import type { Filter } from "../../tools/filter.js";
import { IS, type Link, type Selection } from "../../tools/selection.js";
import type { NodeType } from "./node-types.js";
import type { Tie } from "./parse.js";
import type { Referent } from "./referents.js";

export interface Option extends Link {
  /** Why it may not be what was meant. */
  doubt?: string;
  /** It is what was said, so that to find nothing by it is an answer. */
  literal?: boolean;
}

const WHOLES = ["file", "class", "interface", "struct", "trait", "record", "enum", "type", "module"];
const PARTS = "contains|exposes";
const NEARBY = "the graph has no such edge, so what lies near it was taken";

const idsOf = (referents: Referent[]): Filter => ({
  where: { id: referents.flatMap(({ nodes }) => nodes.map(({ id }) => id)) },
});

function insideOf(referents: Referent[]): Filter | undefined {
  const keys = new Set(referents.map(({ inside }) => Object.keys(inside?.where ?? {}).join()));
  if (keys.size > 1 || keys.has("")) return undefined;
  const valuesOf = (key: string) => referents.flatMap(({ inside }) => inside?.where?.[key] ?? []);
  return {
    where: Object.fromEntries(
      [...keys]
        .join()
        .split(",")
        .map((key) => [key, valuesOf(key)]),
    ),
  };
}

/** As the verb has it. A class or file does what its parts do. */
function saidRelation({ relation, outgoing, indirectly }: Tie, { filter }: NodeType, edges = relation?.edges): string {
  const byParts =
    filter.kinds?.every((kind) => WHOLES.includes(kind)) && edges?.some((edge) => /CALLS|USES|READS|COVERS/.test(edge));
  return `${indirectly ? "all:" : ""}${byParts ? "part:" : ""}${outgoing ? "out" : "in"}:${edges?.join("|").toLowerCase()}`;
}

export function optionsForAnything(tie: Tie, type: NodeType): Option[] {
  return tie.relation?.edges.length ? [{ relation: saidRelation(tie, type), literal: tie.relation.recorded }] : [];
}

export function optionsForNames(tie: Tie, type: NodeType, referents: Referent[], isPlural: boolean): Option[] {
  const { relation, preposition, outgoing } = tie;
  const kind = referents[0]?.kind;
  const [named, inside] = [idsOf(referents), insideOf(referents)];
  const hasNodes = referents.some(({ nodes }) => nodes.length);
  const verb = relation?.name ?? "have";
  const is = (to: Filter | undefined, literal = true): Option[] => (to ? [{ relation: IS, to, literal }] : []);
  const names = referents.map(({ name }) => name);
  if (verb === "mention") return is({ where: { text: names } }).map((option) => ({ ...option, doubt: BY_WORDS }));

  if (kind === "route") {
    const isBelow =
      isPlural &&
      type.family !== "test" &&
      !/^(?:at|on|for)$/.test(preposition) &&
      (!relation || verb === "have" || preposition !== "");
    const routes = (isBelow || !hasNodes ? inside : undefined) ?? named;
    const isOwn =
      type.family === "endpoint" ||
      (type.family === "any" && /^(?:have|expose)$/.test(verb)) ||
      type.filter.kinds?.includes("route");
    if (isOwn) return is(routes);
    return [
      ...optionsForGroup(tie, type, routes, true).map((option) => ({
        ...option,
        literal: option.literal && type.family === "test",
      })),
      ...(type.family ? [] : is(routes, false)),
    ];
  }
  if (kind === "key" && /^(?:reader|setting)$/.test(type.family ?? "")) return is(inside);
  const isPlace = (kind === "file" || kind === "folder") && type.family !== "any";
  if (isPlace && (!relation || (verb === "have" && !outgoing)) && !(type.family === "test" && preposition === "for"))
    return [
      ...is(inside, !type.filter.labels || type.family === "test"),
      ...(hasNodes ? optionsForGroup(tie, type, named, false) : []),
    ];

  const isCode = referents.every(({ kind, nodes }) => kind === "folder" || (nodes.length && nodes.every(isExtracted)));
  const byProperty =
    relation?.property && outgoing
      ? is(
          {
            where: {
              [relation.property]: names.flatMap((name) =>
                relation.property === "bases" ? [name, `*.${name}`] : [name, `${name}.*`, `${name}/*`],
              ),
            },
          },
          false,
        )
      : [];
  const others = hasNodes ? named : inside;
  const ofCode = !type.filter.labels || type.family === "test";
  const options = others
    ? optionsForGroup(tie, type, others, isCode && ofCode, kind === "symbol" || kind === "file" ? inside : undefined)
    : [];
  return [...options.slice(0, 1), ...byProperty, ...options.slice(1)];
}

export const BY_WORDS = "part of the filter is words, and a node may say the same in others";

/** Of extracted code a relation is meant as it is said. A hand-kept graph has few kinds of edge, which stand for many verbs. */
export function optionsForGroup(tie: Tie, type: NodeType, to: Selection, isCode: boolean, inside?: Filter): Option[] {
  const { relation, outgoing } = tie;
  const link = (name: string, more?: Partial<Option>): Option => ({ relation: name, to, ...more });
  const said = relation?.edges.length
    ? [
        link(saidRelation(tie, type), {
          literal: isCode && (relation.recorded || type.family !== "any") && relation.name !== "have",
        }),
      ]
    : [];
  // A test calls what it covers, a file imports what it uses, and a function uses the key that it reads.
  const implied: Record<string, string[]> = {
    test: ["out:covers", "out:calls"],
    setting: ["in:reads"],
    reader: ["all:in:contains"],
  };
  const usual = (implied[type.family ?? ""] ?? []).map((name) => link(name, { literal: isCode }));
  if (relation?.name === "import") said.push(link(saidRelation(tie, type, ["CALLS", "USES", "EXTENDS", "IMPLEMENTS"])));
  if (relation?.name === "call" && !outgoing) said.push(link("in:covers"));
  if (relation?.name === "cover" && outgoing) said.push(link("out:calls|uses"));
  if (isCode && relation && !/^(?:have|link|expose)$/.test(relation.name))
    return [...said, ...(type.family === "setting" || type.family === "test" ? usual : [])];
  const [near, far] = !relation || !outgoing ? ["in", "out"] : ["out", "in"];
  const parts = [
    link(`${near}:${PARTS}`, { literal: isCode }),
    link(`all:${near}:${PARTS}`),
    link(`${far}:${PARTS}`),
    link(`all:${far}:${PARTS}`),
  ];
  if (isCode)
    return [...(relation?.name === "have" ? [] : said), ...usual, ...parts, link("linked_to", { doubt: NEARBY })];
  if (type.family === "any" && relation && relation.name !== "link" && relation.name !== "have") return said;
  const isOfCode = !type.filter.labels;
  return [
    ...said,
    ...(inside && /^(?:reader|setting)$/.test(type.family ?? "") ? [{ relation: IS, to: inside, literal: true }] : []),
    link("linked_to"),
    ...(isOfCode ? [link("same_file")] : []),
    link("near", { doubt: NEARBY }),
    link("connected_to", { doubt: "only a mention joins them" }),
  ];
}
