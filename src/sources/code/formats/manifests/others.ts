import { lineCounter } from "../../../../base/text/lines.js";
import type { Dependency, PackageManifest } from "../../facts/formats.js";
import { baseNameOf } from "../../files/paths.js";
import { listsOf, readJsonTree, readTomlTree, scalarsOf, type Tree, under } from "../tree.js";
import { blankedOut, identity, table, tagIn } from "./parts.js";

export function npm(text: string): PackageManifest {
  const root = readJsonTree(text);
  const exported = under(root, "exports");
  const entries = listsOf([...(exported?.children ?? []), ...(under(root, "imports")?.children ?? [])]);
  const mains = ["source", "types", "module", "main"].flatMap((key) => scalarsOf(under(root, key)));
  entries["."] = [...(entries["."] ?? scalarsOf(exported)), ...mains];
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

export function cargo(text: string): PackageManifest {
  const root = readTomlTree(text);
  const renamed = (tree: Tree | undefined, scope: string): Dependency[] =>
    table(tree, scope).map((dependency) => {
      const name = under(tree, dependency.name, "package")?.text;
      return name ? { ...dependency, name, alias: dependency.name } : dependency;
    });
  const dependencies = [root, under(root, "workspace"), ...(under(root, "target")?.children ?? [])].flatMap((tree) => [
    ...renamed(under(tree, "dependencies"), "runtime"),
    ...renamed(under(tree, "dev-dependencies"), "dev"),
    ...renamed(under(tree, "build-dependencies"), "build"),
  ]);
  const own = identity(under(root, "package"));
  const library = under(root, "lib", "name")?.text ?? own.name;
  const entries = library ? { [library]: [under(root, "lib", "path")?.text ?? "src/lib.rs"] } : undefined;
  return { ecosystem: "cargo", ...own, entries, dependencies };
}

export function goModule(text: string): PackageManifest {
  let block = "";
  const dependencies = text.split("\n").flatMap((line, index) => {
    block = /^\w+/.exec(line)?.[0] ?? block;
    const [, name, version] = /^(?:require)?\s+([\w./~-]+)\s+(v\S+)/.exec(line) ?? [];
    const scope = line.includes("// indirect") ? "indirect" : "runtime";
    return name && block === "require" ? { name, version, scope, line: index + 1 } : [];
  });
  return { ecosystem: "go", name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1], dependencies };
}

export function composer(text: string): PackageManifest {
  const root = readJsonTree(text);
  const all = [...table(under(root, "require"), "runtime"), ...table(under(root, "require-dev"), "dev")];
  // PHP itself and its extensions have no vendor in their names.
  return { ecosystem: "composer", ...identity(root), dependencies: all.filter(({ name }) => name.includes("/")) };
}

export function gemfile(text: string): PackageManifest {
  let group: string | undefined;
  const dependencies = text.split("\n").flatMap((line, index) => {
    group = /^end\b/.test(line) ? undefined : (/^group[ (]+:(\w+)/.exec(line)?.[1] ?? group);
    const [, kind, name, version] =
      /^\s*(?:gem|\w+\.add_(development_)?\w*dependency)[ (]+["']([\w.-]+)["'](?:, *["']([^"']+))?/.exec(line) ?? [];
    const scope = kind ? "development" : (/\bgroups?: *\[?:(\w+)/.exec(line)?.[1] ?? group ?? "runtime");
    return name ? { name, version, scope, line: index + 1 } : [];
  });
  return { ecosystem: "rubygems", name: /\.name\s*=\s*["']([\w.-]+)/.exec(text)?.[1], dependencies };
}

export function dotnetProject(source: string, path: string): PackageManifest {
  const text = blankedOut(source, /<!--[\s\S]*?-->/g);
  const lineAt = lineCounter(text);
  const projectIn = (file: string): string => baseNameOf(file.replaceAll("\\", "/")).replace(/\.\w+proj$/, "");
  const references = [...text.matchAll(/<(PackageReference|PackageVersion|ProjectReference)\b[^>]*>/g)];
  const dependencies = references.flatMap(({ 0: tag, 1: kind, index }) => {
    const name = /\bInclude="([^"]+)"/.exec(tag)?.[1];
    const scope = kind === "PackageVersion" ? "managed" : "runtime";
    return name
      ? { name: projectIn(name), version: /\bVersion="([^"]+)"/.exec(tag)?.[1], scope, line: lineAt(index) }
      : [];
  });
  const name = path.endsWith("proj") ? projectIn(path) : undefined;
  return { ecosystem: "nuget", name, description: tagIn(text, "Description"), dependencies };
}
