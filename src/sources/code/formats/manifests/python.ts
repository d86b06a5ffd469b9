import { lineCounter } from "../../../../base/text/lines.js";
import type { Dependency, PackageManifest } from "../../facts/formats.js";
import { readTomlTree, type Tree, under } from "../tree.js";
import { identity, table } from "./parts.js";

/** PEP 508: a name, its extras, and then versions, with or without brackets, or a URL, or a marker. */
const REQUIREMENT =
  /^\s*([a-z\d](?:[\w.-]*[a-z\d])?)\s*(?:\[.*?\])?\s*(?:\(?\s*([<>=!~](?:(?! --)[^;#\\)])*)\)?)?\s*(?:[;#@\\]|--|$)/i;

function requirement(text: string | undefined, scope: string, line: number): Dependency[] {
  const [, name, version] = /^[^#]*\S#egg=([\w.-]+)/.exec(text ?? "") ?? REQUIREMENT.exec(text ?? "") ?? [];
  const isArchive = /\.(whl|zip|tar\.gz)$/.test(name ?? "");
  return name && !isArchive ? [{ name, version: version?.trim(), scope, line }] : [];
}

export function pyproject(text: string): PackageManifest | undefined {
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
    ...table(under(poetry, "dev-dependencies"), "dev"),
    ...(under(poetry, "group")?.children ?? []).flatMap((group) =>
      table(under(group, "dependencies"), group.key ?? ""),
    ),
  ];
  return { ecosystem: "pypi", ...identity(project ?? poetry), dependencies };
}

export function setupScript(text: string): PackageManifest | undefined {
  if (!/\bsetuptools\b|\bdistutils\b/.test(text) || !/\bsetup\(\s*\w/.test(text)) return undefined;
  const lineAt = lineCounter(text);
  const list = /\b(install_)?requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)/.exec(text);
  const dependencies = [...(list?.[0] ?? "").matchAll(/(["'])(.*?)\1/g)].flatMap(({ 2: item, index }) =>
    requirement(item, "runtime", lineAt((list?.index ?? 0) + index)),
  );
  return { ecosystem: "pypi", name: /\bname\s*=\s*["']([\w.-]+)/.exec(text)?.[1], dependencies };
}

export function requirementsFile(text: string, path: string): PackageManifest {
  const scope = /\b(dev|test|doc|lint)\w*\b[^/]*$/.exec(path.replaceAll("_", "-"))?.[1] ?? "runtime";
  return {
    ecosystem: "pypi",
    dependencies: text.split("\n").flatMap((line, index) => requirement(line, scope, index + 1)),
  };
}
