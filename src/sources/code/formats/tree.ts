// One shape for YAML, JSON and TOML, with keys exactly as written and the lines that each value covers.
import { parse as parseToml } from "smol-toml";
import { lineCounter } from "../../../base/text/lines.js";
import { parseYaml } from "../../substrate/yaml-parse.js";
import { textOf, type YamlNode } from "../../substrate/yaml-tree.js";

export interface Tree {
  /** The key that it stands under; none in a list. */
  key?: string;
  /** A scalar's text. */
  text?: string;
  children: Tree[];
  line: number;
  endLine: number;
}

/** One tree for each document. Throws if the text is not YAML. */
export function readTrees(text: string): Tree[] {
  const documents = parseYaml(text, 1);
  if (!Array.isArray(documents)) throw new Error(`line ${documents.line}: ${documents.reason}`);
  return documents.map((document) => treeOf(document, document.line));
}

function treeOf(node: YamlNode, line: number, key?: string): Tree {
  if (node.kind === "scalar") {
    return {
      key,
      text: textOf(node) ?? "",
      children: [],
      line,
      endLine: Math.max(line, node.line + node.text.trimEnd().split("\n").length - 1),
    };
  }
  const children =
    node.kind === "list"
      ? node.items.map((item) => treeOf(item, item.line))
      : node.entries.map((entry) => treeOf(entry.value, entry.line, entry.key));
  return { key, children, line, endLine: Math.max(line, children.at(-1)?.endLine ?? line) };
}

/** JSON, with the comments, trailing commas and tabs that configuration files have. */
export function readJsonTree(text: string): Tree | undefined {
  const plain = text.replace(
    /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|\t/g,
    (all, string) => string ?? all.replace(/[^\n]/g, " "),
  );
  return readTrees(plain)[0];
}

export function under(tree: Tree | undefined, ...keys: string[]): Tree | undefined {
  return keys.reduce((parent, key) => parent?.children.findLast((child) => child.key === key), tree);
}

/** Every scalar in a tree. */
export function scalarsOf(tree: Tree | undefined): string[] {
  return tree?.text === undefined ? (tree?.children.flatMap(scalarsOf) ?? []) : [tree.text];
}

/** The parser keeps no positions, so a key's or a string's line is its next occurrence after its parent's. */
export function readTomlTree(text: string): Tree {
  const lineAt = lineCounter(text);
  const toTree = (value: unknown, key: string | undefined, from: number): Tree => {
    const sought = (key ?? (typeof value === "string" ? value : "")).replace(/[^\w-]/g, "\\$&");
    const pattern = new RegExp(key === undefined ? sought : `(?<![\\w-])${sought}["']?\\s*[=.\\]]`, "g");
    pattern.lastIndex = from;
    const offset = pattern.exec(text)?.index ?? from;
    const tree: Tree = { key, children: [], line: lineAt(offset), endLine: lineAt(offset) };
    if (typeof value !== "object" || value === null) return { ...tree, text: String(value) };
    const children = Object.entries(value).map(([name, item]) =>
      toTree(item, Array.isArray(value) ? undefined : name, offset),
    );
    return { ...tree, children };
  };
  return toTree(parseToml(text), undefined, 0);
}

export function listsOf(trees: Tree[]): Record<string, string[]> {
  return Object.fromEntries(trees.map((tree) => [tree.key, scalarsOf(tree)]));
}
