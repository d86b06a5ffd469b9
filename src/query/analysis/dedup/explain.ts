// The reason for a verdict, in words that a maintainer can check against the two texts.
import { unique } from "../../../base/collections.js";
import { termsOf } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import { rivalsOf } from "../../ranking/duplicate.js";
import { profileOfQuery } from "../../ranking/features/likeness.js";
import type { Profile } from "../../ranking/likeness/profile.js";
import type { Ranker } from "../../ranking/ranker.js";
import type { Judged } from "./judge.js";
import type { Verdict } from "./verdict.js";

const MAX_LISTED = 4;
/** In the ranker's score. */
const NARROW_MARGIN = 1;
const OPENINGS: Record<Verdict, string> = {
  duplicate: "Probably the same as",
  related: "Close to",
  new: "No close match. The nearest is",
};

export function explain(verdict: Verdict, ranker: Ranker, first: Judged): string {
  const { node, scored, comparison } = first;
  const { profile } = comparison;
  const { text } = ranker.query;
  const draft = profileOfQuery(ranker.query);
  const [rival] = rivalsOf(ranker, scored);
  const names = comparison.shared.slice(0, MAX_LISTED).map(({ written }) => written);
  const isWord = (word: string): boolean => /^\p{L}\p{Ll}+$/u.test(word) && !names.includes(word);
  const words = weightiest(
    wordsOf(text).filter(isWord),
    (term) => (draft.text.get(term) ?? 0) * (profile.text.get(term) ?? 0),
  );
  const lacking = (one: Profile, other: Profile): string[] =>
    weightiest(wordsOf(one.heading), (term) => (other.text.has(term) ? 0 : (one.title.get(term) ?? 0)));
  const [onlyOurs, onlyTheirs] = [lacking(draft, profile), lacking(profile, draft)];
  const clash = comparison.clashes.find(({ decisive }) => decisive) ?? comparison.clashes[0];
  return [
    `${OPENINGS[verdict]} ${node.id}.`,
    first.isFollowUp && "The draft reads as a follow-up, and not as the same report.",
    names.length && `Both name ${names.join(", ")}.`,
    words.length && `Both say ${quoted(words)}.`,
    clash && `The draft is about ${clash.ours.written}, and this about ${clash.theirs.written}.`,
    !clash && onlyOurs.length && `Only the draft says ${quoted(onlyOurs)}.`,
    !clash && onlyTheirs.length && `The draft does not say ${quoted(onlyTheirs)}.`,
    !clash && !onlyOurs.length && !onlyTheirs.length && "Each has every word of the other's title.",
    verdict !== "new" &&
      rival &&
      scored.score - rival.score < NARROW_MARGIN &&
      `${rival.subject.node.id} is about as close.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** One word for each term, and none that weighs nothing. */
function weightiest(words: string[], weigh: (term: string) => number): string[] {
  const byTerm = new Map(
    unique(words)
      .toReversed()
      .map((word) => [termsOf(word).at(-1) ?? "", word]),
  );
  return [...byTerm]
    .filter(([term]) => weigh(term) > 0)
    .sort(([a], [b]) => weigh(b) - weigh(a))
    .slice(0, MAX_LISTED)
    .map(([, word]) => word);
}

const quoted = (words: string[]): string => words.map((word) => `“${word}”`).join(", ");
