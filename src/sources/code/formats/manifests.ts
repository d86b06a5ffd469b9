// Package manifests, and the parts of tsconfig.json that say where imports lead.

import { parse as parseToml } from "smol-toml";
import { lineCounter } from "../../substrate/lines.js";
import type { CompilerPaths, Dependency, Manifest } from "../facts.js";
import { nameOf } from "../files/paths.js";
import { readJsonTree, type Tree, textsOf, under } from "./tree.js";

const READERS: [RegExp, (text: string) => Manifest | undefined][] = [
  [/^package\.json$/, npm],
  [/^Cargo\.toml$/, cargo],
  [/^pyproject\.toml$/, pyproject],
  [/^setup\.py$/, setupScript],
  [/^([\w-]*requirements[\w.-]*)\.(txt|in)$/, requirementsFile],
  [/^go\.mod$/, goModule],
  [/^pom\.xml$/, maven],
  [/^build\.gradle(\.kts)?$/, gradle],
  [/\.versions\.toml$/, versionCatalog],
];

export function readManifest(path: string, text: string): Manifest | undefined {
  return READERS.find(([pattern]) => pattern.test(nameOf(path)))?.[1](text);
}

export function readCompilerPaths(path: string, text: string): CompilerPaths | undefined {
  if (!/^[jt]sconfig.*\.json$/.test(nameOf(path))) return undefined;
  const root = readJsonTree(text);
  const paths = under(root, "compilerOptions", "paths");
  return {
    extends: textsOf(under(root, "extends")),
    baseUrl: under(root, "compilerOptions", "baseUrl")?.text,
    paths: paths && listsOf(paths.children),
  };
}

function listsOf(trees: Tree[]): Record<string, string[]> {
  return Object.fromEntries(trees.map((tree) => [tree.key, textsOf(tree)]));
}

function npm(text: string): Manifest {
  const root = readJsonTree(text);
  const exported = under(root, "exports");
  const entries = listsOf([...(exported?.children ?? []), ...(under(root, "imports")?.children ?? [])]);
  const mains = ["source", "types", "module", "main"].flatMap((key) => textsOf(under(root, key)));
  entries["."] = [...(entries["."] ?? textsOf(exported)), ...mains];
  const dependencies = (root?.children ?? []).flatMap(({ key = "", children }) => {
    const scope = /^(dev|peer|optional|)[dD]ependencies$/.exec(key)?.[1];
    if (scope === undefined) return [];
    return children.map(({ key: name = "", text: version, line }) => ({
      name,
      version,
      scope: scope || "runtime",
      line,
    }));
  });
  return { ecosystem: "npm", ...identity(root), entries, dependencies };
}

function identity(tree: Tree | undefined): Pick<Manifest, "name" | "description"> {
  return { name: under(tree, "name")?.text || undefined, description: under(tree, "description")?.text };
}

/** The parser keeps no positions, so a key's or a string's line is its next occurrence after its parent's. */
function readTomlTree(text: string): Tree {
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

/** `name = "1.0"` or `name = { version = "1.0" }`. */
function table(tree: Tree | undefined, scope: string): Dependency[] {
  return (tree?.children ?? []).map((item) => {
    return { name: item.key ?? "", version: item.text ?? under(item, "version")?.text, scope, line: item.line };
  });
}

function cargo(text: string): Manifest {
  const root = readTomlTree(text);
  const dependencies = [root, under(root, "workspace"), ...(under(root, "target")?.children ?? [])].flatMap((tree) => [
    ...table(under(tree, "dependencies"), "runtime"),
    ...table(under(tree, "dev-dependencies"), "dev"),
    ...table(under(tree, "build-dependencies"), "build"),
  ]);
  return { ecosystem: "cargo", ...identity(under(root, "package")), dependencies };
}

function requirement(text: string | undefined, scope: string, line: number): Dependency[] {
  const [, name, version] =
    /^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[.*?\])?\s*([<>=!~][^;#\\]*)?(?:[;#@\\]|$)/.exec(text ?? "") ?? [];
  return name ? [{ name, version: version?.trim(), scope, line }] : [];
}

function pyproject(text: string): Manifest | undefined {
  const root = readTomlTree(text);
  const [project, poetry] = [under(root, "project"), under(root, "tool", "poetry")];
  if (!project && !poetry) return undefined;
  const list = (tree: Tree | undefined, scope: string): Dependency[] =>
    tree?.children.flatMap((item) => requirement(item.text, scope, item.line)) ?? [];
  const groups = [under(project, "optional-dependencies"), under(root, "dependency-groups")];
  const dependencies = [
    ...list(under(project, "dependencies"), "runtime"),
    ...groups.flatMap((tree) => tree?.children ?? []).flatMap((group) => list(group, group.key ?? "")),
    ...table(under(poetry, "dependencies"), "runtime").filter(({ name }) => name !== "python"),
    ...(under(poetry, "group")?.children ?? []).flatMap((group) =>
      table(under(group, "dependencies"), group.key ?? ""),
    ),
  ];
  return { ecosystem: "pypi", ...identity(project ?? poetry), dependencies };
}

function setupScript(text: string): Manifest | undefined {
  if (!/\bsetuptools\b|\bdistutils\b/.test(text) || !/\bsetup\(\s*\w/.test(text)) return undefined;
  const lineAt = lineCounter(text);
  const list = /\b(install_)?requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)/.exec(text);
  const dependencies = [...(list?.[0] ?? "").matchAll(/(["'])(.*?)\1/g)].flatMap(({ 2: item, index }) =>
    requirement(item, "runtime", lineAt((list?.index ?? 0) + index)),
  );
  return { ecosystem: "pypi", name: /\bname\s*=\s*["']([\w.-]+)/.exec(text)?.[1], dependencies };
}

function requirementsFile(text: string): Manifest {
  return {
    ecosystem: "pypi",
    dependencies: text.split("\n").flatMap((line, index) => requirement(line, "runtime", index + 1)),
  };
}

function goModule(text: string): Manifest {
  let block = "";
  const dependencies = text.split("\n").flatMap((line, index) => {
    block = /^\w+/.exec(line)?.[0] ?? block;
    const [, name, version] = /^(?:require)?\s+([\w./~-]+)\s+(v\S+)/.exec(line) ?? [];
    const scope = line.includes("// indirect") ? "indirect" : "runtime";
    return name && block === "require" ? { name, version, scope, line: index + 1 } : [];
  });
  return { ecosystem: "go", name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1], dependencies };
}

function maven(source: string): Manifest {
  const lineAt = lineCounter(source);
  const without = (xml: string, pattern: RegExp): string => xml.replace(pattern, (part) => " ".repeat(part.length));
  const tag = (xml: string, name: string): string | undefined => new RegExp(`<${name}>([^<]*)`).exec(xml)?.[1]?.trim();
  const text = without(source, /<!--[\s\S]*?-->|<(build|reporting|exclusions)>[\s\S]*?<\/\1>/g);
  const own = without(text, /<(parent|dependencies|profiles)>[\s\S]*?<\/\1>/g);
  const group = tag(own, "groupId") ?? tag(text, "groupId");
  const dependencies = [...text.matchAll(/<dependency>[\s\S]*?<\/dependency>/g)].map(({ 0: xml, index }) => ({
    name: `${tag(xml, "groupId")?.replace(/^\$\{project\.groupId\}$/, group ?? "")}:${tag(xml, "artifactId")}`,
    version: tag(xml, "version"),
    scope: tag(xml, "scope") ?? "runtime",
    line: lineAt(index),
  }));
  const artifact = tag(own, "artifactId");
  return {
    ecosystem: "maven",
    name: artifact && `${group}:${artifact}`,
    description: tag(own, "description"),
    dependencies,
  };
}

function gradle(text: string): Manifest {
  const dependencies = text.split("\n").flatMap((line, index) => {
    const [, scope, name, version] =
      /^\s*(\w+)[\s(]+(?:platform\()?["']([\w.-]+:[\w.-]+)(?::([^"']+))?["']/.exec(line) ?? [];
    return scope && name ? { name, version, scope, line: index + 1 } : [];
  });
  return { ecosystem: "maven", dependencies };
}

function versionCatalog(text: string): Manifest {
  const root = readTomlTree(text);
  const dependencies = (under(root, "libraries")?.children ?? []).map((item) => {
    const parts = item.text?.split(":") ?? ["module", "group", "name"].flatMap((key) => textsOf(under(item, key)));
    const version = under(root, "versions", under(item, "version", "ref")?.text ?? "") ?? under(item, "version");
    return { name: parts.slice(0, 2).join(":"), version: parts[2] ?? version?.text, scope: "catalog", line: item.line };
  });
  return { ecosystem: "maven", dependencies };
}
