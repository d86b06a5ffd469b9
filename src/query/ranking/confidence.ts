// How likely the best candidate is right, and how likely the graph lacks the subject: two logistic models.
import { sum } from "../../base/collections.js";
import type { MatchedTerm } from "../../index/search/lexical.js";
import type { Candidate } from "./candidate.js";
import { isWholeSubject } from "./mentions.js";
import { chanceBy, model, type Scored } from "./model.js";
import type { Ranker } from "./ranker.js";
import { rankSignals, signalsOf } from "./signals.js";

/** When unknown names are this `share` of a question, its subject is absent with at least this `probability`. */
const UNKNOWN_NAMES = { share: 0.7, probability: 0.95 };

interface Probabilities {
  /** That the best candidate answers the question. */
  right: number;
  /** That nothing in the graph does. */
  absent: number;
}

export function probabilitiesOf(ranker: Ranker, unknownNames: readonly string[]): Probabilities {
  const ranked = ranker.ranked();
  if (!ranked.length) return { right: 0, absent: 1 };
  const signals = { ...rankSignals(ranked), ...signalsOf({ query: ranker.query, ranked, unknownNames }) };
  const { keyTerms } = ranker.query;
  // A name that the graph has never seen is absent, and a similar one never stands in for it.
  const isUnknown = ({ word }: MatchedTerm): boolean => unknownNames.some((name) => name.split(" ").includes(word));
  const asksForUnknown = keyTerms.length > 0 && ranker.query.share(isUnknown) >= UNKNOWN_NAMES.share;
  const least = asksForUnknown ? UNKNOWN_NAMES.probability : 0;
  // And what a node is called is not absent, however few others speak of it.
  const asksForKnown = ranker.query.mentions().some(isWholeSubject);
  const absent = Math.max(least, asksForKnown ? 0 : chanceBy(model().absent, signals, ranker.setting));
  return { right: (1 - absent) * chanceBy(model().right, signals, ranker.setting), absent };
}

/** The chance that one of `chosen` is right. The chance that the best is wrong is shared among the others. */
export function chanceAmong(ranker: Ranker, { right, absent }: Probabilities, chosen: ReadonlySet<Candidate>): number {
  const [best, ...others] = ranker.ranked();
  const mass = (some: Scored<Candidate>[]): number => sum(some.map(({ probability }) => probability));
  const ofOthers = mass(others.filter(({ subject }) => chosen.has(subject))) / mass(others) || 0;
  return (best && chosen.has(best.subject) ? right : 0) + (1 - absent - right) * ofOthers;
}
