import { InputError } from "../../base/errors.js";
import { withoutColourCodes } from "../../base/text/colour-codes.js";

/** Room for a pasted report with its stack trace. */
export const MAX_QUESTION_LENGTH = 100_000;

export function checkedText(text: unknown, what: string): string {
  if (typeof text !== "string" || !withoutColourCodes(text).trim()) {
    throw new InputError(`The ${what} is empty. Give it in quotes, such as "where are orders cancelled?".`);
  }
  if (text.length > MAX_QUESTION_LENGTH) {
    throw new InputError(
      `The ${what} has ${text.length} characters, and the limit is ${MAX_QUESTION_LENGTH}. Shorten it.`,
    );
  }
  return withoutColourCodes(text).normalize("NFC");
}
