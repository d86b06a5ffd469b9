// The keys that configuration files declare, and the variables that they refer to. Values are never kept.

import { groupBy } from "../../../base/collections.js";
import { lineCounter } from "../../../base/text/lines.js";
import { TOP } from "../facts/code.js";
import type { SettingFacts } from "../facts/formats.js";
import type { KeyRead } from "../facts/frameworks.js";
import { baseNameOf } from "../files/paths.js";
import { readJsonTree, readTrees, type Tree, under } from "./tree.js";

type Key = SettingFacts["keys"][number];

const SETTINGS_NAME =
  /^(application|bootstrap|appsettings|config|settings)([.-][\w.-]+)?\.(ya?ml|properties|json|toml|ini)$/;
const SETTINGS_FOLDER = /(^|\/)(config|conf|settings)\/[^/]+\.(ya?ml|properties|json|toml|ini)$/;
const PLACEHOLDER = /\$\{([A-Za-z_][\w.-]*)(?=[:}?])/g;
const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_][\w.[\]-]*)\s*[=:]/;
/** Comments may stand between the lines of one instruction. */
const DOCKER_DECLARATION = /^[ \t]*(?:ENV|ARG)[ \t]((?:.*\\[ \t]*\n(?:[ \t]*#.*\n)*)*.*)/gm;
const SHELL_WORD = /#.*|(?:"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\\.|[^\s"'\\])+/g;

export function readSettingFacts(path: string, text: string): SettingFacts | undefined {
  const keys = keysOf(path, text);
  if (!keys) return undefined;
  const lineAt = lineCounter(text);
  const uncommented = text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
  const byLine = groupBy(keys, ({ line }) => line);
  const reads = [...uncommented.matchAll(PLACEHOLDER)].map(({ 1: key = "", index }): KeyRead => {
    const line = lineAt(index);
    // Where several keys share the line, it is not known which takes the value.
    const [declared, another] = byLine.get(line) ?? [];
    return { key: [key], via: "placeholder", scope: TOP, line, sets: another ? undefined : declared?.key };
  });
  return { keys, reads };
}

function keysOf(path: string, text: string): Key[] | undefined {
  const name = baseNameOf(path);
  if (/(^|\.)env(\.|$)/.test(name) && /example|sample|template|dist/.test(name)) return assignments(text);
  if (/^(docker-)?compose.*\.ya?ml$/.test(name)) return readTrees(text).flatMap(containerVariables);
  if (/^Dockerfile|\.[Dd]ockerfile$/.test(name)) return imageVariables(text);
  // A hidden folder's configuration is that of a tool, such as the code host.
  if (/(^|\/)\./.test(path) || !(SETTINGS_NAME.test(name) || SETTINGS_FOLDER.test(path))) return undefined;
  if (/\.ya?ml$/.test(name)) return readTrees(text).flatMap((tree) => leaves(tree, ""));
  return name.endsWith(".json") ? leaves(readJsonTree(text), "") : assignments(text);
}

/** A list is one value. */
function leaves(tree: Tree | undefined, above: string): Key[] {
  return (tree?.children ?? []).flatMap((child) => {
    if (child.key === undefined || child.key === "<<") return [];
    const key = above + child.key;
    return child.children[0]?.key === undefined ? { key, line: child.line } : leaves(child, `${key}.`);
  });
}

/** `key = value` lines, under `[section]` headings if there are any. */
function assignments(text: string): Key[] {
  let section = "";
  let isContinued = false;
  let isQuoted = false;
  return text.split("\n").flatMap((line, index) => {
    const isValue = isContinued || isQuoted;
    isContinued = line.endsWith("\\");
    if (line.split(/"""|'''/).length % 2 === 0) isQuoted = !isQuoted;
    if (isValue) return [];
    const heading = /^\s*\[+([\w.-]+)\]+\s*$/.exec(line)?.[1];
    if (heading) section = `${heading}.`;
    const key = ASSIGNMENT.exec(line)?.[1];
    return key ? { key: section + key, line: index + 1 } : [];
  });
}

function containerVariables(compose: Tree): Key[] {
  return (under(compose, "services")?.children ?? [])
    .flatMap((service) => under(service, "environment")?.children ?? [])
    .map(({ key, text, line }) => ({ key: key ?? text?.split("=")[0] ?? "", line }))
    .filter(({ key }) => /^[\w.-]+$/.test(key));
}

/** `ENV A 1`, or `ENV A=1 B=2`, which may go on over several lines. */
function imageVariables(text: string): Key[] {
  const lineAt = lineCounter(text);
  return [...text.matchAll(DOCKER_DECLARATION)].flatMap(({ 0: whole, 1: pairs = "", index }) => {
    const words = [...pairs.matchAll(SHELL_WORD)].filter(([word]) => !word.startsWith("#"));
    const named = words[0]?.[0].includes("=") ? words : words.slice(0, 1);
    return named.flatMap(({ 0: word, index: offset }) => {
      const key = /^\w+(?==|$)/.exec(word)?.[0];
      return key ? { key, line: lineAt(index + whole.length - pairs.length + offset) } : [];
    });
  });
}
