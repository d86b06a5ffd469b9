// Fits weights by feature and setting, to ranked lists and to yes-or-no outcomes.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { softmax, weightOfFeature } from "../../src/query/ranking/model.js";
import { dot, logisticLoss, minimise, sigmoid } from "./algebra.mjs";

/** Multiples of the penalty. A weight for a narrow setting has few examples, and so is penalised more. */
const PENALTY_IN = { always: 1, code: 1, ontology: 1, passages: 1 };
const SETTING_PENALTY = 10;
/** Features overlap, and without this a few examples could give a `positive` one a negative weight. */
const WRONG_SIGN_PENALTY = 0.1;

/**
 * An example is `{ setting, values, weight }`, where `values` has a row of features for each item.
 * `lossOf(example, scores, slopes)` returns its loss, and writes the loss's slope for each score.
 * The `priors` are features whose worth depends mostly on the setting, such as being a finding.
 * `isFixed(name, aspect)` keeps that weight at zero.
 */
export function fitWeights(
  examples,
  names,
  lossOf,
  { penalty, start = {}, without = [], positive = [], priors = [], penaltyIn = {}, isFixed = () => false },
) {
  const aspects = [...new Set(examples.flatMap(({ setting }) => Object.keys(setting)))];
  const [width, depth] = [names.length, aspects.length];
  const active = examples.map(({ setting }) =>
    aspects.flatMap((aspect, a) => (setting[aspect] ? [[a, setting[aspect]]] : [])),
  );
  const columns = examples.map(({ values }) => usedColumns(values, width).filter((f) => !without.includes(names[f])));
  const isPositive = names.map((name) => positive.includes(name));
  const penalties = names.flatMap((name) =>
    aspects.map(
      (aspect) => penalty * (penaltyIn[aspect] ?? PENALTY_IN[aspect] ?? (priors.includes(name) ? 1 : SETTING_PENALTY)),
    ),
  );
  const fixed = names.flatMap((name) => aspects.map((aspect) => without.includes(name) || isFixed(name, aspect)));
  // For one example: each feature's weight in its setting, and the loss's slope for that weight.
  const [own, ownSlopes] = [new Float64Array(width), new Float64Array(width)];
  const longest = examples.reduce((most, { values }) => Math.max(most, values.length / width), 0);
  const [scores, slopes] = [new Float64Array(longest), new Float64Array(longest)];
  const objective = (x, gradient) => {
    let loss = 0;
    examples.forEach((example, e) => {
      const { values, weight } = example;
      const [used, count] = [columns[e], values.length / width];
      own.fill(0);
      ownSlopes.fill(0);
      for (const [a, share] of active[e]) for (const f of used) own[f] += share * x[f * depth + a];
      for (let i = 0; i < count; i++) {
        let score = 0;
        for (let u = 0; u < used.length; u++) score += own[used[u]] * values[i * width + used[u]];
        scores[i] = score;
      }
      loss += weight * lossOf(example, scores.subarray(0, count), slopes);
      for (let i = 0; i < count; i++) {
        if (Math.abs(slopes[i]) < 1e-6) continue;
        for (let u = 0; u < used.length; u++) ownSlopes[used[u]] += slopes[i] * values[i * width + used[u]];
      }
      for (const f of used) {
        if (!isPositive[f] || own[f] >= 0) continue;
        loss += (weight * WRONG_SIGN_PENALTY * own[f] ** 2) / 2;
        ownSlopes[f] += WRONG_SIGN_PENALTY * own[f];
      }
      for (const [a, share] of active[e])
        for (const f of used) gradient[f * depth + a] += weight * share * ownSlopes[f];
    });
    for (let i = 0; i < x.length; i++) {
      loss += (penalties[i] / 2) * x[i] ** 2;
      gradient[i] = fixed[i] ? 0 : gradient[i] + penalties[i] * x[i];
    }
    return loss;
  };
  const given = names.flatMap((name) => aspects.map((aspect) => start[name]?.[aspect] ?? 0));
  const first = given.map((weight, i) => (fixed[i] ? 0 : weight));
  const x = minimise(objective, first);
  return Object.fromEntries(
    names.map((name, f) => [name, Object.fromEntries(aspects.map((aspect, a) => [aspect, x[f * depth + a]]))]),
  );
}

function usedColumns(values, width) {
  const used = new Set();
  for (let i = 0; i < values.length && used.size < width; i++) if (values[i]) used.add(i % width);
  return Int32Array.from(used).sort();
}

/** Listwise softmax. Half asks for some labelled item first, and half for each of them above all the unlabelled. */
export function listLoss({ grades }, scores, slopes) {
  let [most, right, wrong, totalGrade] = [-Infinity, 0, 0, 0];
  for (const score of scores) most = Math.max(most, score);
  for (let i = 0; i < scores.length; i++) {
    scores[i] = Math.exp(scores[i] - most) + 1e-30;
    if (grades[i]) right += scores[i];
    else wrong += scores[i];
    totalGrade += grades[i];
  }
  let loss = Math.log((right + wrong) / right) / 2;
  let onWrong = 0.5 / (right + wrong);
  for (let i = 0; i < scores.length; i++) {
    if (!grades[i]) continue;
    const share = grades[i] / totalGrade / 2;
    loss += share * Math.log((scores[i] + wrong) / scores[i]);
    slopes[i] = (scores[i] / (right + wrong) - scores[i] / right) / 2 - (share * wrong) / (scores[i] + wrong);
    onWrong += share / (scores[i] + wrong);
  }
  for (let i = 0; i < scores.length; i++) if (!grades[i]) slopes[i] = scores[i] * onWrong;
  return loss;
}

export function outcomeLoss({ happened }, [logOdds], slopes) {
  slopes[0] = sigmoid(logOdds) - happened;
  return logisticLoss(logOdds, happened);
}

/** A saved list, ranked by these weights. */
export function rankedBy(weights, names, { setting, values, grades, keys }) {
  const own = names.map((name) => weightOfFeature(weights, name, setting));
  const rows = grades.map((_, i) => values.subarray(i * names.length, (i + 1) * names.length));
  const scores = rows.map((row) => dot(row, own));
  return softmax(scores)
    .map((probability, i) => ({ probability, values: rows[i], grade: grades[i], key: keys[i] }))
    .sort((a, b) => b.probability - a.probability);
}

/** A line for each feature, so that a new fit shows in a diff. */
export function writeModel(path, thresholds, fitted) {
  const lineOf = ([name, byAspect]) => {
    const kept = Object.entries(byAspect).filter(([, weight]) => Math.abs(weight) >= 0.005);
    const rounded = kept.map(([aspect, weight]) => [aspect, Number(weight.toFixed(2))]);
    return `    "${name}": ${JSON.stringify(Object.fromEntries(rounded))}`;
  };
  const blocks = Object.entries(fitted).map(
    ([part, weights]) => `  "${part}": {\n${Object.entries(weights).map(lineOf).join(",\n")}\n  }`,
  );
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `{\n  "version": 1,\n  "thresholds": ${JSON.stringify(thresholds)},\n${blocks.join(",\n")}\n}\n`);
}
