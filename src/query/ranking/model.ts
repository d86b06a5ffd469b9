// The fitted model. It is linear: a score is the sum of each feature's value times its weight.
import { at, compareText, lazy, sum } from "../../base/collections.js";
import { readData } from "../../base/data.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Feature } from "./features/feature.js";
import type { Query } from "./query.js";

/** By feature and then by setting. A feature that the file lacks weighs nothing until the next fit. */
export type Weights = Record<string, Record<string, number>>;

/** The probability from which a subject is called absent. It is lower for source, where the model is less sure. */
interface AbsentFrom {
  code: number;
  notes: number;
}

export interface Model {
  version: 1;
  documents: Weights;
  parts: Weights;
  right: Weights;
  absent: Weights;
  /** The probabilities from which an answer is HIGH or MEDIUM, and a subject is called absent. */
  thresholds: { high: number; medium: number; absent: AbsentFrom };
}

export const model: () => Model = lazy(() => JSON.parse(readData("ranker.json").toString()));

export function confidenceOf(probability: number): "HIGH" | "MEDIUM" | "LOW" {
  const { high, medium } = model().thresholds;
  return probability >= high ? "HIGH" : probability >= medium ? "MEDIUM" : "LOW";
}

export function isCalledAbsent(
  probability: number,
  { code = 0 }: Setting,
  from: AbsentFrom = model().thresholds.absent,
): boolean {
  return probability >= code * from.code + (1 - code) * from.notes;
}

/** What kind of question it is, of what kind of graph: each from 0 to 1. A feature's weight shifts with these. */
export type Setting = Record<string, number>;

export function weightOfFeature(weights: Weights, name: string, setting: Setting): number {
  const own = Object.hasOwn(weights, name) ? (weights[name] as Record<string, number>) : {};
  let weight = 0;
  for (const aspect in own) weight += (own[aspect] as number) * (setting[aspect] ?? 0);
  return weight;
}

export function weightsIn(weights: Weights, features: readonly { name: string }[], setting: Setting): Float64Array {
  return Float64Array.from(features, ({ name }) => weightOfFeature(weights, name, setting));
}

export function valuesOf<Subject>(features: readonly Feature<Subject>[], subject: Subject, query: Query): number[] {
  return features.map((feature) => Number(feature.value(subject, query)) || 0);
}

/** What each feature's values are divided by: for a relative one, the highest among the rows. */
export function scalesOf(features: readonly { relative?: true }[], rows: readonly number[][]): number[] {
  const highest = (i: number): number => rows.reduce((most, row) => Math.max(most, row[i] as number), 0);
  return features.map(({ relative }, i) => (relative ? highest(i) || 1 : 1));
}

/** Each score's share of the probability. */
export function softmax(scores: readonly number[]): number[] {
  const most = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - most));
  const total = sum(odds);
  return odds.map((odd) => odd / total);
}

/** A logistic model's probability, given its signals by name. */
export function chanceBy(weights: Weights, signals: Record<string, number>, setting: Setting): number {
  const logOdds = sum(Object.entries(signals).map(([name, value]) => weightOfFeature(weights, name, setting) * value));
  return 1 / (1 + Math.exp(-logOdds));
}

export interface Scored<Subject> {
  subject: Subject;
  /** One for each feature. */
  values: number[];
  score: number;
  /** Its share of the probability, among those that it was ranked with. */
  probability: number;
}

/** The best first. */
export function scored<Subject>(
  subjects: readonly Subject[],
  rows: readonly number[][],
  scores: readonly number[],
  nodeOf: (subject: Subject) => GraphNode,
): Scored<Subject>[] {
  const probabilities = softmax(scores);
  return subjects
    .map((subject, i) => ({ subject, values: at(rows, i), score: at(scores, i), probability: at(probabilities, i) }))
    .sort((a, b) => b.score - a.score || compareText(nodeOf(a.subject).id, nodeOf(b.subject).id));
}
