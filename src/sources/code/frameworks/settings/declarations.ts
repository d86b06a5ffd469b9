// Settings that are declared in code: Laravel's config files, Django's and Flask's settings, Rails' and NestJS's.
import type { Node } from "web-tree-sitter";
import { anyOf } from "../../../../base/text/patterns.js";
import { baseStemOf } from "../../files/paths.js";
import { around, field, lineOf, namedChildrenOf } from "../../parse/syntax.js";
import { callOf, isFunctionSyntax, nearestAround } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";

const PHP_FILE = /(^|\/)[cC]onfig\/[a-z][\w-]*\.php$/;
const PYTHON_FILE = /(^|\/)(\w*settings\w*|config)\.py$|(^|\/)settings\/\w+\.py$/;
const RUBY_FILE = /(^|\/)config\/(application\.rb|(environments|initializers)\/)/;

/** The keys of the maps that a node stands in, the outermost first. */
function keysAround(node: Node, file: FrameworkFile): string[] {
  const keys: string[] = [];
  for (let outer: Node | null = node; outer; outer = outer.parent) {
    const [key, value] = /^(pair|array_element_initializer)$/.test(outer.type) ? namedChildrenOf(outer) : [];
    if (key && value) keys.unshift(file.text(key) ?? key.text);
  }
  return keys;
}

/** The setting whose value a node is part of. */
export function keySetBy(node: Node, file: FrameworkFile): string | undefined {
  const { path, text, language } = file.source;
  if (PHP_FILE.test(path)) {
    const keys = around(node, /^return_statement$/) ? keysAround(node, file) : [];
    return keys.length > 0 ? [baseStemOf(path), ...keys].join(".") : undefined;
  }
  if (language.family === "ecmascript" && text.includes("registerAs")) {
    const call = callOf(nearestAround(node, (outer) => callOf(outer)?.name === "registerAs"));
    const keys = keysAround(node, file);
    return call && keys.length > 0 ? [file.text(call.args[0]), ...keys].join(".") : undefined;
  }
  if (!PYTHON_FILE.test(path) && !RUBY_FILE.test(path)) return undefined;
  const assignment = node.type === "assignment" ? node : around(node, /^assignment$/);
  const target = field(assignment, "left")?.text ?? "";
  if (language.name === "ruby") return /^(?:Rails\.application\.)?config\.([\w.]+)$/.exec(target)?.[1];
  return /^[A-Z][A-Z\d_]+$/.test(target) && !nearestAround(node, isFunctionSyntax) ? target : undefined;
}

export const settingDeclarations: Framework = {
  languages: ["php", "python", "ruby"],
  paths: anyOf(PHP_FILE, PYTHON_FILE, RUBY_FILE),
  read(file) {
    const isPhp = file.source.language.name === "php";
    for (const node of file.source.root.descendantsOfType(isPhp ? "array_element_initializer" : "assignment")) {
      // A map is declared by its keys, and a list is one value.
      const [first, value] = namedChildrenOf(node);
      if (isPhp && (!value || file.entries(value).size > 0 || file.text(first) === undefined)) continue;
      const key = keySetBy(node, file);
      if (key && /^[\w.-]+$/.test(key)) file.found.keys.push({ key, line: lineOf(node) });
    }
  },
};
