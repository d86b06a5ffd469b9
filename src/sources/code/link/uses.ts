// Which definition names which type, constant, field or function, other than by calling it.
import { perObject } from "../../../base/collections.js";
import { eachOf, type Steps } from "../../../base/pace.js";
import { type Chain, namesInChain, ROOT } from "../facts/chain.js";
import type { CodeRows } from "./code-rows.js";
import { evaluate } from "./evaluate.js";
import { Guesser } from "./guesses.js";
import { type CodePlace, type Entity, type Family, isCallableEntity, placeAt } from "./program.js";

export interface ResolvedUse {
  place: CodePlace;
  target: Entity;
  line: number;
}

const guesserOf = perObject((family: Family) => new Guesser([...family.modules.values()].flat()));

/** Adds USES edges where no other edge says as much, and returns the uses that stand in for an import. */
export function* linkUses(code: CodeRows): Steps<ResolvedUse[]> {
  const { rows } = code;
  const uses: ResolvedUse[] = [];
  yield* eachOf(code.inScope, (source) => {
    const { guessed, sharedScope, qualifiedNames, autoloads } = source.language;
    const needsNoImport = !guessed && (sharedScope || qualifiedNames || autoloads);
    for (const { chain, scope, line } of source.code.uses) {
      const place = placeAt(source, scope);
      const targets = guessed ? guesserOf(source.family).named(String(chain[0]), place) : named(chain, place);
      if (targets.length === 0) continue;
      // It is named outright, and not reached through a value.
      const isDirect = namesInChain(chain).length === chain.length - Number(chain[0] === ROOT);
      if (needsNoImport && isDirect) for (const target of targets) uses.push({ place, target, line });

      const user = code.around(place, line);
      const distinct = new Set(targets.map((target) => code.of(target)));
      const [row] = distinct;
      if (!row || distinct.size > 1 || targets[0] === place.scope?.holder) continue;
      if (rows.has(user, "CALLS", row) || rows.has(user, "EXTENDS", row) || rows.has(user, "IMPLEMENTS", row)) continue;
      rows.link(user, "USES", row, { line, ambiguous: guessed });
    }
  });
  return uses;
}

function named(chain: Chain, place: CodePlace): Entity[] {
  const meaning = evaluate(chain, place);
  if (meaning?.is !== "defined") return [];
  const { entities } = meaning;
  // A field that is assigned in several places, or a value and a type of one name, is used as one thing.
  const isOne = entities.every((entity) => entity.source === entities[0]?.source && !isCallableEntity(entity));
  return (isOne ? entities.slice(0, 1) : entities).filter((entity) => !isNamespace(entity));
}

/** A module that only holds names. Naming something through it does not count as a use of it. */
const isNamespace = perObject(
  ({ definition, members, source }: Entity) =>
    definition.kind === "module" && !(source.language.mixins && [...members.values()].flat().some(isCallableEntity)),
);
