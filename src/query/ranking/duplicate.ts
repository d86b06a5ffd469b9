// How likely a record is the same thing as a draft, and how likely no record is: two logistic models.
import { lazy } from "../../base/collections.js";
import { readData } from "../../base/data.js";
import type { Candidate } from "./candidate.js";
import { comparisonOf } from "./features/likeness.js";
import type { Comparison } from "./likeness/compare.js";
import { chanceBy, type Weights } from "./model.js";
import type { Ranker, Scored } from "./ranker.js";
import { signalsOf } from "./signals.js";

interface DuplicateModel {
  version: 1;
  same: Weights;
  unrecorded: Weights;
  /** The probabilities from which a draft is a `duplicate`, and from which it is `new`. */
  thresholds: { same: number; unrecorded: number };
}

export const duplicateModel: () => DuplicateModel = lazy(() => JSON.parse(readData("duplicates.json").toString()));

/** In the ranker's score. Beyond it, a further lead says no more. */
const FULL_MARGIN = 4;

/** What two texts say of each other. `margin` is the record's lead over its best rival, from -1 to 1. */
export function pairSignals(comparison: Comparison, margin: number): Record<string, number> {
  const { textCosine, titleCosine, ourTitleFound, theirTitleFound, namesCosine, sharedReference, brevity } = comparison;
  return {
    bias: 1,
    textCosine: 2 * textCosine,
    titleCosine,
    bothTitlesFound: (ourTitleFound * theirTitleFound) ** 2,
    ourTitleFound,
    theirTitleFound,
    namesCosine,
    sharedReference,
    // A short draft cannot reach a high cosine with a long record.
    brevity: Math.max(-1, Math.min(1, brevity / 1.5)),
    lacksSubject: Math.min(1, comparison.unknown.length),
    otherSubject: Math.min(1, comparison.clashes.length),
    // In a small graph there may be no rival by chance, so a lead counts only as far as the texts are alike.
    margin: margin > 0 ? margin * ourTitleFound : margin,
  };
}

/** A note, a test gap and a report can all record one fault, so only a node of the same label is a rival. */
export function rivalOf(ranker: Ranker, { subject: { node } }: Scored<Candidate>): Scored<Candidate> | undefined {
  return ranker
    .ranked()
    .find(({ subject: { node: other } }) => other.digest !== node.digest && other.labels[0] === node.labels[0]);
}

export function candidateSignals(ranker: Ranker, scored: Scored<Candidate>): Record<string, number> {
  const { query } = ranker;
  const lead = scored.score - (rivalOf(ranker, scored)?.score ?? -Infinity);
  const comparison = comparisonOf(scored.subject, query);
  const margin = Math.max(-1, Math.min(1, lead / FULL_MARGIN));
  const cosine = query.ranking.similarities?.cosines.get(scored.subject.node.index);
  return { ...pairSignals(comparison, margin), cosine: cosine === undefined ? 0 : 4 * (cosine - 0.6) };
}

/** Those of the best candidate, and what the whole graph lacks of the draft. */
export function draftSignals(ranker: Ranker, best: Scored<Candidate>): Record<string, number> {
  const outcome = { query: ranker.query, ranked: ranker.ranked(), unknownNames: [] };
  return { ...signalsOf(outcome), ...candidateSignals(ranker, best) };
}

/** A pair of drafts has no graph to set it in. */
export function draftSetting(ranker?: Ranker): Record<string, number> {
  return { always: 1, titled: ranker?.setting.titled ?? 1 };
}

export function chanceOfSame(signals: Record<string, number>, ranker?: Ranker): number {
  return chanceBy(duplicateModel().same, signals, draftSetting(ranker));
}

export function chanceOfUnrecorded(ranker: Ranker, best: Scored<Candidate>): number {
  return chanceBy(duplicateModel().unrecorded, draftSignals(ranker, best), draftSetting(ranker));
}
