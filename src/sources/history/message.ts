// What of a commit's message is fit to store.
import { maskSecrets } from "../../base/secrets/mask.js";
import { clip } from "../../base/wording.js";

/** Longer ones are pasted logs and release notes. */
const MAX_MESSAGE_LENGTH = 8000;
/** `Signed-off-by: …` and its like, which name people and say nothing of the change. */
const CREDIT_LINE = /^[ \t]*(?:[\w-]{1,30}-by|cc|author):[^\n]*\n?/gim;
/** The last part has a letter first, unlike the version in `left-pad@1.3.0`. */
const ADDRESS = /<?[\p{L}\p{N}._%+[\]-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,8}\.\p{L}{2,24}>?/gu;

function withoutAddresses(text: string): string {
  return text.includes("@") ? text.replace(ADDRESS, "…") : text;
}

export function safeMessage(message: string): string {
  const text = message.slice(0, 2 * MAX_MESSAGE_LENGTH).replace(/\r\n?/g, "\n");
  return clip(withoutAddresses(maskSecrets(text.replace(CREDIT_LINE, ""))).trim(), MAX_MESSAGE_LENGTH);
}

/** Some people give their address as their name. */
export function safeName(name: string): string {
  return name.includes("@") ? "" : name;
}

export function subjectOf(message: string): string {
  const end = message.indexOf("\n");
  return end < 0 ? message : message.slice(0, end);
}
