import { wordsOf } from "../../base/text/words.js";

const MAX_QUESTION_WORDS = 120;

/** A title over more text, or more than anyone would type as a question. */
export function isPasted(text: string): boolean {
  return wordsOf(text).length > MAX_QUESTION_WORDS || (/\n\s*\S/.test(text) && !text.trimEnd().endsWith("?"));
}
