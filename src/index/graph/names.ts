// The names that a node goes by. Exact search, inferred mentions and question reading all use these.
import { remembering } from "../../base/collections.js";
import { fold, isIdentifier, wordsOf } from "../../base/text/words.js";
import { type GraphNode, NAME_ROLES, type NameRole } from "./model.js";

type NamedFields = Omit<GraphNode, "digest" | "index">;

/** A longer title is a sentence, which nobody repeats to refer to it. */
export const MAX_NAME_WORDS = 12;

/** Equal for the spellings of one word: `mail.from`, `MAIL_FROM` and `mailFrom`; `/a/{id}`, `/a/:key` and `/a/7`. */
export function wordKey(word: string): string {
  if (/^[a-z0-9]+$/.test(word)) return word;
  if (word.startsWith("/"))
    return fold(word).replace(/\/(?:\{\w+\}|:\w+|\d+|[0-9a-f]{8}-[0-9a-f-]{27})(?=\/|$)/g, "/{}");
  return fold(word).replace(/[._-]/g, "");
}

export function nameKey(text: string): string {
  return wordsOf(text).map(wordKey).join(" ");
}

export function textProp(node: Pick<GraphNode, "props">, key: string): string | undefined {
  const value = node.props[key];
  return value === undefined || value === "" || Array.isArray(value) ? undefined : String(value);
}

/** An endpoint's verb and route, as far as they are known. */
export function routeOf(node: Pick<GraphNode, "props">): string | undefined {
  const route = textProp(node, "route");
  return route && [textProp(node, "http_method")?.toUpperCase(), route].filter(Boolean).join(" ");
}

export const KEY_PROPS: readonly string[] = ["key", "prefix", "top_level_key"];

/** The configuration key, or prefix of keys, that a node reads or stands for. */
export function configKeyOf(node: Pick<GraphNode, "props">): string | undefined {
  return textProp(node, "key") ?? textProp(node, "prefix") ?? textProp(node, "top_level_key");
}

export function fileNameOf(path: string): string {
  const bare = path.endsWith("/") ? path.slice(0, -1) : path;
  return bare.slice(bare.lastIndexOf("/") + 1);
}

export function fileStemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\.\w{1,8}$/, "");
}

/** A title without what tells it from its namesakes: `Mercury (planet)`, `save(Order, int)`, `mail.from@L12`. */
export function bareTitle(title: string): string {
  return title.replace(/ ?\([^()]{0,200}\)$|@L\d+$/, "") || title;
}

function spellingsOf(node: NamedFields): [name: string | undefined, role: NameRole][] {
  const title = bareTitle(node.title);
  if (node.stub) return [[title, "in-file"]];
  const names: [string | undefined, NameRole][] = [
    [node.id.includes(" ") ? undefined : node.id, "own"],
    [node.title, "own"],
    [title, configKeyOf(node) === title ? "key" : "own"],
    ...(node.aliases ?? []).map((alias): [string, NameRole] => [alias, "own"]),
    [routeOf(node), "own"],
    [textProp(node, "route") ?? textProp(node, "base_path"), "own"],
    [configKeyOf(node), "key"],
  ];
  // "Mercury, the planet" and "Checkout — from cart to payment" are called by what comes first.
  if (!node.location) return [...names, [title.split(/ [—–] |, /)[0], "key"]];

  const { path, line } = node.location;
  const stem = fileStemOf(path);
  const wholeFile = node.kind === "file" || title === stem || (line === undefined && !configKeyOf(node));
  const fileRole = wholeFile ? "file" : "in-file";
  names.push([path, fileRole], [fileNameOf(path), fileRole], [isIdentifier(stem) ? stem : undefined, fileRole]);
  if (wholeFile || configKeyOf(node) || title.includes(" ")) return names;
  const member = title.split(/[.:#]/).at(-1);
  return [...names, [member, "key"], [`${stem}.${member}`, "own"]];
}

const keyOfName = remembering((name: string): string => {
  const words = wordsOf(name);
  return words.length > MAX_NAME_WORDS ? "" : words.map(wordKey).join(" ");
});

/** The key of each name that the node goes by, with the position of its closest role in `NAME_ROLES`. */
export function namesOf(node: NamedFields): Map<string, number> {
  const closest = new Map<string, number>();
  for (const [name, role] of spellingsOf(node)) {
    const key = name && keyOfName(name);
    if (key) closest.set(key, Math.min(NAME_ROLES.indexOf(role), closest.get(key) ?? Infinity));
  }
  return closest;
}

/** What a mistyped name is compared with: a real node's title and route, and its id if that is one word. */
export function typedNamesOf(node: NamedFields): string[] {
  const names = node.stub ? [] : [node.title, routeOf(node), node.id.includes(" ") ? undefined : node.id];
  return names.filter((name) => name !== undefined);
}

/** What a compound word names when it is no name itself: a path's file, or a member's class. */
export function innerNames(word: string): string[] {
  if (!/[./]/.test(word)) return [];
  const file = fileNameOf(word);
  return [file, ...file.split(".")].filter((name) => name !== word && isIdentifier(name));
}
