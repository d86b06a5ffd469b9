// What a name means at a place: through scopes, types, imports and modules.
import { type Import, OWN_FILE } from "../facts/code.js";
import { nearestTo } from "../files/paths.js";
import {
  ancestryOf,
  type CodeFile,
  type CodePlace,
  type Entity,
  type Family,
  isCallableEntity,
  isTypeEntity,
  type Meaning,
  memberKey,
  pathOfEntity,
  withBodies,
} from "./program.js";

/** How a name is used, which decides between a field, a method and a type that share it. */
export type Usage = "call" | "type" | "value";

type Defined = Meaning & { is: "defined" };

/** Imports being followed, since modules can import each other's names in a circle. */
const following = new Set<Import>();
const followed = new WeakMap<Import, Partial<Record<Usage, Meaning | undefined>>>();

export function lookUpName(name: string, usage: Usage, { source, scope }: CodePlace): Meaning {
  const { language } = source;
  const isCallOnSelf = language.mixins && usage === "call" && !/^[A-Z]/.test(name);
  const own = isCallOnSelf && ownMethod(name, scope);
  if (own) return own;
  for (let around = isCallOnSelf ? undefined : scope; around; around = around.parent) {
    const found = language.implicitThis
      ? (inheritedMember(around, name, usage) ?? inHolder(around, name, usage) ?? inSelf(around, name, usage))
      : choose(
          around.members.get(name)?.filter((entity) => !entity.holder || around.definition.kind === "module"),
          usage,
        );
    // A field hides no method or type of the same name.
    if (found && (usage === "value" || found.entities.every(({ definition }) => definition.kind !== "field")))
      return found;
  }
  const meaning = source.meanings.get(`${usage} ${name}`) ?? inFile(name, usage, source);
  source.meanings.set(`${usage} ${name}`, meaning);
  return meaning;
}

/** A method that is written outside its class sees what one inside would. */
function inHolder({ holder, parent }: Entity, name: string, usage: Usage): Defined | undefined {
  for (let around = holder === parent ? undefined : holder; around; around = around.parent) {
    const found = inheritedMember(around, name, usage);
    if (found) return found;
  }
  return undefined;
}

function inSelf(extension: Entity, name: string, usage: Usage): Defined | undefined {
  const type = selfOf(extension);
  return type && inheritedMember(type, name, usage);
}

/** The type that an extension function extends, where it is `this` inside. */
export function selfOf({ definition: { self }, source, parent }: Entity): Entity | undefined {
  const meaning = self === undefined ? undefined : lookUpName(self, "type", { source, scope: parent });
  return meaning?.is === "defined" ? meaning.entities.find(isTypeEntity) : undefined;
}

/** In Ruby, a call with no receiver goes to `self`, and never to a class further out. */
function ownMethod(name: string, scope: Entity | undefined): Defined | undefined {
  for (let around = scope; around; around = around.parent) {
    const found =
      (isTypeEntity(around) && isClassLevel(scope) ? classMethod(around, name) : undefined) ??
      (scope?.definition.static ? undefined : inheritedMember(around, name, "call"));
    if (found || isTypeEntity(around)) return found;
  }
  return undefined;
}

export function isClassLevel(scope: Entity | undefined): boolean {
  return scope !== undefined && (isTypeEntity(scope) || scope.definition.static === true);
}

/** A module's plain methods count, since a class can be extended with them, and a module with its own. */
export function classMethod(type: Entity, name: string): Defined | undefined {
  const own = inheritedMember(type, memberKey({ name, static: true }), "call");
  const plain = own ? undefined : inheritedMember(type, name, "call");
  return own ?? (plain?.entities[0]?.holder?.definition.kind === "module" ? plain : undefined);
}

function inFile(name: string, usage: Usage, source: CodeFile): Meaning {
  const { language, family } = source;
  const key = language.qualifiedNames && usage !== "call" ? family.system.find(name, source.file) : undefined;
  return (
    choose(source.top.get(name), usage) ??
    byAlias(source, name, usage) ??
    (language.sharedScope ? definedIn(family, source.key, name, usage, source) : undefined) ??
    inVisible(source, name, usage) ??
    byWildcard(source, name, usage, new Set()) ??
    (key === undefined ? { is: "foreign", name } : { is: "module", family, key })
  );
}

function inVisible(source: CodeFile, name: string, usage: Usage): Meaning | undefined {
  for (const key of source.family.system.visible?.(source.file) ?? []) {
    const found = definedIn(source.family, key, name, usage, source);
    if (found) return found;
  }
  return undefined;
}

/** A member of a type or of what it inherits from. With overloads, the inherited ones count too. */
export function inheritedMember(type: Entity, name: string, usage: Usage, skip: number = 0): Defined | undefined {
  if (type.bases.length === 0) return skip > 0 ? undefined : choose(type.members.get(name), usage);
  const found: Entity[] = [];
  for (const { members } of ancestryOf(type).slice(skip)) {
    const own = choose(members.get(name), usage)?.entities;
    if (!own) continue;
    if (!type.source.language.overloads || usage !== "call") return { is: "defined", entities: own };
    const signatures = found.map(({ definition }) => String(definition.parameters));
    const isHidden = (entity: Entity): boolean =>
      (entity.holder?.members !== type.members && /^private /.test(entity.definition.signature ?? "")) ||
      signatures.includes(String(entity.definition.parameters)) ||
      entity.overriders.some((other) => found.includes(other));
    found.push(...own.filter((entity) => !isHidden(entity)));
  }
  return choose(found, usage);
}

export function moduleMember(
  { family, key }: Meaning & { is: "module" },
  name: string,
  usage: Usage,
  from: CodeFile,
  seen: Set<string> = new Set(),
): Meaning | undefined {
  if (seen.has(key)) return undefined;
  seen.add(key);
  const defined = definedIn(family, key, name, usage, from);
  if (defined && usage !== "value") return defined;
  const child = family.system.child?.(key, name);
  const inner: Meaning | undefined = child === undefined ? undefined : { is: "module", family, key: child };
  if (defined) return inner && defined.entities.every(isCallableEntity) ? inner : defined;
  const [source] = family.modules.get(key) ?? [];
  if (!source || source.language.sharedScope) return inner;
  // A package can re-export a function that has the name of one of its modules.
  if (inner && usage !== "value") return byAlias(source, name, usage) ?? byWildcard(source, name, usage, seen) ?? inner;
  return byAlias(source, name, usage) ?? inner ?? byWildcard(source, name, usage, seen);
}

/** Follows an import, and tells `visit` of each module on the way. */
export function followImport(
  source: CodeFile,
  { specifier, members }: Import,
  usage: Usage,
  visit?: (key: string) => void,
): Meaning | undefined {
  const { family, language } = source;
  const key = specifier === OWN_FILE ? source.key : family.system.find(specifier, source.file);
  let meaning: Meaning | undefined = key === undefined ? undefined : { is: "module", family, key };
  if (!meaning && language.qualifiedNames) meaning = choose(source.top.get(specifier), "value");
  if (!meaning) return { is: "foreign", name: members.at(-1) ?? specifier };
  for (const [index, name] of members.entries()) {
    const wanted = index === members.length - 1 ? usage : "value";
    if (meaning?.is === "module") {
      visit?.(meaning.key);
      // On the way to another name, a submodule comes before what its package calls so.
      const child: string | undefined =
        index < members.length - 1 ? family.system.child?.(meaning.key, name) : undefined;
      const inner: Meaning | undefined =
        language.family === "python" && child !== undefined ? { is: "module", family, key: child } : undefined;
      meaning = inner ?? moduleMember(meaning, name, wanted, source) ?? (name === "default" ? meaning : undefined);
    } else if (meaning?.is === "defined" && meaning.entities[0]) {
      meaning = inheritedMember(meaning.entities[0], name, wanted);
    }
  }
  if (meaning?.is === "module") visit?.(meaning.key);
  return meaning;
}

function followOnce(source: CodeFile, entry: Import, usage: Usage): Meaning | undefined {
  const known = followed.get(entry) ?? {};
  if (usage in known || following.has(entry)) return known[usage];
  following.add(entry);
  const meaning = followImport(source, entry, usage);
  following.delete(entry);
  known[usage] = meaning;
  followed.set(entry, known);
  return meaning;
}

function byAlias(source: CodeFile, name: string, usage: Usage): Meaning | undefined {
  const entries = source.aliases.get(name)?.filter((entry) => !following.has(entry));
  if (!entries?.length) return undefined;
  const meanings = entries.map((entry) => followOnce(source, entry, usage)).filter((meaning) => meaning !== undefined);
  const fitting = meanings.find(({ is }) => is === "defined" || (is === "module" && usage === "value"));
  return fitting ?? meanings[0] ?? { is: "foreign", name };
}

function byWildcard(source: CodeFile, name: string, usage: Usage, seen: Set<string>): Meaning | undefined {
  for (const entry of source.aliases.get("*") ?? []) {
    const all = followOnce(source, entry, "value");
    const type = all?.is === "defined" ? all.entities[0] : undefined;
    const found =
      all?.is === "module" ? moduleMember(all, name, usage, source, seen) : type && inheritedMember(type, name, usage);
    if (found) return found;
  }
  return undefined;
}

function definedIn(family: Family, key: string, name: string, usage: Usage, from: CodeFile): Defined | undefined {
  const entities = family.topOf(key).get(name);
  return entities && choose(nearestTo(from.file.path, entities, pathOfEntity), usage);
}

/** Of the definitions of one name, those that suit how it is used. If none does, all of them. */
function choose(named: Entity[] | undefined, usage: Usage): Defined | undefined {
  if (!named?.length) return undefined;
  const entities = withBodies(named);
  if (entities.length === 1) return { is: "defined", entities };
  const fitting = entities.filter((entity) => {
    if (usage === "type") return isTypeEntity(entity);
    if (usage === "call") return isCallableEntity(entity) || entity.definition.kind === "class";
    return /^(field|variable)$/.test(entity.definition.kind) && entity.definition.value !== undefined;
  });
  return { is: "defined", entities: fitting.length > 0 ? fitting : entities };
}
