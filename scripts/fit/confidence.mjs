// Fits the two models of confidence, to questions whose ranking has been judged.
import { chanceBy, isCalledAbsent } from "../../src/query/ranking/model.js";
import { rankSignals } from "../../src/query/ranking/signals.js";
import { fitWeights, outcomeLoss } from "./lists.mjs";

const PENALTY = { right: 2, absent: 0.3 };
/** `high` is as low as leaves HIGH right nine times in ten, in each kind of question that people ask. */
export const THRESHOLDS = { high: 0.85, medium: 0.4, absent: { code: 0.4, notes: 0.5 } };

export function fitConfidence(questions) {
  const judged = questions.filter(({ evidence }) => evidence);
  const names = Object.keys(judged[0].evidence);
  const fit = (members, happened, penalty, positive) => {
    const examples = members.map((question) => ({
      setting: question.final.setting,
      values: Float32Array.from(Object.values(question.evidence)),
      happened: Number(happened(question)),
      weight: question.weight,
    }));
    return fitWeights(examples, names, outcomeLoss, { penalty, positive });
  };
  return {
    right: fit(
      judged.filter(({ labels }) => labels.length),
      ({ figures }) => figures.first,
      PENALTY.right,
      Object.keys(rankSignals([])).filter((name) => !/bias|spread/.test(name)),
    ),
    // A commit may add the very thing that its message speaks of.
    absent: fit(
      judged.filter(({ kind }) => kind !== "commit"),
      ({ labels }) => !labels.length,
      PENALTY.absent,
      names.filter((name) => /^(?:unknown|only|unseen|untitled|lacked|outside|wordsApart)/.test(name)),
    ),
  };
}

/** Gives a question its `chance`, and its `decision`: the figures of what the product would have said. */
export function decide(question, weights) {
  const { evidence, final, labels, figures } = question;
  const chanceOf = (which) => chanceBy(weights[which], evidence, final.setting);
  const absent = evidence ? chanceOf("absent") : 1;
  question.chance = { absent, right: evidence ? (1 - absent) * chanceOf("right") : 0 };
  const isEmpty = isCalledAbsent(absent, final.setting, THRESHOLDS.absent);
  const right = Number(labels.length ? !isEmpty && figures.first : isEmpty);
  const isHigh = (isEmpty ? absent : question.chance.right) >= THRESHOLDS.high;
  question.decision = {
    right,
    [labels.length ? "answered" : "absent"]: Number(labels.length ? !isEmpty : isEmpty),
    "high-share": Number(isHigh),
    ...(isHigh && { "high-right": right }),
  };
}
