// Fits the ranker's weights to dumped features, and prints each figure with that repository left out of the fit.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { deserialize } from "node:v8";
import { groupBy, unique } from "../../src/base/collections.js";
import { FEATURES, FIXED_GROUPS, SUPPORT_FEATURES, SUPPORT_GROUPS } from "../../src/query/ranking/features/index.js";
import { model } from "../../src/query/ranking/model.js";
import { rankSignals } from "../../src/query/ranking/signals.js";
import { decide, fitConfidence, THRESHOLDS } from "./confidence.mjs";
import { printTable, rankFigures } from "./figures.mjs";
import { fitWeights, listLoss, rankedBy, writeModel } from "./lists.mjs";

const PENALTY = { documents: 0.15, parts: 1 };
/** What an example counts for, against 1 for a question: no set may outvote the others. */
const WEIGHT = { commit: 0.25, early: 0.25, mostPerSet: 200 };
/** Of a list's unlabelled items, only the best are hard to tell from an answer. */
const NEGATIVES = 50;
const FOLDS_OF_HAND_KEPT = 5;
/** Kinds of question that are reported together. */
const GROUPED = { locate: "locate+bug", bug: "locate+bug", semantic: "all", architecture: "all", symbol: "all" };

export function main(words) {
  const options = {
    folds: { type: "string" },
    write: { type: "boolean" },
    ablate: { type: "boolean" },
    each: { type: "string" },
    answers: { type: "string" },
  };
  const { values: flags, positionals } = parseArgs({ args: words, allowPositionals: true, options });
  const { names, questions } = readDumps(positionals[0]);
  const repos = unique(questions.map(({ repo }) => repo));
  const folds = [...groupBy(repos.entries(), ([i]) => i % Number(flags.folds ?? repos.length)).values()].map((fold) => {
    const isLeftOut = ({ repo }) => fold.some(([, name]) => name === repo);
    return { left: questions.filter(isLeftOut), fitted: questions.filter((question) => !isLeftOut(question)) };
  });

  const all = fitRanking(questions, names, model());
  for (const fold of folds) {
    fold.model = fitRanking(fold.fitted, names, all);
    for (const question of fold.left) judge(question, names, fold.model);
  }
  for (const fold of folds) {
    Object.assign(fold.model, fitConfidence(fold.fitted));
    for (const question of fold.left) decide(question, fold.model);
    for (const repo of flags.each ? unique(fold.left.map((question) => question.repo)) : [])
      writeModel(join(flags.each, `${repo}.json`), THRESHOLDS, fold.model);
  }
  if (flags.write) writeModel("data/ranker.json", THRESHOLDS, { ...all, ...fitConfidence(questions) });

  const groups = [...groupBy(questions, ({ group }) => group)].sort(([a], [b]) => a.localeCompare(b));
  printFigures(questions, groups);
  if (flags.answers) writeFileSync(flags.answers, questions.map(answerLine).join(""));
  if (flags.ablate) ablate(folds, names, groups);
}

function printFigures(questions, groups) {
  const rows = (field) => groups.map(([group, members]) => [group, members.map((question) => question[field])]);
  printTable("Ranking, each repository left out", rows("figures"));
  printTable("Confidence, likewise", rows("decision"));
  const asked = questions.filter(({ kind }) => kind !== "commit");
  const tenths = [...groupBy(asked, ({ chance }) => Math.min(9, Math.floor(10 * chance.right)))];
  const isRight = ({ figures }) => ({ right: figures.first ?? 0 });
  const calibration = tenths
    .sort(([a], [b]) => a - b)
    .map(([tenth, members]) => [`from ${tenth / 10}`, members.map(isRight)]);
  printTable("Probability", calibration);
}

function readDumps(folder) {
  const dumps = readdirSync(folder)
    .sort()
    .map((file) => deserialize(readFileSync(join(folder, file))));
  const stale = dumps.find(({ names }) => JSON.stringify(names) !== JSON.stringify(dumps[0].names));
  if (stale) throw new Error(`${stale.name} was dumped with other features than ${dumps[0].name}. Dump them again.`);
  const questions = dumps.flatMap(({ name, repo, mode, byPath, questions }) =>
    questions.map((question, i) => ({
      ...question,
      // A hand-kept graph has no other of its kind to learn from, so its questions are left out a part at a time.
      repo: byPath ? repo : `part ${i % FOLDS_OF_HAND_KEPT} of each hand-kept graph`,
      group: [name.split("-")[0], GROUPED[question.kind] ?? question.kind, mode === "lexical" ? [] : mode]
        .flat()
        .join(" "),
      weight: (question.kind === "commit" ? WEIGHT.commit : 1) * Math.min(1, WEIGHT.mostPerSet / questions.length),
    })),
  );
  return { names: dumps[0].names, questions };
}

/** A list teaches something only if it has a labelled item. */
function examplesOf({ setting, values, grades }, width, weight) {
  if (!grades.some(Boolean)) return [];
  const kept = [...grades.keys()].filter((i) => i < NEGATIVES || grades[i]);
  const rows = new Float32Array(kept.length * width);
  for (const [row, i] of kept.entries()) rows.set(values.subarray(i * width, (i + 1) * width), row * width);
  return [{ setting, values: rows, grades: kept.map((i) => grades[i]), weight }];
}

function fitRanking(questions, names, start, without) {
  const width = names.documents.length;
  const lists = questions.flatMap(({ final, firstIteration, searched, weight }) => [
    ...examplesOf(final, width, weight),
    ...[searched, ...(final.setting.code ? [firstIteration] : [])].flatMap((list) =>
      examplesOf(list, width, weight * WEIGHT.early),
    ),
  ]);
  const parts = questions.flatMap(({ parts, weight }) =>
    parts.flatMap((list) => examplesOf(list, names.parts.length, weight)),
  );
  return {
    documents: fitWeights(lists, names.documents, listLoss, {
      penalty: PENALTY.documents,
      start: start.documents,
      // Plain passages are so unlike the rest that what they teach must not go into the weights that all share.
      penaltyIn: { passages: 0.15 },
      priors: FIXED_GROUPS.kinds.map(({ name }) => name),
      positive: FEATURES.flatMap(({ name, reason, channel }) => (reason || channel ? name : [])),
      // Among notes the word vectors find a fault that is retold. Otherwise they only favour whatever is short.
      isFixed: (name, aspect) =>
        FIXED_GROUPS.vectors.some((one) => one.name === name) && !/^code|^ontology (statement|long)/.test(aspect),
      without,
    }),
    parts: fitWeights(parts, names.parts, listLoss, { penalty: PENALTY.parts, start: start.parts }),
  };
}

/** Gives a question its `figures`, its `top` hits and the `evidence` for its confidence, under these weights. */
function judge(question, names, weights) {
  const { final, firstIteration, searched, labels, symbols, parts, signals } = question;
  const rank = (list) => rankedBy(weights.documents, names.documents, list);
  const ranked = rank(final);
  const [first, search] = [firstIteration, searched].map((list) => rankFigures(rank(list), labels));
  question.top = ranked
    .slice(0, 4)
    .map(({ key, grade, probability }) => `${grade ? "*" : ""}${key} ${probability.toFixed(2)}`);
  question.figures = {
    ...rankFigures(ranked, labels),
    "first, 1 iteration": first.first,
    "any@5, 1 iteration": first["any@5"],
    "MRR, search": search.MRR,
  };
  if (symbols) {
    const inOrder = parts.flatMap((list) => {
      const file = ranked.find(({ key }) => key === list.file).probability;
      return rankedBy(weights.parts, names.parts, list).map((part) => ({
        ...part,
        probability: file * part.probability,
      }));
    });
    const functions = inOrder.filter(({ key }) => / (?:function|method|constructor):/.test(key));
    const found = functions
      .sort((a, b) => b.probability - a.probability)
      .slice(0, 10)
      .filter(({ grade }) => grade);
    question.figures["function@10"] = Number(found.length >= symbols);
  }
  question.evidence = signals && { ...rankSignals(ranked), ...signals };
}

function ablate(folds, names, groups) {
  const channels = unique(SUPPORT_FEATURES.flatMap(({ channel }) => channel ?? []));
  const dropped = [
    ...Object.entries({ ...FIXED_GROUPS, ...SUPPORT_GROUPS }),
    ...channels.map((name) => [`the lead "${name}"`, SUPPORT_FEATURES.filter(({ channel }) => channel === name)]),
  ];
  const rows = [["nothing", []], ...dropped].map(([heading, features]) => {
    const without = features.map(({ name }) => name);
    const ranks = new Map();
    for (const { fitted, left, model } of folds) {
      const { documents } = fitRanking(fitted, names, model, without);
      for (const question of left)
        ranks.set(question, rankFigures(rankedBy(documents, names.documents, question.final), question.labels));
    }
    return [
      heading,
      groups.flatMap(([group, members]) =>
        members.flatMap((question) => (question.labels.length ? { [group]: ranks.get(question)["nDCG@10"] } : [])),
      ),
    ];
  });
  printTable("nDCG@10 without", rows);
}

/** For reading the misses. */
function answerLine({ id, repo, group, question, figures, chance, top }) {
  return `${JSON.stringify({ id, repo, group, question, figures, chance, top })}\n`;
}
