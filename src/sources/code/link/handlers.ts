// Which function handles a route: one that is named, a verb of a class, or a method that a controller inherits.
import { type Chain, DEFINED, namesInChain } from "../facts/chain.js";
import type { Action } from "../facts/frameworks.js";
import { inheritedMember } from "./names.js";
import { type CodePlace, type Entity, isCallableEntity, isTypeEntity, lineageOf } from "./program.js";
import type { References } from "./references.js";

/** The method by which an object handles a request. */
const SERVING = ["ServeHTTP", "__call__"];
/** A function that is given another is a wrapper, and no maker of a handler. */
const WRAPPER = /^[^)]*(\)[^(]*\([^)]*)?(\bfunc\(|Handler(Func)?\b[,)]|\b(fn|func|next|handler|view\w*|cb|f)\b)/;

/** Of an expression and those inside it, the first that can handle a request. */
export function handlerAmong(chains: Chain[], place: CodePlace, references: References): Entity | undefined {
  const found = chains.flatMap((chain) => {
    const isCall = typeof chain.at(-1) === "number" && chain[0] !== DEFINED;
    const entity = references.entityOf(isCall ? chain.slice(0, -1) : chain, place);
    if (!entity) return [];
    const isWrapper =
      isCall && chains.length > 1 && WRAPPER.test(entity.definition.signature?.replace(/^[^(]*/, "") ?? "");
    const serving = SERVING.map((name) => memberOf(entity, name)).find(Boolean);
    const isValue = references.meaningOf(chain, place)?.is === "instance" && !isCall;
    return isWrapper || (isValue && !serving) ? [] : [serving ?? entity];
  });
  const isVariable = ({ definition }: Entity): boolean => /^(variable|field|constant)$/.test(definition.kind);
  return found.find((entity) => isCallableEntity(entity) || isTypeEntity(entity)) ?? found.find(isVariable);
}

function memberOf(type: Entity, name: string): Entity | undefined {
  return isTypeEntity(type) ? inheritedMember(type, name, "call")?.entities[0] : undefined;
}

/** The actions that a class has, each with its method, or with the class itself where a library has the method. */
export function actionsOf(type: Entity, actions: Action[]): { action: Action; handler: Entity }[] {
  const bases = lineageOf(type).flatMap(
    ({ definition }) => definition.bases?.map((base) => namesInChain(base).at(-1) ?? "") ?? [],
  );
  const own = new Set(lineageOf(type).map(({ definition }) => definition.name));
  return actions.flatMap((action) => {
    const first = (names: string[] = []): Entity | undefined => names.map((name) => memberOf(type, name)).find(Boolean);
    const provider = action.bases && new RegExp(`^(${action.bases})$`);
    const isProvided =
      action.always || (provider && bases.some((name) => provider.test(name) && isForeign(name, type, own)));
    const handler = first(action.members) ?? (isProvided ? (first(action.hooks) ?? type) : undefined);
    return handler ? { action, handler: isCallableEntity(handler) ? handler : type } : [];
  });
}

/** A class of the repository may be named after the library's class that it extends. */
function isForeign(name: string, type: Entity, own: Set<string>): boolean {
  return (
    !own.has(name) ||
    lineageOf(type).some(
      ({ definition }) => definition.name === name && definition.bases?.some((base) => base.at(-1) === name),
    )
  );
}

/** The method that runs in a class for one that it inherits. */
export function overrideIn(type: Entity, method: Entity): Entity {
  const overriders = new Set([method]);
  for (const { overriders: below } of overriders) for (const other of below) overriders.add(other);
  const nearest = lineageOf(type).flatMap(({ members }) => members.get(method.definition.name) ?? []);
  return nearest.find((member) => overriders.has(member)) ?? method;
}
