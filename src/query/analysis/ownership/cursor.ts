// A cursor names a place in one request's rows, in one generation, and is good for nothing else.
import { digest } from "../../../base/digest.js";
import { InputError } from "../../../base/errors.js";

const CURSOR = /^([0-9a-f]{16})-([0-9a-f]{16})-(\d{1,9})$/;

interface CursorScope {
  request: string;
  generation: string;
}

export function cursorAt({ request, generation }: CursorScope, offset: number): string {
  return `${digest(`${offset} ${request}`)}-${digest(generation)}-${offset}`;
}

export function offsetOf(scope: CursorScope, cursor: string | undefined): number {
  if (cursor === undefined) return 0;
  const [, request, generation, offset] = CURSOR.exec(cursor) ?? [];
  if (!offset) throw new InputError("That is no cursor. Pass the `next_cursor` of the page before, or none to start.");
  if (request !== digest(`${offset} ${scope.request}`))
    throw new InputError(
      "The cursor belongs to another request. Ask for the same subject and repo, or start again without it.",
    );
  if (generation !== digest(scope.generation))
    throw new InputError(
      "The cursor is from an older generation: the ontology changed between pages. Start again without it.",
    );
  return Number(offset);
}
