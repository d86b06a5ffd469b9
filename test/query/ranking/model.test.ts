import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { minimise } from "../../../scripts/fit/algebra.mjs";
import { fitWeights, listLoss, rankedBy, writeModel } from "../../../scripts/fit/lists.mjs";
import { lexiconEntry } from "../../../src/index/search/lexicon.js";
import { ScoreMap } from "../../../src/index/search/score-map.js";
import { FEATURES } from "../../../src/query/ranking/features/index.js";
import { PART_FEATURES } from "../../../src/query/ranking/features/parts.js";
import { model } from "../../../src/query/ranking/model.js";
import { scratchFolder } from "../../support/files.js";

test.each([
  ["documents", FEATURES],
  ["parts", PART_FEATURES],
])("the weights for %s were fitted to today's features, no two of which share a name", (part, features) => {
  expect(Object.keys(model()[part])).toEqual(features.map(({ name }) => name));
});

test("every row of the lexicon is found, and no other term is", () => {
  const rows = readFileSync("data/lexicon.tsv", "utf8").trimEnd().split("\n").slice(1);
  const lost = rows
    .map((row) => row.split("\t"))
    .filter(([term, necessity]) => lexiconEntry(term).necessity !== necessity / 100);
  expect(lost).toEqual([]);
  for (const term of ["!", "aaaaaaaa", "zzzzzzzz", "温度"]) expect(lexiconEntry(term).related).toEqual([]);
});

test("a word that names a subject is more necessary than one that only tells of it", () => {
  expect(lexiconEntry("password").necessity).toBeGreaterThan(2 * lexiconEntry("happen").necessity);
});

test("a score map agrees with a Map", () => {
  const entries = fc.array(fc.tuple(fc.nat({ max: 5000 }), fc.integer({ min: 1, max: 4 })));
  const property = fc.property(entries, fc.nat({ max: 12 }), (added, count) => {
    const [scores, plain] = [new ScoreMap(), new Map()];
    for (const [key, amount] of added) {
      scores.add(key, amount);
      plain.set(key, (plain.get(key) ?? 0) + amount);
    }
    const best = [...plain].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, count);
    expect(scores.top(count).map((key) => [key, scores.get(key)])).toEqual(best);
  });
  fc.assert(property, { seed: 5 });
});

test("the list loss's slopes are its derivatives", () => {
  const [grades, scores] = [
    [3, 0, 1, 0],
    [0.3, 1.2, -0.5, 0.1],
  ];
  const slopes = [];
  const loss = listLoss({ grades }, [...scores], slopes);
  const nudged = scores.map((score, i) => (listLoss({ grades }, scores.with(i, score + 1e-6), []) - loss) / 1e-6);
  for (const [i, slope] of nudged.entries()) expect(slopes[i]).toBeCloseTo(slope, 4);
});

test("the minimiser finds the bottom of a narrow valley", () => {
  const valley = ([x, y], gradient) => {
    gradient.set([2 * (x - 3), 200 * (y + 1)]);
    return (x - 3) ** 2 + 100 * (y + 1) ** 2;
  };
  expect([...minimise(valley, [0, 0])].map((value) => Math.round(100 * value))).toEqual([300, -100]);
});

test("the fit learns a weight that turns with the setting", () => {
  const listIn = (long) => ({
    setting: { always: 1, long },
    values: Float32Array.of(0, 1),
    grades: long ? [3, 0] : [0, 3],
    keys: ["without", "with"],
    weight: 20,
  });
  const weights = fitWeights([listIn(0), listIn(1)], ["feature"], listLoss, { penalty: 0.1 });
  expect([0, 1].map((long) => rankedBy(weights, ["feature"], listIn(long))[0].key)).toEqual(["with", "without"]);
});

test("a model is written, rounded, into a folder that does not exist yet", () => {
  const path = join(scratchFolder(), "left-out", "by-repo", "shop.json");
  writeModel(path, { high: 0.9 }, { documents: { size: { always: 0.456, long: 0.001 } } });
  const expected = { version: 1, thresholds: { high: 0.9 }, documents: { size: { always: 0.46 } } };
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(expected);
});
