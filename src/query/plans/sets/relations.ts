// How the members of a set stand to a node that the question names.
import { at, unique } from "../../../base/collections.js";
import { wordsOf } from "../../../base/text/words.js";
import { EDGE_TYPES } from "../../../index/graph/edge-types.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Conditions } from "../../tools/filter.js";
import type { Anchored } from "./anchors.js";
import type { Sort } from "./sorts.js";
import { stemsOf, type Token, type Tokens } from "./tokens.js";

const USING = ["CALLS", "IMPORTS", "EXTENDS", "IMPLEMENTS", "READS", "MOUNTS"];
/** Words for a relation besides the name of its edge type. */
const RELATION_WORDS: [words: string, types: string[]][] = [
  ["caller invoke", ["CALLS"]],
  ["importer", ["IMPORTS"]],
  ["implementation implementer", ["IMPLEMENTS", "OVERRIDES", "EXTENDS"]],
  ["extend subclass subtype inherit derive", ["EXTENDS", "IMPLEMENTS"]],
  ["depend rely", ["DEPENDS_ON", ...USING]],
  ["use usage user reference", USING],
  ["exercise", ["COVERS"]],
];
const RELATIONS = new Map<string, string[]>([
  ...Object.keys(EDGE_TYPES).flatMap((type): [string, string[]][] =>
    /^[A-Z]+S$/.test(type) ? [[at(stemsOf(type), 0), [type]]] : [],
  ),
  ...RELATION_WORDS.flatMap(([words, types]) => stemsOf(words).map((stem): [string, string[]] => [stem, types])),
]);

interface Said extends Anchored {
  /** Extraction records every such relation that it can see. It does not record each use of a type or a constant. */
  exact: boolean;
}

/** The closest relation that `holds` of some member and one of the name's meanings, which come narrowest first. */
export function relationTo(
  tokens: Tokens,
  name: readonly Token[],
  meanings: readonly (readonly GraphNode[])[],
  sort: Sort,
  holds: (relation: Anchored) => boolean,
): Anchored | undefined {
  const ofCode = sort.filter.labels?.every((label) => label === "Test") ?? true;
  const isExtracted = ofCode && meanings[0]?.every(({ location }) => location?.end_line) === true;
  const byParts = isExtracted && sort.filter.kinds?.some((kind) => !/function|method/.test(kind)) === true;
  const said = meanings.flatMap((nodes) => saidRelations(tokens, name, nodes, byParts));
  // Of extracted code, a relation is meant as it is said, and no other edge stands in for it.
  if (isExtracted && said.length > 0) return said.find(holds) ?? said.find(({ exact }) => exact);
  const ofParts = sort.filter.kinds !== undefined && asksForParts(tokens, name);
  const implied = sort.family === "any" ? [] : meanings.flatMap((nodes) => impliedRelations(nodes, ofParts));
  return [...said, ...implied].find(holds);
}

/**
 * The conditions that "calls X" or "X calls" may mean, the likeliest first. A verb before the name makes the name
 * its object, unless the verb is passive: "called by X". With `byParts`, a class calls what its methods do.
 */
function saidRelations(tokens: Tokens, name: readonly Token[], nodes: readonly GraphNode[], byParts: boolean): Said[] {
  return tokens.all.flatMap((token) => {
    const types = token.taken || name.includes(token) ? undefined : RELATIONS.get(token.stem);
    if (!types) return [];
    const passive = tokens.all[token.position + 1]?.part === "by";
    const isObject = token.position < at(name, 0).position ? !passive : /ed$|rs$|ons$/.test(token.part);
    // A file imports a file, so to import a function is to use it.
    return (types.join() === "IMPORTS" ? [types, USING] : [types]).map((edges) => {
      const part = byParts && edges.includes("CALLS") ? "part:" : "";
      const key = `${part}${isObject ? "out" : "in"}:${edges.join("|").toLowerCase()}`;
      return { run: [token], conditions: { [key]: nodes.map(({ id }) => id) }, exact: !edges.includes("IMPORTS") };
    });
  });
}

function impliedRelations(nodes: readonly GraphNode[], ofParts: boolean): Anchored[] {
  const ids = nodes.map(({ id }) => id);
  const paths = unique(nodes.flatMap(({ location }) => location?.path ?? []));
  const options: Conditions[] = [
    ...(ofParts ? [{ "in:contains": ids }] : []),
    { linked_to: ids },
    ...(paths.length ? [{ path: paths }] : []),
    { near: ids },
    { connected_to: ids },
  ];
  return options.map((conditions) => ({ run: [], conditions }));
}

/** "In X", "of X" and "X has" ask for its parts. */
function asksForParts(tokens: Tokens, name: readonly Token[]): boolean {
  const before = tokens.before(name, 2).find((part) => part !== "the") ?? "";
  const after = tokens.all[at(name, name.length - 1).position + 1]?.part ?? "";
  return /^(?:in|inside|of|on)$/.test(before) || /^(?:s|has|have|defines?|declares?)$/.test(after);
}

/** A base type that is no node, as in "which classes extend Exception". */
export function baseIn(text: string, tokens: Tokens, types: readonly GraphNode[]): Anchored[] {
  const verb = tokens.all.find(({ stem, taken }) => !taken && RELATIONS.get(stem)?.includes("EXTENDS"));
  if (!verb || RELATIONS.get(verb.stem)?.includes("CALLS")) return [];
  const bases = new Set(types.flatMap(({ props }) => props.bases ?? []));
  return wordsOf(text).flatMap((word) => {
    const run = bases.has(word) ? tokens.ofWords([word]).filter(({ taken }) => !taken) : [];
    return run.length ? [{ run: [verb, ...run], conditions: { bases: word } }] : [];
  });
}
