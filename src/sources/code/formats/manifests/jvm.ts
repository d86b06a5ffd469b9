import { lineCounter } from "../../../../base/text/lines.js";
import type { Dependency, PackageManifest } from "../../facts/formats.js";
import { readTomlTree, scalarsOf, under } from "../tree.js";
import { blankedOut, tagIn } from "./parts.js";

export function maven(source: string): PackageManifest {
  const lineAt = lineCounter(source);
  const text = blankedOut(source, /<!--[\s\S]*?-->|<(build|reporting|exclusions)>[\s\S]*?<\/\1>/g);
  const own = blankedOut(text, /<(parent|dependencies|profiles)>[\s\S]*?<\/\1>/g);
  const parent = /<parent>[\s\S]*?<\/parent>/.exec(text)?.[0] ?? "";
  const inherited = (name: string): string | undefined => tagIn(own, name) ?? tagIn(parent, name);
  const filled = (xml: string, name: string): string | undefined =>
    tagIn(xml, name)?.replace(
      /\$\{(project\.(?:parent\.)?)?([\w.-]+)\}/g,
      (written, isOwn, key) => (isOwn ? inherited(key) : tagIn(own, key)) ?? written,
    );
  const declared = blankedOut(text, /<dependencyManagement>[\s\S]*?<\/dependencyManagement>/g);
  const dependencies = [...text.matchAll(/<dependency>[\s\S]*?<\/dependency>/g)].map(({ 0: xml, index }) => ({
    name: `${filled(xml, "groupId")}:${filled(xml, "artifactId")}`,
    version: filled(xml, "version"),
    // A managed one only fixes the version for whoever declares it.
    scope: declared[index] === "<" ? (tagIn(xml, "scope") ?? "runtime") : "managed",
    line: lineAt(index),
  }));
  const artifact = tagIn(own, "artifactId");
  const name = artifact && `${inherited("groupId")}:${artifact}`;
  return { ecosystem: "maven", name, description: tagIn(own, "description"), dependencies };
}

/** A configuration's name, and what follows it up to the end of the statement. */
const STATEMENT = new RegExp(
  String.raw`(?:^|[{;])[ \t]*(\w+)[ \t]*(?:\(\s*|[ \t])(?:(?:enforcedP|p)latform\(|` +
    String.raw`testFixtures\()?((?:,\s*|[^\n{};]|(?<=\$)\{[^}\n]*\})+)`,
  "gm",
);

export function gradle(source: string): PackageManifest {
  const text = blankedOut(source, /^[ \t]*(\/\/.*|\/\*[\s\S]*?\*\/)/gm);
  const lineAt = lineCounter(text);
  const dependencies = [...text.matchAll(STATEMENT)].flatMap(({ 1: scope = "", 2: notation = "", index }) => {
    const found = dependencyIn(notation);
    const isConfiguration = !found?.alias || /(implementation|api|only|processor|compile|kapt|ksp)$/i.test(scope);
    return found && isConfiguration ? { ...found, scope, line: lineAt(index) } : [];
  });
  return { ecosystem: "maven", dependencies };
}

/** A sibling project goes by its path, which starts with a colon. An entry of a catalog has only its alias. */
function dependencyIn(notation: string): Omit<Dependency, "scope" | "line"> | undefined {
  const [, name, version] = /^["']([\w.-]+:[\w.-]+)(?::([^"']+))?["']/.exec(notation) ?? [];
  if (name) return { name, version };
  const project =
    /^project\(\s*(?:path\s*[:=]\s*)?["']:?([\w:.-]*)/.exec(notation) ?? /^projects\.([\w.]+)/.exec(notation);
  if (project) return { name: `:${project[1]}` };
  const alias = /^libs\.([\w.]+)/.exec(notation)?.[1];
  if (alias) return { name: "", alias };
  const part = (key: string): string | undefined => new RegExp(`\\b${key}\\s*[:=]\\s*["']([^"']+)`).exec(notation)?.[1];
  return part("group") && part("name")
    ? { name: `${part("group")}:${part("name")}`, version: part("version") }
    : undefined;
}

export function versionCatalog(text: string): PackageManifest {
  const root = readTomlTree(text);
  const dependencies = (under(root, "libraries")?.children ?? []).map((item) => {
    const parts = item.text?.split(":") ?? ["module", "group", "name"].flatMap((key) => scalarsOf(under(item, key)));
    const version = under(root, "versions", under(item, "version", "ref")?.text ?? "") ?? under(item, "version");
    return {
      name: parts.slice(0, 2).join(":"),
      alias: item.key?.replace(/[-_]/g, "."),
      version: parts[2] ?? version?.text,
      scope: "catalog",
      line: item.line,
    };
  });
  return { ecosystem: "maven", dependencies };
}
