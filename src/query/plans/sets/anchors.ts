// What a set hangs from: a configuration key, a folder or a route.
import { unique } from "../../../base/collections.js";
import { isIdentifier, wordsOf } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { configKeyOf, wordKey } from "../../../index/graph/names.js";
import type { Conditions } from "../../tools/filter.js";
import { keyPrefixes, underKeys } from "./groups.js";
import type { Token, Tokens } from "./tokens.js";

export interface Anchored {
  run: Token[];
  conditions: Conditions;
}

/** A key as typed, in any spelling, or a prefix of keys: `mail.from`, `MAIL_FROM`, `mail.*`. */
export function keyIn(text: string, tokens: Tokens, readers: readonly GraphNode[]): Anchored[] {
  const prefixes = keyPrefixes(readers);
  const typed = wordsOf(text).filter(
    (word) => isIdentifier(word) || /^[A-Z]{3,}$/.test(word) || text.includes(`${word}.*`),
  );
  const keysOf = (word: string): string[] => prefixes.filter((key) => wordKey(key) === wordKey(word));
  const direct = typed.filter((word) => keysOf(word).length);
  if (direct.length)
    return direct.map((word) => ({ run: tokens.ofWords([word]), conditions: underKeys(keysOf(word), prefixes) }));
  // A class that binds a whole prefix reads each key under it.
  const binds = (reader: GraphNode, word: string): boolean =>
    reader.kind?.includes("class") === true && word.startsWith(`${configKeyOf(reader)}.`);
  const bound = typed.filter((word) => readers.some((reader) => binds(reader, word)));
  const binders = readers.filter((reader) => bound.some((word) => binds(reader, word)));
  return bound.length ? [{ run: tokens.ofWords(bound), conditions: { id: binders.map(({ id }) => id) } }] : [];
}

/** A folder that some nodes lie in: `src/billing`, or "the billing package". */
export function folderIn(text: string, tokens: Tokens, nodes: readonly GraphNode[]): Anchored[] {
  const words = wordsOf(text);
  return words.flatMap((word, i) => {
    const noun = /^(?:package|folder|directory)$/.exec(words[i + 1] ?? "")?.[0];
    if (!noun && !/\w\/\w/.test(word)) return [];
    const folder = noun && !word.includes("/") ? word.replaceAll(".", "/") : word;
    const run = tokens.ofWords([word, noun ?? ""]);
    const exists = nodes.some(({ location }) => `/${location?.path}`.includes(`/${folder}/`));
    return exists && !run.some(({ taken }) => taken)
      ? { run, conditions: { path: [`${folder}/*`, `*/${folder}/*`] } }
      : [];
  });
}

/** A path and the routes at and below it, or a piece that a route must have. */
export function routeIn(text: string, tokens: Tokens, endpoints: readonly GraphNode[]): Anchored[] {
  const [phrase, piece] = /([\w-]{1,60})\W{1,2}in (?:its|their|the) (?:url|path|route)\b/i.exec(text) ?? [];
  if (phrase) return [{ run: tokens.ofWords(wordsOf(phrase)), conditions: { route: `*${piece}*` } }];
  const word = wordsOf(text).find((word) => /^\/\w/.test(word));
  if (!word) return parameterIn(text, tokens, endpoints);
  const run = tokens.ofWords([word]);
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

/** "that take an order_id". */
function parameterIn(text: string, tokens: Tokens, endpoints: readonly GraphNode[]): Anchored[] {
  const placeholder = (word: string): string => `{${word.replace(/[{}]/g, "")}}`;
  const word = wordsOf(text)
    .filter(isIdentifier)
    .find((word) => endpoints.some(({ props }) => String(props.route).includes(placeholder(word))));
  return word ? [{ run: tokens.ofWords([word]), conditions: { route: `*${placeholder(word)}*` } }] : [];
}
