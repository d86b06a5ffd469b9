// Works out what a chain stands for, from declared types and what functions return. `undefined` means unknown.
import {
  CALL,
  type Chain,
  EACH,
  INSTANCE,
  ITEM,
  MANY,
  namesInChain,
  ROOT,
  SUPER,
  THIS,
  UNKNOWN,
} from "../facts/chain.js";
import { classMethod, inheritedMember, isClassLevel, lookUpName, moduleMember, selfOf, type Usage } from "./names.js";
import { bestOverloads } from "./overloads.js";
import {
  type CodePlace,
  constructorsOf,
  type Entity,
  isCallableEntity,
  isTypeEntity,
  type Meaning,
  placeOfEntity,
} from "./program.js";

const GETTER = /^(\w+ )*get #?\w+\(/;
const MOST_ALIASES = 8;
const MAP = /map|dict|record/i;

const held = new WeakMap<Entity, Meaning | undefined>();

/** `last` is how the final name is used. */
export function evaluate(chain: Chain, place: CodePlace, last: Usage = "value"): Meaning | undefined {
  let meaning: Meaning | undefined;
  for (const [index, step] of chain.entries()) {
    const next = chain[index + 1];
    const usage = next === undefined ? last : usageBefore(next);
    if (typeof step !== "string") meaning = meaning && resultOf(meaning, step, place);
    else if (index === 0) meaning = start(step, usage, place);
    else if (step === INSTANCE) meaning = meaning && instanceOf(meaning);
    else if (step === EACH || step === ITEM) meaning = meaning && elementOf(meaning, step, place);
    else if (step.startsWith(MANY)) meaning = { is: "foreign", name: step.slice(MANY.length), element: meaning };
    else meaning = meaning && memberOf(meaning, step, usage, place);
    if (!meaning) return undefined;
  }
  return meaning;
}

function usageBefore(step: Chain[number]): Usage {
  if (typeof step === "number") return "call";
  return step === INSTANCE ? "type" : "value";
}

/** The definitions that a call runs. More than one when nothing tells them apart. */
export function targetsOf(callee: Meaning, count: number, place: CodePlace, given: Chain[] = []): Entity[] {
  const meaning = isRead(callee, place) ? callee : unalias(callee, place);
  if (meaning?.is !== "defined") return [];
  const fitting = (candidates: Entity[]): Entity[] =>
    count === CALL
      ? candidates
      : bestOverloads(candidates, count, () => given.map((chain) => heldValueOf(evaluate(chain, place))));
  const [first] = meaning.entities;
  if (!first || !isTypeEntity(first)) return fitting(meaning.entities);
  const constructors = constructorsOf(first);
  const chosen = fitting(constructors);
  // A class can take parameters in its own head.
  return constructors.length === 0 || (chosen.length === 0 && first.definition.parameters) ? [first] : chosen;
}

/** What a name stands for in the end, past variables that only rename and modules that export one thing. */
export function unalias(start: Meaning, { source }: CodePlace): Meaning | undefined {
  let meaning: Meaning | undefined = start;
  const seen = new Set<unknown>();
  while (meaning) {
    const entity: Entity | undefined = meaning.is === "defined" ? meaning.entities[0] : undefined;
    const step = meaning.is === "module" ? meaning.key : entity;
    if (!step || seen.has(step)) break;
    seen.add(step);
    const next: Meaning | undefined =
      meaning.is === "module" ? moduleMember(meaning, "default", "call", source) : entity && aliasedBy(entity);
    if (next?.is !== "defined" && next?.is !== "module") break;
    meaning = next;
  }
  return meaning;
}

export function enclosingType({ scope }: CodePlace): Entity | undefined {
  for (let around = scope; around; around = around.parent) {
    if (isTypeEntity(around)) return around;
    const { kind, owner, self } = around.definition;
    if (self) return selfOf(around);
    if (around.holder || owner || kind === "extension") return around.holder;
  }
  return undefined;
}

function start(name: string, usage: Usage, place: CodePlace): Meaning | undefined {
  if (name === UNKNOWN) return undefined;
  const { family, language } = place.source;
  if (name === ROOT) return { is: "module", family, key: family.system.root ?? "" };
  if (name !== THIS && name !== SUPER) return lookUpName(name, usage, place);
  const type = enclosingType(place);
  if (!type) return undefined;
  if (language.mixins && name === THIS && isClassLevel(place.scope)) return { is: "defined", entities: [type] };
  if (usage !== "call") return { is: "instance", type, inherited: name === SUPER || undefined };
  // `this(…)`, `super(…)`, `cls(…)` and `Self(…)` construct.
  const constructed = name === THIS ? type : type.bases.find(({ definition }) => definition.kind === "class");
  return constructed && { is: "defined", entities: [constructed] };
}

/** In Ruby every member is reached by a call, so a call of a field reads it. */
function isRead(callee: Meaning, { source }: CodePlace): boolean {
  const isField = ({ definition: { kind, name } }: Entity): boolean => kind === "field" && !/^[A-Z]/.test(name);
  return source.language.mixins === true && callee.is === "defined" && callee.entities.every(isField);
}

function holdsValue({ definition: { kind } }: Entity): boolean {
  return kind === "variable" || kind === "field" || kind === "type";
}

function aliasedBy(entity: Entity): Meaning | undefined {
  return holdsValue(entity) && entity.members.size === 0 ? heldBy(entity) : undefined;
}

function heldBy(entity: Entity): Meaning | undefined {
  const { value } = entity.definition;
  if (value && !held.has(entity)) {
    // It is unknown while it is worked out, for a value that is defined from itself.
    held.set(entity, undefined);
    held.set(entity, evaluate(value, placeOfEntity(entity)));
  }
  return held.get(entity);
}

/** A variable or a property, as what it holds. */
export function heldValueOf(meaning: Meaning | undefined, depth: number = 0): Meaning | undefined {
  const entity = meaning?.is === "defined" ? meaning.entities[0] : undefined;
  if (!entity || isTypeEntity(entity) || (depth > 0 && hasMembers(entity)) || depth > MOST_ALIASES) return meaning;
  const isProperty =
    entity.definition.annotations?.some((name) => name.endsWith("property")) ||
    GETTER.test(entity.definition.signature ?? "");
  return holdsValue(entity) || isProperty ? heldValueOf(heldBy(entity), depth + 1) : meaning;
}

function instanceOf(meaning: Meaning): Meaning | undefined {
  if (meaning.is !== "defined") return meaning.is === "module" ? undefined : meaning;
  const type = meaning.entities.find(isTypeEntity);
  if (!type) {
    // A variable can be another name for a type.
    const aliased = heldValueOf(meaning);
    return aliased?.is === "defined" && aliased.entities.some(isTypeEntity) ? instanceOf(aliased) : undefined;
  }
  return (type.definition.kind === "type" && type.members.size === 0 && heldBy(type)) || { is: "instance", type };
}

function memberOf(
  object: Meaning,
  name: string,
  usage: Usage,
  place: CodePlace,
  depth: number = 0,
): Meaning | undefined {
  // Aliases can stand for each other in a circle.
  if (depth > MOST_ALIASES) return undefined;
  if (object.is === "module") {
    const found = moduleMember(object, name, usage, place.source);
    const whole = found ? undefined : unalias(object, place);
    return whole && whole.is !== "module" ? memberOf(whole, name, usage, place, depth + 1) : found;
  }
  if (object.is === "foreign") return foreignMember(object, name, place);
  const entity = object.is === "instance" ? object.type : object.entities[0];
  if (!entity) return undefined;
  if (name === "class" && entity.source.language.mixins)
    return { is: "foreign", name, result: { is: "defined", entities: [entity] } };
  const skip = object.is === "instance" && object.inherited ? 1 : 0;
  const isClass = object.is === "defined" && isTypeEntity(entity) && entity.definition.kind !== "type";
  if (isClass && usage === "call" && entity.source.language.mixins && !/^[A-Z]/.test(name))
    return classMethod(entity, name) ?? foreignMember(object, name, place);
  const found = isCallableEntity(entity)
    ? propertyOfFunction(entity, name)
    : inheritedMember(entity, name, usage, skip);
  if (found) return found.is === "defined" && usage === "call" && !skip ? { ...found, through: entity } : found;
  if (object.is === "instance" || isClass) return foreignMember(object, name, place);
  // A variable has the members of what it holds, and an alias those of its type.
  const value = isTypeEntity(entity) ? instanceOf(object) : heldValueOf(object);
  if (value?.is === "defined" && value.entities[0] !== entity && hasMembers(value.entities[0]))
    return memberOf(value, name, usage, place, depth + 1);
  const isDeadEnd = value?.is === "defined" && !value.entities.some((held) => held !== entity && isTypeEntity(held));
  return value && !isDeadEnd ? memberOf(value, name, usage, place, depth + 1) : undefined;
}

/** An object, or a variable that holds one. */
function hasMembers(entity: Entity | undefined): boolean {
  return entity?.definition.kind === "object" || (entity?.definition.kind === "variable" && entity.members.size > 0);
}

/** A method from a library, with its result where that is the receiver or one of its elements. */
function foreignMember(object: Meaning, name: string, place: CodePlace): Meaning {
  const { transparent, yielding } = place.source.language;
  const element = object.is === "foreign" ? object.element : undefined;
  if (element && /^[vV]alues$/.test(name)) {
    const values: Meaning = { is: "foreign", name: "List", element };
    return { ...values, result: values };
  }
  if (yielding?.includes(name)) return { is: "foreign", name, result: elementOf(object, ITEM, place) };
  const isSame = transparent?.includes(name) && (element || object.is !== "foreign");
  return { is: "foreign", name, result: isSame ? object : undefined };
}

/** A class stands for its instances too, as a model does for the rows of a query. */
function elementOf(collection: Meaning, step: string, place: CodePlace): Meaning | undefined {
  const meaning = heldValueOf(collection);
  if (meaning?.is === "defined") return place.source.language.yielding && instanceOf(meaning);
  // A loop over a map is given keys or pairs.
  return meaning?.is === "foreign" && !(step === EACH && MAP.test(meaning.name)) ? meaning.element : undefined;
}

/** What is assigned to a function's properties is a member of it. What it defines inside is not. */
function propertyOfFunction(callable: Entity, name: string): Meaning | undefined {
  const entities = callable.members.get(name)?.filter(({ holder }) => holder === callable);
  return entities?.length ? { is: "defined", entities } : undefined;
}

function resultOf(callee: Meaning, count: number, place: CodePlace): Meaning | undefined {
  // A library's method may return one of our values, such as an element of a list. Its constructor returns its own.
  if (callee.is === "foreign") {
    return callee.result ?? (/^[A-Z]/.test(callee.name) && !place.source.language.capitalised ? callee : undefined);
  }
  if (callee.is === "instance") return undefined;
  if (isRead(callee, place)) return heldValueOf(callee);
  const meaning = unalias(callee, place);
  const [first] = meaning?.is === "defined" ? meaning.entities : [];
  if (!meaning || !first) return undefined;
  // In JavaScript, a function with members on its prototype is a class.
  const isPrototypeClass = (): boolean => [...first.members.values()].some(([member]) => member?.definition.owner);
  if (isTypeEntity(first) || isPrototypeClass()) return { is: "instance", type: first };
  // Calling a store that a library made from an object of actions gives that object's members.
  if (hasMembers(first)) return meaning;
  const [target] = targetsOf(meaning, count, place);
  if (!target || !isCallableEntity(target)) return undefined;
  const result = heldBy(target);
  // An inherited method that returns `this` gives the subclass.
  const [start, ...rest] = target.definition.value ?? [];
  const subclass =
    start === THIS && namesInChain(rest).length === 0 && callee.is === "defined" ? callee.through : undefined;
  return subclass && result?.is === "instance" ? { is: "instance", type: subclass } : result;
}
