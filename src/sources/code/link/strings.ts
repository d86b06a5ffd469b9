import { type Chain, namesInChain, type Spelling } from "../facts/chain.js";
import { evaluate, unalias } from "./evaluate.js";
import { type CodePlace, placeOfEntity } from "./program.js";

/** Constants can be spelled from each other in a circle. */
const DEEPEST_CONSTANT = 8;

/** Each part of a spelling as text. A name that is no known constant stays a chain. */
export function spelledAt(spelling: Spelling, place: CodePlace | undefined, depth: number = 0): (string | Chain)[] {
  return spelling.flatMap((part): (string | Chain)[] => {
    if (typeof part === "string" || !place || depth > DEEPEST_CONSTANT) return [part];
    const chain = typeof part.at(-1) === "number" ? part.slice(0, -1) : part;
    // The name may be that of a member of a table, which has no definition of its own.
    for (let length = chain.length; length > 0; length--) {
      const member = chain.slice(length).join(".") || undefined;
      const named = evaluate(chain.slice(0, length), place);
      for (const meaning of [named, named && unalias(named, place)]) {
        const [entity] = meaning?.is === "defined" ? meaning.entities : [];
        if (!entity) continue;
        const { source, definition } = entity;
        if (definition.literal !== undefined && !member) return [definition.literal];
        const text = source.code.texts?.find(
          (one) => source.entities[one.definition] === entity && one.member === member,
        );
        if (text) return spelledAt(text.spelling, placeOfEntity(entity), depth + 1);
      }
    }
    return [part];
  });
}

/** A part that is known only at run time is shown by its name, as `${name}`. */
export function textAt(spelling: Spelling, place: CodePlace): string {
  return spelledAt(spelling, place)
    .map((part) => (typeof part === "string" ? part : `\${${shortName(part)}}`))
    .join("");
}

/** The names after the last call, not counting a call that ends the chain. */
function shortName(chain: Chain): string {
  const start = chain.slice(0, -1).findLastIndex((step) => typeof step === "number") + 1;
  return namesInChain(chain.slice(start)).join(".") || "…";
}
