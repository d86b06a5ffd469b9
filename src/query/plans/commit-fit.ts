// Whether a commit that has a question's words also made the kind of change that it asks about.
import { anyOf } from "../../base/text/patterns.js";

const REMOVAL = anyOf(
  /\b(?:remov|delet|disabl|deprecat|revert|retir|ditch)\w*/i,
  /\b(?:drop(?:s|ped|ping)?|stop(?:s|ped)?|turn\w* off|t(?:ake|aken|ook) out|rid of|no longer)\b/,
).source;
const ASKS_OF_REMOVAL = new RegExp(
  String.raw`\b(?:did(?: \w+){1,3}|we|they|you|some(?:one|body)) (?:${REMOVAL})|\b(?:was|were)\b.* (?:${REMOVAL})\W*$`,
  "i",
);
const TELLS_OF_REMOVAL = new RegExp(
  String.raw`${REMOVAL}|\b(?:rm|replac\w+|switch\w*|instead|without|not?|\w+n.t|only|hid\w+|skip\w*)\b`,
  "i",
);
const RAISES = /\b(?:rais|increas)\w/i;
const LOWERS = /\b(?:lower|decreas\w|reduc\w)/i;

/** The commit that added a thing has all the words of a question about its removal, which may never have happened. */
export function tellsOtherwise(question: string, message: string): boolean {
  const direction = (text: string): number => Number(RAISES.test(text)) - Number(LOWERS.test(text));
  if (direction(question) * direction(message) < 0) return true;
  return ASKS_OF_REMOVAL.test(question) && !TELLS_OF_REMOVAL.test(message);
}
