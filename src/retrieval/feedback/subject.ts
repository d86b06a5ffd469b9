// What a `missing-node` suggestion is about. It has no node, so its subject stands where the node's id would.
import { termsOf } from "../../base/text/terms.js";

const PREFIX = "subject:";

export function subjectId(words: readonly string[]): string {
  return PREFIX + words.join(" ").replace(/\s+/g, " ").toLowerCase();
}

/** The first known subject that this one rewords, or else itself. */
export function subjectAmong(id: string, known: readonly string[]): string {
  if (!id.startsWith(PREFIX)) return id;
  const termsIn = (subject: string): Set<string> => new Set(termsOf(subject.slice(PREFIX.length)));
  const own = termsIn(id);
  const isReworded = (other: string): boolean => {
    const terms = termsIn(other);
    // More than half, so that "saml login" is not "ldap login".
    return 2 * [...own].filter((term) => terms.has(term)).length > Math.min(own.size, terms.size);
  };
  return known.find((other) => other.startsWith(PREFIX) && isReworded(other)) ?? id;
}
