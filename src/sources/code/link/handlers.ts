// Which function handles a route: one that is named, a verb of a class, or a method that a controller inherits.
import { type Chain, namesInChain, withoutCall } from "../facts/chain.js";
import type { Action } from "../facts/frameworks.js";
import { inheritedMember } from "./names.js";
import { ancestryOf, type CodePlace, type Entity, isCallableEntity, isTypeEntity } from "./program.js";
import type { References } from "./references.js";

/** The method by which an object handles a request. */
const SERVING = ["ServeHTTP", "__call__"];
/** The signature of a function that takes another. It is middleware, so the handler is among its arguments. */
const WRAPPER = /^[^)]*(\)[^(]*\([^)]*)?(\bfunc\(|Handler(Func)?\b[,)]|\b(fn|func|next|handler|view\w*|cb|f)\b)/;

/** Of an expression and those inside it, the first that can handle a request. */
export function handlerAmong(chains: Chain[], place: CodePlace, references: References): Entity | undefined {
  const found = chains.flatMap((chain) => {
    const named = withoutCall(chain);
    const isCall = named !== chain;
    const entity = references.entityOf(named, place);
    if (!entity) return [];
    const isWrapper =
      isCall && chains.length > 1 && WRAPPER.test(entity.definition.signature?.replace(/^[^(]*/, "") ?? "");
    const serving = SERVING.map((name) => memberOf(entity, name)).find(Boolean);
    const isValue = references.meaningOf(chain, place)?.is === "instance" && !isCall;
    return isWrapper || (isValue && !serving) ? [] : [serving ?? entity];
  });
  const isVariable = ({ definition }: Entity): boolean => /^(variable|field)$/.test(definition.kind);
  return found.find((entity) => isCallableEntity(entity) || isTypeEntity(entity)) ?? found.find(isVariable);
}

function memberOf(type: Entity, name: string): Entity | undefined {
  return isTypeEntity(type) ? inheritedMember(type, name, "call")?.entities[0] : undefined;
}

/** The actions that a class has, each with its method, or with the class itself where a library has the method. */
export function actionsOf(type: Entity, actions: Action[]): { action: Action; handler: Entity }[] {
  const bases = ancestryOf(type).flatMap(
    ({ definition }) => definition.bases?.map((base) => namesInChain(base).at(-1) ?? "") ?? [],
  );
  return actions.flatMap((action) => {
    const first = (names: string[] = []): Entity | undefined => names.map((name) => memberOf(type, name)).find(Boolean);
    const provider = action.bases && new RegExp(`^(${action.bases})$`);
    const isProvided =
      action.always || (provider && bases.some((name) => provider.test(name) && isForeign(name, type)));
    const handler = first(action.members) ?? (isProvided ? (first(action.hooks) ?? type) : undefined);
    return handler ? { action, handler: isCallableEntity(handler) ? handler : type } : [];
  });
}

/** Whether a base is a library's. A class of the repository may be named after the library's class that it extends. */
function isForeign(name: string, type: Entity): boolean {
  const own = ancestryOf(type).filter(({ definition }) => definition.name === name);
  return own.length === 0 || own.some(({ definition }) => definition.bases?.some((base) => base.at(-1) === name));
}

/** The method that runs in a class for one that it inherits. */
export function overrideIn(type: Entity, method: Entity): Entity {
  const overriders = new Set([method]);
  for (const { overriders: below } of overriders) for (const other of below) overriders.add(other);
  const nearest = ancestryOf(type).flatMap(({ members }) => members.get(method.definition.name) ?? []);
  return nearest.find((member) => overriders.has(member)) ?? method;
}
