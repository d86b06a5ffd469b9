// What a set hangs from: a configuration key, a route, or a named node and a relation to it.
import { at, unique } from "../../base/collections.js";
import { EDGE_TYPES } from "../../graph/edge-types.js";
import type { GraphNode } from "../../graph/model.js";
import { configKeyOf, wordKey } from "../../graph/names.js";
import { isIdentifier, wordsOf } from "../../text/words.js";
import type { Conditions } from "../../tools/filter.js";
import { keyPrefixes, underKeys } from "./groups.js";
import { stemsOf, type Token, type Tokens } from "./tokens.js";

export interface Anchored {
  run: Token[];
  conditions: Conditions;
}

/** Words for a relation besides the name of its edge type. */
const RELATION_WORDS: [words: string, types: string[]][] = [
  ["caller invoke", ["CALLS"]],
  ["importer", ["IMPORTS"]],
  ["implementation implementer", ["IMPLEMENTS", "OVERRIDES", "EXTENDS"]],
  ["extend subclass subtype inherit derive", ["EXTENDS", "IMPLEMENTS"]],
  ["depend rely", ["DEPENDS_ON", "CALLS", "IMPORTS", "EXTENDS", "IMPLEMENTS", "READS"]],
  ["use usage user reference", ["CALLS", "IMPORTS", "EXTENDS", "IMPLEMENTS", "READS", "MOUNTS"]],
  ["exercise", ["COVERS"]],
];
const RELATIONS = new Map<string, string[]>([
  ...Object.keys(EDGE_TYPES).flatMap((type): [string, string[]][] =>
    /^[A-Z]+S$/.test(type) ? [[at(stemsOf(type), 0), [type]]] : [],
  ),
  ...RELATION_WORDS.flatMap(([words, types]) => stemsOf(words).map((stem): [string, string[]] => [stem, types])),
]);

/** A key as typed, in any spelling, or a prefix of keys: `mail.from`, `MAIL_FROM`, `mail.*`. */
export function keyIn(text: string, tokens: Tokens, readers: readonly GraphNode[]): Anchored[] {
  const prefixes = keyPrefixes(readers);
  const typed = wordsOf(text).filter(
    (word) => isIdentifier(word) || /^[A-Z]{3,}$/.test(word) || text.includes(`${word}.*`),
  );
  const keysOf = (word: string): string[] => prefixes.filter((key) => wordKey(key) === wordKey(word));
  const runOf = (words: string[]): Token[] => words.flatMap((word) => tokens.ofWord(word));
  const direct = typed.filter((word) => keysOf(word).length);
  if (direct.length)
    return direct.map((word) => ({ run: runOf([word]), conditions: underKeys(keysOf(word), prefixes) }));
  // A class that binds a whole prefix reads each key under it.
  const binds = (reader: GraphNode, word: string): boolean =>
    reader.kind?.includes("class") === true && word.startsWith(`${configKeyOf(reader)}.`);
  const bound = typed.filter((word) => readers.some((reader) => binds(reader, word)));
  const binders = readers.filter((reader) => bound.some((word) => binds(reader, word)));
  return bound.length ? [{ run: runOf(bound), conditions: { id: binders.map(({ id }) => id) } }] : [];
}

/** A base type that is no node, as in "which classes extend Exception". */
export function baseIn(text: string, tokens: Tokens, types: readonly GraphNode[]): Anchored[] {
  const verb = tokens.all.find(({ stem, taken }) => !taken && RELATIONS.get(stem)?.includes("EXTENDS"));
  if (!verb || RELATIONS.get(verb.stem)?.includes("CALLS")) return [];
  const bases = new Set(types.flatMap(({ props }) => props.bases ?? []));
  return wordsOf(text).flatMap((word) => {
    const run = bases.has(word) ? tokens.ofWord(word).filter(({ taken }) => !taken) : [];
    return run.length ? [{ run: [verb, ...run], conditions: { bases: word } }] : [];
  });
}

/** "In X", "of X" and "X has" ask for its parts. */
export function asksForParts(tokens: Tokens, name: readonly Token[]): boolean {
  const before = tokens.before(name, 2).find((part) => part !== "the") ?? "";
  const after = tokens.all[at(name, name.length - 1).position + 1]?.part ?? "";
  return /^(?:in|inside|of|on)$/.test(before) || /^(?:s|has|have|defines?|declares?)$/.test(after);
}

/** A path and the routes at and below it, or a piece that a route must have. */
export function routeIn(text: string, tokens: Tokens, endpoints: readonly GraphNode[]): Anchored[] {
  const [phrase, piece] = /([\w-]{1,60})\W{1,2}in (?:its|their|the) (?:url|path|route)\b/i.exec(text) ?? [];
  if (phrase)
    return [{ run: wordsOf(phrase).flatMap((word) => tokens.ofWord(word)), conditions: { route: `*${piece}*` } }];
  const word = wordsOf(text).find((word) => /^\/\w/.test(word));
  if (!word) return [];
  const run = tokens.ofWord(word);
  const placing = tokens.all
    .slice(0, run[0]?.position)
    .findLast(({ part }) => /^(?:end(?:s|ing)?$|contain)/.test(part));
  if (placing)
    return [
      { run: [placing, ...run], conditions: { route: placing.part.startsWith("end") ? `*${word}` : `*${word}*` } },
    ];
  const depth = word.split("/").length;
  const heads = unique(endpoints.map(({ props }) => String(props.route).split("/").slice(0, depth).join("/")));
  const spellings = heads.filter((head) => wordKey(head) === wordKey(word));
  return [
    { run, conditions: { route: (spellings.length ? spellings : [word]).flatMap((route) => [route, `${route}/*`]) } },
  ];
}

/**
 * The conditions that "calls X" or "X calls" may mean, the likeliest first. A verb before the name
 * makes the name its object, unless the verb is passive: "called by X". With `byParts`, a class calls what its methods do.
 */
export function relationsTo(tokens: Tokens, name: readonly Token[], ids: string[], byParts: boolean): Anchored[] {
  return tokens.all.flatMap((token) => {
    const types = token.taken || name.includes(token) ? undefined : RELATIONS.get(token.stem);
    const passive = tokens.all[token.position + 1]?.part === "by";
    const isObject = token.position < at(name, 0).position ? !passive : /ed$|rs$|ons$/.test(token.part);
    if (!types) return [];
    const part = byParts && types.includes("CALLS") ? "part:" : "";
    return {
      run: [token],
      conditions: { [`${part}${isObject ? "out" : "in"}:${types.join("|").toLowerCase()}`]: ids },
    };
  });
}
