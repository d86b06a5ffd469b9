// The code of a repository as a tree of entities, and its files as modules.
import { append, at, groupBy, remembering, unique } from "../../../base/collections.js";
import { type CodeFacts, type Definition, type Import, isCallableDefinition, isType, OWN_FILE } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import { languageOf } from "../languages/index.js";
import { ALL_FILES, type Language, type ModuleSystem } from "../parse/language.js";

/** Each look-up goes through a type's ancestry, so a generated chain of thousands would take quadratic time. */
const LONGEST_ANCESTRY = 128;
/** Likewise for the definitions of one name in one place. Later ones have rows, but no call is linked to them. */
export const MOST_NAMESAKES = 256;
const CONSTRUCTOR = "<constructor>";
/** What such a file keeps to itself is copied into those that include it. */
const HEADER = /\.(h|hh|hpp|hxx|inl|ipp)$/;

export class Entity {
  /** The type or object that it is a member of, wherever it is written. */
  holder: Entity | undefined;
  bases: Entity[] = [];
  /** The methods that override it. */
  readonly overriders: Entity[] = [];
  /** For a later part of a type that is written in several places, the part that stands for all. */
  whole: Entity | undefined;
  /** The prototype that declares it. */
  prototype: Entity | undefined;
  /** For a prototype, the functions that it declares: several, where each platform has its own. */
  bodies: Entity[] | undefined;
  /** Most have none, and a map takes more memory than all the rest. */
  private ownMembers: Map<string, Entity[]> | undefined;

  constructor(
    readonly definition: Definition,
    readonly source: CodeFile,
    /** The definition that it is written in. */
    readonly parent?: Entity,
  ) {}

  get members(): Map<string, Entity[]> {
    if (this.whole) return this.whole.members;
    this.ownMembers ??= new Map();
    return this.ownMembers;
  }
}

export interface CodeFile {
  file: FileFacts;
  code: CodeFacts;
  language: Language;
  family: Family;
  key: string;
  /** In the order of the file's definitions. */
  entities: Entity[];
  top: Map<string, Entity[]>;
  aliases: Map<string | undefined, Import[]>;
  /** The names that have been looked up at the top of the file. */
  meanings: Map<string, Meaning>;
}

/** The files that can import each other. */
export interface Family {
  system: ModuleSystem;
  modules: Map<string, CodeFile[]>;
  /** What the files of a module define at their top. */
  topOf(key: string): Map<string, Entity[]>;
}

/** What an expression stands for. */
export type Meaning =
  | { is: "module"; family: Family; key: string }
  /** More than one when they are overloads, or nothing tells them apart. A method is reached `through` a type. */
  | { is: "defined"; entities: Entity[]; through?: Entity }
  /** `inherited` skips the type's own members, as `super` does. */
  | { is: "instance"; type: Entity; inherited?: true }
  /** Defined outside this repository. A collection's `element` and a method's `result` may be ours. */
  | { is: "foreign"; name: string; element?: Meaning; result?: Meaning };

/** Where an expression stands. */
export interface CodePlace {
  source: CodeFile;
  scope?: Entity;
}

export function placeAt(source: CodeFile, scope: number): CodePlace {
  return { source, scope: source.entities[scope] };
}

/** The nearest place outside any definition that is written inside an expression, since ids leave those out. */
export function outsideInline({ source, scope }: CodePlace): CodePlace {
  return scope?.definition.inline ? outsideInline({ source, scope: scope.parent }) : { source, scope };
}

export function placeOfEntity(entity: Entity): CodePlace {
  return { source: entity.source, scope: entity };
}

export function pathOfEntity({ source }: Entity): string {
  return source.file.path;
}

export function isTypeEntity({ definition, source }: Entity): boolean {
  return isType(definition) || (definition.kind === "module" && source.language.mixins === true);
}

export function isCallableEntity({ definition }: Entity): boolean {
  return isCallableDefinition(definition);
}

/** Replaces each prototype with the functions that it declares. */
export function withBodies(entities: Entity[]): Entity[] {
  return entities.some(({ bodies }) => bodies) ? unique(entities.flatMap((one) => one.bodies ?? one)) : entities;
}

export function constructorsOf(type: Entity): Entity[] {
  const { constructorName } = type.source.language;
  if (!constructorName) return withBodies(type.members.get(CONSTRUCTOR) ?? []);
  const owner = ancestryOf(type).find(({ members }) => members.has(constructorName));
  return owner?.members.get(constructorName) ?? [];
}

/** A type, then all that it inherits from, nearest first. */
export function ancestryOf(type: Entity): Entity[] {
  const ancestry = new Set([type]);
  for (const { bases } of ancestry) for (const base of bases) if (ancestry.size < LONGEST_ANCESTRY) ancestry.add(base);
  return [...ancestry];
}

export function codeFilesOf(files: FileFacts[]): CodeFile[] {
  const parsed = files.flatMap((file) => {
    const language = languageOf(file.path);
    return file.code && language ? { file, code: file.code, language } : [];
  });
  return [...groupBy(parsed, ({ language }) => language.linksWith ?? language.family).values()].flatMap((members) => {
    const ofFamily = members.map(({ file }) => file);
    const family = familyOf(at(members, 0).language.modules(ofFamily, files));
    return members.map(({ file, code, language }) => {
      const key = family.system.keyOf(file);
      const named = code.imports.filter(
        ({ specifier, alias, members: [name] }) => specifier !== OWN_FILE || alias !== name,
      );
      const aliases = groupBy(named, ({ specifier, alias, implied }) => {
        const target = implied && family.system.find(specifier, file);
        return (target !== undefined && family.system.declaredName?.(target)) || alias;
      });
      const source: CodeFile = {
        file,
        code,
        language,
        family,
        key,
        entities: [],
        top: new Map(),
        aliases,
        meanings: new Map(),
      };
      append(family.modules, key, source);
      for (const definition of code.definitions) source.entities.push(entityOf(definition, source));
      return source;
    });
  });
}

function familyOf(system: ModuleSystem): Family {
  const modules = new Map<string, CodeFile[]>();
  const topsIn = (sources: CodeFile[]): Entity[] => sources.flatMap(({ top }) => [...top.values()].flat());
  const isShared = ({ definition, source }: Entity): boolean => !definition.local || HEADER.test(source.file.path);
  const topOf = remembering((key) => {
    const isAll = key === ALL_FILES && system.root === ALL_FILES;
    const entities = isAll ? topsIn([...modules.values()].flat()).filter(isShared) : topsIn(modules.get(key) ?? []);
    return groupBy(entities, ({ definition }) => definition.name);
  });
  return { system, modules, topOf };
}

/** A static method and an instance's can have the same name, so their keys differ. */
export function memberKey({ name, static: isStatic }: Pick<Definition, "name" | "static">): string {
  return isStatic ? `self.${name}` : name;
}

/** A constructor may have the name of its class, and must not hide it. */
export function memberKeyIn(holder: Entity | undefined, { definition }: Entity): string {
  const isNamesake = definition.kind === "constructor" && definition.name === holder?.definition.name;
  return isNamesake ? CONSTRUCTOR : memberKey(definition);
}

/** Its constants are also names of the scope around it. */
function isFlatEnum({ source, definition: { kind, signature = "" } }: Entity): boolean {
  return source.language.flatEnums === true && kind === "enum" && !/^enum (class|struct)/.test(signature);
}

function entityOf(definition: Definition, source: CodeFile): Entity {
  const parent = source.entities[definition.parent];
  const entity = new Entity(definition, source, parent);
  const isDeclarationOnly = definition.annotations?.some((name) => /\boverload$/.test(name));
  if (definition.owner || definition.kind === "test" || definition.kind === "suite" || isDeclarationOnly) return entity;
  // `joinOpenTypes` gives it its place.
  if (source.language.isOpen?.(definition)) return entity;
  const [names, key] = [parent?.members ?? source.top, memberKeyIn(parent, entity)];
  if ((names.get(key)?.length ?? 0) < MOST_NAMESAKES) append(names, key, entity);
  if (parent && isFlatEnum(parent)) append(parent.parent?.members ?? source.top, definition.name, entity);
  if (/^(method|constructor|field)$/.test(definition.kind)) entity.holder = parent;
  return entity;
}
