// How one answer scores against its labels, and the floors that the gate puts on each class's mean.
import { sum } from "../../base/collections.js";

/** Each right node, or for `find-file` each right path, with its grade. */
export type Grades = ReadonlyMap<string, number>;

interface Attempt {
  /** The answer, then what is related, without repeats. */
  ranked: string[];
  answer: string[];
}

export interface Metric {
  name: string;
  score(attempt: Attempt, grades: Grades): number;
}

interface Intent {
  /** What a question is scored by when it names no metric. */
  metric: string;
  floor?: number;
  /** The answer should be exactly the labelled set. */
  isSet?: true;
}

export const RANKING_DEPTH = 20;
export const METRIC_NAMES = `MRR, recall@K, nDCG@K (K up to ${RANKING_DEPTH}) and abstain`;

export const INTENTS: ReadonlyMap<string, Intent> = new Map<string, Intent>([
  ["feature-locate", { metric: "MRR", floor: 0.75 }],
  ["dedup-nearest", { metric: "MRR", floor: 0.75 }],
  ["depends-on", { metric: "recall@20", floor: 0.9, isSet: true }],
  ["concept-discuss", { metric: "recall@20", floor: 0.9 }],
  ["cross-axis-join", { metric: "recall@20", floor: 0.9, isSet: true }],
  ["impact-of-change", { metric: "nDCG@10", floor: 0.8 }],
  ["enumerate", { metric: "recall@20", isSet: true }],
  ["find-file", { metric: "nDCG@10" }],
  ["absent", { metric: "abstain" }],
]);

export function metricNamed(text: string): Metric | undefined {
  const [, name, cutoff] = /^([a-z]+)(?: ?@ ?(\d+))?$/.exec(text.toLowerCase()) ?? [];
  const k = Number(cutoff);
  if (cutoff === undefined) {
    if (name === "mrr") return { name: "MRR", score: reciprocalRank };
    if (name === "abstain") return { name, score: ({ answer }) => (answer.length ? 0 : 1) };
  } else if (k >= 1 && k <= RANKING_DEPTH) {
    if (name === "recall")
      return {
        name: `recall@${k}`,
        score: ({ ranked }, grades) => countRight(ranked.slice(0, k), grades) / grades.size,
      };
    if (name === "ndcg") return { name: `nDCG@${k}`, score: ({ ranked }, grades) => normalisedGain(ranked, grades, k) };
  }
  return undefined;
}

export function setF1({ answer }: Attempt, grades: Grades): number {
  const size = answer.length + grades.size;
  return size ? (2 * countRight(answer, grades)) / size : 1;
}

function countRight(keys: readonly string[], grades: Grades): number {
  return sum(keys.map((key) => Number(grades.has(key))));
}

function reciprocalRank({ ranked }: Attempt, grades: Grades): number {
  const position = ranked.findIndex((key) => grades.has(key));
  return position < 0 ? 0 : 1 / (position + 1);
}

function normalisedGain(ranked: readonly string[], grades: Grades, k: number): number {
  const discounted = (gains: number[]): number => sum(gains.slice(0, k).map((gain, i) => gain / Math.log2(i + 2)));
  const ideal = [...grades.values()].sort((a, b) => b - a);
  return discounted(ranked.map((key) => grades.get(key) ?? 0)) / discounted(ideal);
}
