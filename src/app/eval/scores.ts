// From hits to a question's scores, and from those to the figures of a whole gold set.
import { groupBy, sum, unique } from "../../base/collections.js";
import type { Hit } from "../../query/tools/results.js";
import type { Confidence } from "../../retrieval/loop/retrieval.js";
import type { GoldQuestion } from "./gold-set.js";
import { INTENTS, RANKING_DEPTH, setF1 } from "./metrics.js";

interface Scores {
  /** By the question's own metric. */
  score: number;
  /** Null for a question that has no answer. */
  answered: boolean | null;
  /** Null unless its intent asks for a set. */
  set_f1: number | null;
  /** The first node of the answer is a labelled one; for a question that has no answer, the answer is empty. */
  right_first: boolean;
  first: string | null;
  /** The labelled nodes that are not in the top twenty. */
  missing: string[];
}

export interface QuestionResult {
  id: string;
  question: string;
  intent: string;
  metric: string;
  confidence: Confidence;
  iterations: number;
  loop: Scores;
  one_pass: Scores;
}

export interface Figure {
  questions: number;
  loop: number;
  one_pass: number;
}

interface ClassFigure extends Figure {
  intent: string;
  metric: string;
  /** Null for a class that the gate does not judge. */
  floor: number | null;
  passed: boolean;
}

interface ConfidenceFigure {
  level: Confidence;
  answers: number;
  share: number;
  /** Null when no answer has this level. */
  right_first: number | null;
}

export interface Figures {
  /** Whether the loop meets every floor. */
  passed: boolean;
  classes: ClassFigure[];
  set_f1: Figure | null;
  answered: Figure | null;
  confidence: ConfidenceFigure[];
}

const LEVELS: Confidence[] = ["HIGH", "MEDIUM", "LOW"];

export function scoresOf({ intent, metric, grades }: GoldQuestion, answer: Hit[], related: Hit[]): Scores {
  const keyOf = (hit: Hit): string | string[] =>
    intent === "find-file"
      ? (hit.location?.path ?? [])
      : ([hit.node_id, ...(hit.duplicates ?? [])].find((id) => grades.has(id)) ?? hit.node_id);
  const ranked = unique([...answer, ...related].flatMap(keyOf)).slice(0, RANKING_DEPTH);
  // A hit that has no path is still part of the answer.
  const attempt = { ranked, answer: unique(answer.map((hit) => [keyOf(hit)].flat()[0] ?? hit.node_id)) };
  const first = attempt.answer[0] ?? null;
  return {
    score: metric.score(attempt, grades),
    answered: grades.size ? first !== null : null,
    set_f1: INTENTS.get(intent)?.isSet ? setF1(attempt, grades) : null,
    right_first: metric.name === "abstain" ? first === null : first !== null && grades.has(first),
    first,
    missing: [...grades.keys()].filter((key) => !ranked.includes(key)),
  };
}

export function figuresOf(results: readonly QuestionResult[]): Figures {
  const classes = [...groupBy(results, ({ intent }) => intent)].map(([intent, members]): ClassFigure => {
    const figure = figureOf(members, "score") as Figure;
    const floor = INTENTS.get(intent)?.floor ?? null;
    const metric = unique(members.map((member) => member.metric)).join(", ");
    // The gate judges the figure as it is printed.
    return { intent, metric, ...figure, floor, passed: floor === null || Number(figure.loop.toFixed(2)) >= floor };
  });
  const confidence = LEVELS.map((level): ConfidenceFigure => {
    const right = results.flatMap((result) => (result.confidence === level ? Number(result.loop.right_first) : []));
    const answers = right.length;
    return { level, answers, share: answers / results.length, right_first: answers ? sum(right) / answers : null };
  });
  return {
    passed: classes.every(({ passed }) => passed),
    classes,
    set_f1: figureOf(results, "set_f1"),
    answered: figureOf(results, "answered"),
    confidence,
  };
}

function figureOf(results: readonly QuestionResult[], name: "score" | "set_f1" | "answered"): Figure | null {
  const scored = results.filter(({ loop }) => loop[name] !== null);
  const mean = (way: "loop" | "one_pass"): number =>
    sum(scored.map((result) => Number(result[way][name]))) / scored.length;
  return scored.length ? { questions: scored.length, loop: mean("loop"), one_pass: mean("one_pass") } : null;
}
