import { append, lazy } from "../collections.js";
import { stemOf } from "./terms.js";
import { fold, wordsOf } from "./words.js";

/** Equal for a phrase and the word that it makes when joined: "sign in" and `signin`. */
export function phraseTerm(phrase: string): string {
  return stemOf(fold(wordsOf(phrase).join("")).replace(/[_./-]/g, ""));
}

/** Each term, with the terms that share a group with it. */
export function synonymTable(groups: readonly (readonly string[])[]): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const terms of groups.map((group) => group.map(phraseTerm))) {
    for (const term of terms) for (const other of terms) if (other !== term) append(table, term, other);
  }
  return table;
}

/** Forms of one word that the stemmer keeps apart. */
const IRREGULAR = `
  begin began begun, bind bound, break broke broken, bring brought, build built, catch caught, choose chose chosen,
  draw drew drawn, find found, freeze froze frozen, give gave given, grow grew grown, hang hung, hide hid hidden,
  hold held, keep kept, lose lost, make made, override overrode overridden, overwrite overwrote overwritten,
  rebuild rebuilt, resend resent, rewrite rewrote rewritten, run ran, send sent, show shown, spend spent,
  steal stole stolen, take took taken, throw threw thrown, write wrote written,
  bear born birth, die died death, sing sang sung, teach taught, win won, lead led, sell sold, buy bought,
  child children, index indices, person people, vertex vertices, fail failure, analyse analyze analysis
`;

export const irregularForms: () => Map<string, string[]> = lazy(() =>
  synonymTable(IRREGULAR.split(",").map((forms) => forms.trim().split(" "))),
);
