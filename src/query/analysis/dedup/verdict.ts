// From fitted probabilities to a verdict.
import { escapeRegExp } from "../../../base/text/words.js";
import { chanceOfSameDraft, duplicateModel } from "../../ranking/duplicate.js";
import type { Comparison } from "../../ranking/likeness/compare.js";

export type Verdict = "duplicate" | "related" | "new";

/** Below this, a language model's opinion is worth its price. */
const SURE_FROM = 0.8;
/** A report that goes on from another says so in its title or its opening. */
const FOLLOW_UP = /\b(?:follow(?:s|ing)?[ -]?(?:up|on)|addendum|backport|revert|continuation|part (?:2|ii|two))\b/i;
const TICKET = /^[A-Z][A-Z-]*-\d+$/;
const OPENING = 300;

export const isElsewhere = ({ clashes }: Comparison): boolean => clashes.some(({ decisive }) => decisive);

/** The draft knows of the record already, or calls itself a follow-up where the record does not. */
export function isFollowUp(draft: string, { id, title }: { id: string; title: string }): boolean {
  // An id that opens the draft is its own heading.
  const cited = /^#?\d+$/.test(id)
    ? `(?:#|/issues/)${id.replace("#", "")}`
    : TICKET.test(id) && `\\b${escapeRegExp(id)}`;
  const opening = draft.slice(0, OPENING);
  // The pattern is slow to compile, and few drafts have the id at all.
  const citesIt =
    cited && opening.includes(id.replace("#", "")) && new RegExp(`\\p{L}.*${cited}\\b`, "su").test(opening);
  return citesIt || (FOLLOW_UP.test(opening) && !FOLLOW_UP.test(title));
}

/** A wrong `new` is the costly mistake, since the draft is then filed again. So in doubt the verdict is `related`. */
export function verdictOf(same: number, unrecorded: number): Verdict {
  const { thresholds } = duplicateModel();
  return same >= thresholds.same ? "duplicate" : unrecorded >= thresholds.unrecorded ? "new" : "related";
}

export function isSameDraft(comparison: Comparison): boolean {
  return !isElsewhere(comparison) && chanceOfSameDraft(comparison) >= duplicateModel().thresholds.same;
}

export function isDoubtful({ verdict, score }: { verdict: Verdict; score: number }): boolean {
  return verdict !== "new" && score < SURE_FROM;
}

/** Keeps another judge's probability on the same side of the line as its verdict. */
export function scoreWithin(verdict: Verdict, score: number): number {
  const { same } = duplicateModel().thresholds;
  return verdict === "duplicate" ? Math.max(score, same) : Math.min(score, same - 0.01);
}
