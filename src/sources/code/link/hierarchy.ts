// Which type each member belongs to, which types inherit from which, and which method overrides which.
import { append } from "../../../base/collections.js";
import { type Chain, THIS } from "../facts/chain.js";
import { ALL_FILES } from "../parse/language.js";
import type { CodeRows } from "./code-rows.js";
import { evaluate, unalias } from "./evaluate.js";
import { joinOpenTypes } from "./open-types.js";
import {
  ancestryOf,
  type CodeFile,
  type Entity,
  isCallableEntity,
  isTypeEntity,
  memberKey,
  memberKeyIn,
  withBodies,
} from "./program.js";

/** Each of these is linked to every type that fits, so generated thousands would give millions of edges. */
const MOST_ALIKE_INTERFACES = 32;

/** Joins members written elsewhere to their types, and types to their bases. Names resolve fully only after this. */
export function buildHierarchy(sources: CodeFile[]): void {
  const entities = sources.flatMap((source) => source.entities);
  joinOpenTypes(sources);
  for (const entity of entities) joinToOwner(entity);
  for (const entity of entities) if (entity.definition.prototype) pairWithBodies(entity);
  // What was looked up so far may have come to a prototype.
  for (const { meanings } of sources) meanings.clear();
  for (const entity of entities) {
    const type = entity.definition.kind === "extension" ? entity.holder : entity;
    for (const chain of entity.definition.bases ?? []) {
      const base = named(chain, entity);
      if (!type || !base || base.members === type.members || type.bases.includes(base)) continue;
      // What is mixed in comes before the superclass.
      if (/^(module|trait)$/.test(base.definition.kind)) type.bases.unshift(base);
      else type.bases.push(base);
    }
  }
}

function named(chain: Chain, entity: Entity): Entity | undefined {
  const { source, parent } = entity;
  const at = (scope: Entity | undefined): Entity | undefined => {
    const meaning = evaluate(chain, { source, scope }, "type");
    const final = meaning && unalias(meaning, { source, scope });
    if (final?.is === "instance") return final.type;
    return final?.is === "defined" ? final.entities.find((other) => other !== entity) : undefined;
  };
  // A class can mix in a module that it holds.
  return at(parent) ?? (source.language.mixins && at(entity));
}

function joinToOwner(entity: Entity): void {
  const { owner, kind } = entity.definition;
  // In JavaScript, a function that assigns to `this` is a class.
  const holder = owner && (named(owner, entity) ?? (owner[0] === THIS ? entity.parent : undefined));
  if (!holder) return;
  entity.holder = holder;
  for (const member of kind === "extension" ? [...entity.members.values()].flat() : [entity]) {
    member.holder = holder;
    append(holder.members, memberKeyIn(holder, member), member);
  }
}

/** Pairs a prototype with the functions of its name, by their parameters where there are overloads. */
function pairWithBodies(prototype: Entity): void {
  const { parent, source, definition } = prototype;
  const key = memberKeyIn(parent, prototype);
  const bodiesIn = (names: Map<string, Entity[]>): Entity[] =>
    names.get(key)?.filter((other) => isCallableEntity(other) && !other.definition.prototype) ?? [];
  const own = bodiesIn(parent?.members ?? source.top);
  const named = own.length > 0 || parent ? own : bodiesIn(source.family.topOf(ALL_FILES));
  const bodies = named.filter(
    (other) =>
      !other.source.language.overloads || String(other.definition.parameters) === String(definition.parameters),
  );
  if (bodies.length > 0) prototype.bodies = bodies;
  for (const body of bodies) body.prototype = prototype;
}

interface Inheritance {
  from: Entity;
  type: "EXTENDS" | "IMPLEMENTS" | "OVERRIDES";
  to: Entity;
}

/** Also fills in each method's `overriders`. */
export function relationsOf(entities: Entity[]): Inheritance[] {
  const types = entities.filter((entity) => isTypeEntity(entity) && !entity.whole);
  const satisfied = structuralBases(types.filter(({ source }) => source.language.structural));
  const relations: Inheritance[] = [];
  for (const from of entities) if (from.prototype) relations.push({ from, type: "IMPLEMENTS", to: from.prototype });
  for (const from of types) {
    const bases = [...from.bases, ...(satisfied.get(from) ?? [])];
    for (const to of bases)
      relations.push({ from, type: isContract(to) && !isContract(from) ? "IMPLEMENTS" : "EXTENDS", to });
    const ancestries = bases.map(ancestryOf);
    for (const method of bases.length > 0 ? methodsOf(from) : []) {
      for (const to of overriddenBy(method, ancestries)) {
        to.overriders.push(method);
        relations.push({ from: method, type: "OVERRIDES", to });
      }
    }
  }
  return relations;
}

/** Links those that start in a source that passes. */
export function linkRelations(code: CodeRows, relations: Inheritance[], passes: (source: CodeFile) => boolean): void {
  for (const { from, type, to } of relations) {
    if (!passes(from.source)) continue;
    const [source, target] = [code.of(from), code.of(to)];
    if (source && target)
      code.rows.link(source, type, target, { line: from.definition.line, ambiguous: from.source.language.guessed });
  }
}

function isContract({ definition: { kind } }: Entity): boolean {
  return kind === "interface" || kind === "trait" || kind === "type" || kind === "module";
}

function methodsOf({ members }: Entity): Entity[] {
  const methods: Entity[] = [];
  for (const namesakes of members.values())
    for (const member of namesakes) if (member.definition.kind === "method" && !member.bodies) methods.push(member);
  return methods;
}

/** The nearest method of the same name and parameters along each line of inheritance. */
function overriddenBy(method: Entity, ancestries: Entity[][]): Entity[] {
  const { parameters = [], signature = "" } = method.definition;
  const key = memberKey(method.definition);
  if (!ancestries.some((ancestry) => ancestry.some(({ members }) => members.has(key)))) return [];
  if (/\b(static|private)\b.*\(/.test(signature)) return [];
  // A method in a block that names no trait is the type's own.
  if (method.parent?.definition.kind === "extension" && !method.parent.definition.bases) return [];
  const fits = ({ definition: { kind, parameters: theirs = [] } }: Entity, owner: Entity): boolean => {
    const variables: string[] = /<.*>/.exec(owner.definition.signature ?? "")?.[0].match(/\w+/g) ?? [];
    const isSame = (type: string, index: number): boolean =>
      type === parameters[index] || variables.includes(type.replace(/\W/g, "")) || /^[A-Z]$/.test(type);
    return kind === "method" && theirs.length === parameters.length && theirs.every(isSame);
  };
  return ancestries.flatMap((ancestry) => {
    for (const owner of ancestry) {
      const nearest = owner.members.get(key)?.find((other) => fits(other, owner));
      if (nearest) return withBodies([nearest]).slice(0, 1);
    }
    return [];
  });
}

/** For each type, the interfaces whose every method it has. */
function structuralBases(types: Entity[]): Map<Entity, Entity[]> {
  const shapeOf = (type: Entity): string[] =>
    ancestryOf(type)
      .flatMap(methodsOf)
      .map(({ definition }) => `${definition.name}(${definition.parameters})`);
  const isInterface = ({ definition }: Entity): boolean => definition.kind === "interface";
  const concrete = types.filter((type) => !isInterface(type)).map((type) => ({ type, shape: new Set(shapeOf(type)) }));
  const having = new Map<string, typeof concrete>();
  for (const entry of concrete) for (const method of entry.shape) append(having, method, entry);
  const satisfied = new Map<Entity, Entity[]>();
  const alike = new Map<string, number>();
  for (const contract of types.filter(isInterface)) {
    const wanted = shapeOf(contract);
    const key = wanted.toSorted().join();
    const earlier = alike.get(key) ?? 0;
    alike.set(key, earlier + 1);
    if (earlier >= MOST_ALIKE_INTERFACES) continue;
    const [fewest = []] = wanted.map((method) => having.get(method) ?? []).sort((a, b) => a.length - b.length);
    for (const { type, shape } of fewest) {
      if (wanted.every((method) => shape.has(method))) append(satisfied, type, contract);
    }
  }
  return satisfied;
}
