import { plural } from "../../../base/wording.js";
import type { GoldReport } from "../../eval/run.js";
import type { Figure, QuestionResult } from "../../eval/scores.js";
import { oneLine, paint, screenWidth } from "../terminal.js";
import { tableLines } from "./table.js";

const figure = (value: number | null): string => value?.toFixed(2) ?? "–";

export function reportLines(report: GoldReport): string[] {
  const { repo, questions, planner, search, classes, set_f1, answered, confidence } = report;
  const cells = ({ questions, one_pass, loop }: Figure): string[] => [`${questions}`, figure(one_pass), figure(loop)];
  const scores = tableLines(
    [
      ["class", "metric", "questions", "one pass", "loop", "floor", ""],
      ...classes.map((one) => [
        oneLine(one.intent),
        one.metric,
        ...cells(one),
        ...(one.floor === null ? [] : [figure(one.floor), one.passed ? "pass" : "FAIL"]),
      ]),
      ...(set_f1 ? [["set-f1", "", ...cells(set_f1)]] : []),
      ...(answered ? [["answered", "", ...cells(answered)]] : []),
    ],
    2,
  );
  const levels = tableLines([
    ["confidence", "answers", "share", "right first"],
    ...confidence.map(({ level, answers, share, right_first }) => [
      level,
      `${answers}`,
      figure(share),
      figure(right_first),
    ]),
  ]);
  const count = plural(questions.length, "question");
  const heading = `${paint("bold", repo)}: ${count}, ${planner} planner, ${search.mode} search.`;
  return [heading, "", ...scores, "", ...levels, "", gateLine(report)];
}

function gateLine({ classes }: GoldReport): string {
  const failed = classes.flatMap(({ intent, passed }) => (passed ? [] : intent));
  if (failed.length) return `${paint("red", "The gate fails")}: ${failed.join(", ")}.`;
  return classes.some(({ floor }) => floor) ? paint("green", "The gate passes.") : "No class here has a floor.";
}

export function missLines(questions: readonly QuestionResult[]): string[] {
  const width = screenWidth() - 4;
  return questions.flatMap(({ id, question, metric, confidence, loop }) => {
    if (loop.score === 1 && (loop.set_f1 ?? 1) === 1 && loop.answered !== false) return [];
    const set = loop.set_f1 === null ? "" : `, set-f1 ${figure(loop.set_f1)}`;
    const details = [question, `first: ${loop.first ?? "no answer"}`];
    if (loop.missing.length) details.push(`${loop.missing.length} not found: ${loop.missing.join(", ")}`);
    return [
      `${paint("bold", oneLine(id))}  ${metric} ${figure(loop.score)}${set}, ${confidence}`,
      ...details.map((detail) => `    ${oneLine(detail, width)}`),
      "",
    ];
  });
}
