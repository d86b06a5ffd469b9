// Types and namespaces that are written in several places: reopened classes, partial classes, C++ namespaces.
import { append, at, groupBy } from "../../../base/collections.js";
import { TOP } from "../facts/code.js";
import { baseStemOf } from "../files/paths.js";
import { type CodeFile, Entity } from "./program.js";

/** Makes the parts of each share their members and bases, and puts one part where names are looked up. */
export function joinOpenTypes(sources: CodeFile[]): void {
  for (const family of groupBy(sources, (source) => source.family).values()) {
    const parts = family.flatMap(({ entities, language }) =>
      language.isOpen ? entities.filter(({ definition }) => language.isOpen?.(definition)) : [],
    );
    join(parts);
  }
}

function join(parts: Entity[]): void {
  const paths = pathsOf(parts);
  const groups = groupBy(parts, (part) => String(paths.get(part)));
  const wholes = new Map<string, Entity>();

  const wholeAt = (path: string[], source: CodeFile): Entity => {
    const known = wholes.get(String(path));
    if (known) return known;
    const name = at(path, path.length - 1);
    const group = groups.get(String(path)) ?? [impliedNamespace(name, source)];
    const whole = group.find(isInOwnFile) ?? group.find(({ definition }) => definition.bases) ?? at(group, 0);
    wholes.set(String(path), whole);
    for (const part of group.filter((other) => other !== whole)) {
      for (const [key, members] of part.members) for (const member of members) append(whole.members, key, member);
      Object.assign(part, { whole, bases: whole.bases });
    }
    const { parent } = whole;
    const outer = parent && !paths.has(parent) ? parent : path.length > 2 && wholeAt(path.slice(0, -1), source);
    append(outer ? outer.members : whole.source.top, name, whole);
    return whole;
  };
  for (const [part, path] of paths) wholeAt(path, part.source);
}

/** The full name of each part, after the key of its module. Parents come before their children. */
function pathsOf(parts: Entity[]): Map<Entity, string[]> {
  const paths = new Map<Entity, string[]>();
  const tops = new Set(parts.filter(({ parent }) => !parent).map(({ definition: d }) => d.within?.[0] ?? d.name));
  for (const part of parts) {
    const { definition, parent, source } = part;
    const { within = [], name } = definition;
    const start = [source.language.sharedScope ? source.key : ""];
    const outer = parent && (paths.get(parent) ?? [`${source.file.path} ${parent.definition.line}`]);
    // In `module Admin`, `class Shop::Cart` means the `Shop` at the top, if there is one.
    const from = !outer || tops.has(within[0] ?? "") ? start : outer;
    paths.set(part, [...from, ...within, name]);
  }
  return paths;
}

function isInOwnFile({ definition, source }: Entity): boolean {
  return baseStemOf(source.file.path).replaceAll("_", "").toLowerCase() === definition.name.toLowerCase();
}

/** One that only the names of its members mention, as a folder's does in Rails. It has no row. */
function impliedNamespace(name: string, source: CodeFile): Entity {
  const definition = { kind: "module" as const, name, parent: TOP, line: 1, endLine: 1 };
  return new Entity(definition, source);
}
