// YAML with lines. Scalars stay text, so an id of 007 or a hash like 1234e56 is never changed.
import { foldKey } from "./fields.js";
import type { Scalar } from "./records.js";

export interface YamlScalar {
  kind: "scalar";
  text: string;
  line: number;
  /** Written with no quotes, so it may be a number, a boolean or null. */
  plain: boolean;
  /** The line on which `text` starts, when its lines are the file's own. */
  textLine?: number;
}

interface YamlList {
  kind: "list";
  items: YamlNode[];
  line: number;
}

export interface YamlEntry {
  /** As written. */
  key: string;
  /** The key, folded. */
  name: string;
  line: number;
  value: YamlNode;
}

interface YamlMap {
  kind: "map";
  /** In file order, repeated keys included. */
  entries: YamlEntry[];
  line: number;
}

export type YamlNode = YamlScalar | YamlList | YamlMap;

const NULL = /^(?:|~|null|Null|NULL)$/;

export function entryFor(key: string, line: number, value: YamlNode): YamlEntry {
  return { key, name: foldKey(key), line, value };
}

export function entriesOf(node: YamlNode | undefined): YamlEntry[] {
  return node?.kind === "map" ? node.entries : [];
}

export function isEmpty(node: YamlNode): boolean {
  if (node.kind === "scalar") return textOf(node) === undefined;
  return (node.kind === "list" ? node.items : node.entries).length === 0;
}

/** The first of the folded names that has a value. Of a repeated key, the last. */
export function entryOf(node: YamlNode | undefined, ...names: string[]): YamlEntry | undefined {
  for (const name of names) {
    const entry = entriesOf(node).findLast((entry) => entry.name === name && !isEmpty(entry.value));
    if (entry) return entry;
  }
  return undefined;
}

export function yamlField(node: YamlNode | undefined, ...names: string[]): YamlNode | undefined {
  return entryOf(node, ...names)?.value;
}

/** A scalar's trimmed text; undefined for null, blank text, a list or a map. */
export function textOf(node: YamlNode | undefined): string | undefined {
  if (node?.kind !== "scalar" || (node.plain && NULL.test(node.text))) return undefined;
  return node.text.trim() || undefined;
}

/** A list's items. A lone value counts as a list of one. */
export function itemsOf(node: YamlNode | undefined): YamlNode[] {
  if (!node || isEmpty(node)) return [];
  return node.kind === "list" ? node.items : [node];
}

/** The items under every occurrence of a key. */
export function itemsUnder(node: YamlNode | undefined, name: string): YamlNode[] {
  return entriesOf(node).flatMap((entry) => (entry.name === name ? itemsOf(entry.value) : []));
}

export function textsOf(node: YamlNode | undefined): string[] {
  return itemsOf(node).flatMap((item) => textOf(item) ?? []);
}

/** Text becomes a number only if the number prints as the same text. */
export function scalarOf(node: YamlNode | undefined): Scalar | undefined {
  const text = textOf(node);
  if (text === undefined || node?.kind !== "scalar" || !node.plain) return text;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const number = Number(text);
  return Number.isFinite(number) && String(number) === text ? number : text;
}

/** Plain JSON, with folded keys. */
export function plainOf(node: YamlNode | undefined): unknown {
  if (node?.kind === "list") return node.items.map(plainOf);
  if (node?.kind === "map") return Object.fromEntries(node.entries.map(({ name, value }) => [name, plainOf(value)]));
  return scalarOf(node) ?? null;
}
