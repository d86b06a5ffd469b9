// Which file needs which. Each edge lists the names that are imported, so that impact can follow one symbol.
import { compareText, unique } from "../../../base/collections.js";
import { type Import, OWN_FILE } from "../facts/code.js";
import type { ResolvedCall } from "./calls.js";
import { followImport } from "./names.js";
import type { CodeFile, Entity } from "./program.js";
import type { Rows } from "./rows.js";
import type { ResolvedUse } from "./uses.js";

export function linkImports(rows: Rows, sources: CodeFile[], calls: ResolvedCall[], uses: ResolvedUse[]): void {
  const link = (source: CodeFile, path: string, line: number, name?: string): void => {
    const target = rows.files.get(path);
    const edge = target && rows.link(rows.fileRow(source.file), "IMPORTS", target, { line });
    if (!edge || !name) return;
    const { names } = edge.metadata;
    const known = Array.isArray(names) ? names : [];
    if (!known.includes(name)) edge.metadata.names = [...known.map(String), name].sort(compareText);
  };
  const linkTo = (source: CodeFile, entity: Entity, line: number): void =>
    link(source, entity.source.file.path, line, outermost(entity).definition.name);

  for (const source of sources) {
    const external: string[] = [];
    for (const entry of source.code.imports) {
      if (entry.specifier === OWN_FILE) continue;
      const { paths, entities, isExternal } = reach(source, entry);
      for (const path of paths) link(source, path, entry.line, entities[0]?.definition.name);
      if (source.language.sharedScope) for (const entity of entities) linkTo(source, entity, entry.line);
      if (isExternal) external.push(qualified(entry, source.family.system.separator));
    }
    const { metadata } = rows.fileRow(source.file);
    metadata.module = source.family.system.nameOf(source.file);
    if (external.length > 0) metadata.external_imports = unique(external).sort(compareText);
  }
  for (const { place, target, line } of uses) linkTo(place.source, target, line);
  // A method may be all that is used of a file, in this package or in one that is imported whole.
  for (const { place, target, line, ambiguous } of calls) {
    const { source } = place;
    if (!source.language.sharedScope || ambiguous) continue;
    const isPackage = ({ specifier, members }: Import): boolean =>
      members.length === 0 && source.family.system.find(specifier, source.file) === target.source.key;
    if (target.source.key === source.key || source.code.imports.some(isPackage)) linkTo(source, target, line);
  }
}

/** The files that an import loads as a whole, and the definitions that it names. */
function reach(source: CodeFile, entry: Import): { paths: string[]; entities: Entity[]; isExternal: boolean } {
  let key: string | undefined;
  const meaning = followImport(source, entry, "value", (visited) => {
    key = visited;
  });
  const entities = meaning?.is === "defined" ? meaning.entities : [];
  if (key === undefined)
    return { paths: [], entities, isExternal: meaning?.is === "foreign" && !entry.specifier.startsWith(".") };
  const files = source.family.modules.get(key)?.map(({ file }) => file.path);
  if (!source.language.sharedScope) return { paths: files ?? [key], entities, isExternal: false };
  // A package is many files, and the uses say which are needed, unless it is imported for its effects alone.
  const paths = entry.alias === "_" ? (files ?? []).filter((path) => !path.includes("_test.")) : [];
  return { paths, entities, isExternal: meaning === undefined };
}

function qualified({ specifier, members }: Import, separator: string | undefined): string {
  return separator ? [specifier, ...members].filter(Boolean).join(separator) : specifier;
}

function outermost(entity: Entity): Entity {
  return entity.parent ? outermost(entity.parent) : entity;
}
