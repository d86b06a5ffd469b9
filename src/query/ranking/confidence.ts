// How likely the best candidate is right, and how likely the graph lacks the subject: two logistic models.
import { sum } from "../../base/collections.js";
import type { MatchedTerm } from "../../index/search/lexical.js";
import type { Candidate } from "./candidate.js";
import type { Scored } from "./model.js";
import { chanceBy, model } from "./model.js";
import type { Ranker } from "./ranker.js";

import { rankSignals, signalsOf } from "./signals.js";

const MOSTLY = 0.7;
const UNKNOWN_IS_ABSENT = 0.95;

export interface Probabilities {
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
  const asksForUnknown = keyTerms.length > 0 && ranker.query.share(isUnknown) >= MOSTLY;
  const absent = Math.max(asksForUnknown ? UNKNOWN_IS_ABSENT : 0, chanceBy(model().absent, signals, ranker.setting));
  return { right: (1 - absent) * chanceBy(model().right, signals, ranker.setting), absent };
}

/** That one of these candidates is right. What the best one leaves over is shared among the rest. */
export function chanceAmong(ranker: Ranker, { right, absent }: Probabilities, chosen: ReadonlySet<Candidate>): number {
  const [best, ...others] = ranker.ranked();
  const mass = (some: Scored<Candidate>[]): number => sum(some.map(({ probability }) => probability));
  const ofOthers = mass(others.filter(({ subject }) => chosen.has(subject))) / mass(others) || 0;
  return (best && chosen.has(best.subject) ? right : 0) + (1 - absent - right) * ofOthers;
}
