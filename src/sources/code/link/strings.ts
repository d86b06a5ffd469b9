import type { Chain, Spelling } from "../facts.js";
import { evaluate } from "./evaluate.js";
import type { Place } from "./program.js";

/** Each part of a spelling as text. A name that is no known constant stays a chain. */
export function spelledAt(spelling: Spelling, place: Place | undefined): (string | Chain)[] {
  return spelling.map((part) => {
    const meaning = typeof part === "string" || !place ? undefined : evaluate(part, place);
    return (meaning?.is === "defined" ? meaning.entities[0]?.definition.literal : undefined) ?? part;
  });
}
