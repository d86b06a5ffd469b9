// How likely a record is the same thing as a draft, and how likely no record is: two logistic models.
import { at, lazy, sum } from "../../base/collections.js";
import { readData } from "../../base/data.js";
import type { Candidate } from "./candidate.js";
import { comparisonOf, profileOfQuery } from "./features/likeness.js";
import type { Comparison } from "./likeness/compare.js";
import type { Scored } from "./model.js";
import { chanceBy, type Setting, type Weights } from "./model.js";
import type { Ranker } from "./ranker.js";
import { signalsOf } from "./signals.js";

interface DuplicateModel {
  version: 1;
  same: Weights;
  unrecorded: Weights;
  /** The probabilities from which a draft is a `duplicate`, and from which it is `new`. */
  thresholds: { same: number; unrecorded: number };
}

export const duplicateModel: () => DuplicateModel = lazy(() => JSON.parse(readData("duplicates.json").toString()));

/** How many of the next best records a record is compared with. */
const NEIGHBOURS = 4;
/** A record's lead is how far its score is above a rival's. A lead beyond this says no more. */
const FULL_LEAD = 10;
/** Drafts are not ranked against each other, so a pair of them is given this middling lead. */
const PAIR_LEAD = 3;
/** With fewer rivals than this, a lead may be chance, and other weights apply in part. */
const ENOUGH_RIVALS = 12;

/** How alike two texts are. `lead` is over the record's best rival, and `clearance` the mean over the next few. */
function pairSignals(comparison: Comparison, lead: number, clearance: number): Record<string, number> {
  const { textCosine, ourTitleFound, theirTitleFound } = comparison;
  // The best of many poor matches may stand out too, so a lead counts only as far as the texts are alike.
  const likeness = Math.min(1, 2 * ourTitleFound, 4 * textCosine);
  const scaled = (gap: number): number =>
    (Math.log1p(Math.min(FULL_LEAD, Math.abs(gap))) / 2) * (gap > 0 ? likeness : -1);
  return {
    bias: 1,
    lead: scaled(lead),
    clearance: scaled(clearance),
    textCosine: 2 * textCosine,
    ourTitleFound,
    theirTitleFound,
    bothTitlesFound: (ourTitleFound * theirTitleFound) ** 2,
  };
}

/** The best first. A note, a test gap and a report can all record one fault, so only the same label is a rival. */
export function rivalsOf(ranker: Ranker, { subject: { node } }: Scored<Candidate>): Scored<Candidate>[] {
  return ranker
    .ranked()
    .filter(({ subject: { node: other } }) => other.digest !== node.digest && other.labels[0] === node.labels[0]);
}

export function candidateSignals(ranker: Ranker, scored: Scored<Candidate>): Record<string, number> {
  const rivals = rivalsOf(ranker, scored);
  // Where rivals run out, the weakest candidate stands in: to be alone in a small graph is no evidence.
  const weakest = ranker.ranked().at(-1) ?? scored;
  const leads = Array.from({ length: NEIGHBOURS }, (_, i) => scored.score - (rivals[i] ?? weakest).score);
  return {
    ...pairSignals(comparisonOf(scored.subject, ranker.query), at(leads, 0), sum(leads) / NEIGHBOURS),
    // Whoever cites other tickets has looked at the tracker, and is seldom filing a thing twice.
    citesTicket: Number(profileOfQuery(ranker.query).subjects.has("ticket")),
  };
}

/** How like the draft its nearest records are, and what the whole graph lacks of it. */
export function draftSignals(ranker: Ranker): Record<string, number> {
  const { query } = ranker;
  const ranked = ranker.ranked();
  const { clearance = 0, textCosine = 0, ourTitleFound = 0 } = candidateSignals(ranker, at(ranked, 0));
  const nearest = ranked.slice(0, 1 + NEIGHBOURS).map(({ subject }) => comparisonOf(subject, query));
  // The other signals of absence would count the draft's own node, where the graph has it, as a match.
  const { unseenShare = 0, lackedForeignShare = 0 } = signalsOf({ query, ranked, unknownNames: [] });
  return {
    bias: 1,
    clearance,
    textCosine,
    ourTitleFound,
    nearestTitle: Math.max(...nearest.map(({ ourTitleFound, theirTitleFound }) => ourTitleFound * theirTitleFound)),
    // A fault that came with a release or a dependency is often reported by several people.
    namesVersion: Number(profileOfQuery(query).subjects.has("version")),
    unseenShare,
    lackedForeignShare,
  };
}

/** `sparse` is 1 for a record with no rival, and 0 for one with enough. */
export function draftSetting(ranker: Ranker, scored: Scored<Candidate>): Setting {
  const sparse = Math.max(0, 1 - rivalsOf(ranker, scored).length / ENOUGH_RIVALS);
  return { always: 1, titled: ranker.setting.titled ?? 0, sparse };
}

export function chanceOfSame(ranker: Ranker, scored: Scored<Candidate>): number {
  return chanceBy(duplicateModel().same, candidateSignals(ranker, scored), draftSetting(ranker, scored));
}

export function chanceOfSameDraft(comparison: Comparison): number {
  return chanceBy(duplicateModel().same, pairSignals(comparison, PAIR_LEAD, PAIR_LEAD), { always: 1, titled: 1 });
}

export function chanceOfUnrecorded(ranker: Ranker): number {
  return chanceBy(duplicateModel().unrecorded, draftSignals(ranker), draftSetting(ranker, at(ranker.ranked(), 0)));
}
