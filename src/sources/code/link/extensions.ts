// Functions that are written apart from a type and called as its methods, as C# and Kotlin have.
import { groupBy, perObject } from "../../../base/collections.js";
import { THIS } from "../facts/chain.js";
import type { Site } from "../facts/code.js";
import { evaluate, heldValueOf } from "./evaluate.js";
import { isDistinctive } from "./guesses.js";
import { bestOverloads, canTake } from "./overloads.js";
import { ancestryOf, type CodeFile, type CodePlace, type Entity, type Family, type Meaning } from "./program.js";

const extensionsOf = perObject((family: Family) => {
  const entities = [...family.modules.values()].flat().flatMap((source) => source.entities);
  return groupBy(
    entities.filter(({ definition }) => definition.extends),
    ({ definition }) => definition.name,
  );
});

/** Those in view that can take the receiver. They are sure if its type is known to be theirs. */
export function extensionTargets(site: Site, place: CodePlace): { targets: Entity[]; isSure: boolean } | undefined {
  const { chain, arguments: given = [] } = site;
  if (!place.source.language.overloads) return undefined;
  const name = String(chain.at(-2));
  const named = extensionsOf(place.source.family)
    .get(name)
    ?.filter((entity) => isInView(entity, place.source));
  if (!named?.length) return undefined;

  const isBare = chain.length === 2;
  const receiver = heldValueOf(evaluate(isBare ? [THIS] : chain.slice(0, -2), place));
  const typeOf = ({ definition }: Entity): string => definition.parameters?.[0] ?? "";
  const exact = named.filter((entity) => namesOf(receiver).includes(typeOf(entity)));
  // With no receiver written, it may be that of a lambda around the call.
  const possible =
    exact.length > 0 ? exact : named.filter((entity) => isBare || canTake(receiver, typeOf(entity), entity));
  const types = (): (Meaning | undefined)[] => [
    isBare && exact.length === 0 ? undefined : receiver,
    ...given.map((one) => heldValueOf(evaluate(one, place))),
  ];
  const targets = bestOverloads(possible, Number(chain.at(-1)) + 1, types);
  if (targets.length === 0 || (exact.length === 0 && !isBare && !isDistinctive(name))) return undefined;
  return { targets, isSure: exact.length > 0 };
}

function namesOf(receiver: Meaning | undefined): string[] {
  if (receiver?.is === "instance") return ancestryOf(receiver.type).map(({ definition }) => definition.name);
  if (receiver?.is !== "foreign") return [];
  return /(List|Set|Collection)$/.test(receiver.name)
    ? [receiver.name, "Collection", "Iterable", "IEnumerable"]
    : [receiver.name];
}

function isInView({ source: home, definition, holder }: Entity, from: CodeFile): boolean {
  if (/\bprivate\b/.test(definition.signature ?? "")) return home === from;
  // Kotlin's can be members of an interface, and are then in view wherever that is a receiver.
  if (holder && !/\bstatic\b/.test(definition.signature ?? "")) return true;
  if (home.key === from.key || from.family.system.visible?.(from.file).includes(home.key)) return true;
  const entries = [...(from.aliases.get("*") ?? []), ...(from.aliases.get(definition.name) ?? [])];
  return entries.some(
    ({ specifier, members, alias }) =>
      [specifier, ...(alias === "*" ? members : members.slice(0, -1))].join(".") === home.key,
  );
}
