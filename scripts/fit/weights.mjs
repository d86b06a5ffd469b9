// Fits the ranker's weights to dumped features, and prints each figure with that repository left out of the fit.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { deserialize } from "node:v8";
import { groupBy, unique } from "../../src/base/collections.js";
import { FEATURES, FIXED_GROUPS, SUPPORT_GROUPS } from "../../src/query/ranking/features/index.js";
import { chanceBy, isCalledAbsent, model } from "../../src/query/ranking/model.js";
import { rankSignals } from "../../src/query/ranking/signals.js";
import { printTable, rankFigures } from "./figures.mjs";
import { fitWeights, listLoss, outcomeLoss, rankedBy, writeModel } from "./lists.mjs";

const PENALTY = {
  documents: 0.15,
  parts: 1,
  right: 2,
  absent: 0.3,
};
/** What an example counts for, against 1 for a question: no set may outvote the others. */
const WEIGHT = { commit: 0.25, early: 0.25, mostPerSet: 200 };
/** Of a list's unlabelled items, only the best are hard to tell from an answer. */
const NEGATIVES = 50;
const PARTS = 5;
/** `high` is as low as leaves HIGH right nine times in ten, in each kind of question that people ask. */
const THRESHOLDS = { high: 0.85, medium: 0.4, absent: { code: 0.4, notes: 0.5 } };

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
      writeModel(
        join(mkdirSync(flags.each, { recursive: true }) ?? flags.each, `${repo}.json`),
        THRESHOLDS,
        fold.model,
      );
  }
  if (flags.write) writeModel("data/ranker.json", THRESHOLDS, { ...all, ...fitConfidence(questions) });

  const groups = [...groupBy(questions, ({ group }) => group)].sort(([a], [b]) => a.localeCompare(b));
  const rows = (pick) => groups.map(([group, members]) => [group, members.map(pick)]);
  printTable(
    "Ranking, each repository left out",
    rows(({ figures }) => figures),
  );
  printTable(
    "Confidence, likewise",
    rows(({ decision }) => decision),
  );
  const byChance = groupBy(
    questions.filter(({ kind, chance }) => kind !== "commit" && chance),
    ({ chance }) => Math.min(9, Math.floor(10 * chance.right)),
  );
  const tenths = [...byChance].sort(([a], [b]) => a - b);
  printTable(
    "Probability",
    tenths.map(([tenth, members]) => [
      `from ${tenth / 10}`,
      members.map(({ figures }) => ({ right: figures.first ?? 0 })),
    ]),
  );
  if (flags.answers) writeFileSync(flags.answers, questions.map(answerLine).join(""));
  if (flags.ablate) ablate(folds, names, groups);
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
      repo: byPath ? repo : `part ${i % PARTS} of each hand-kept graph`,
      group: [name.split("-")[0], GROUPED[question.kind] ?? question.kind, mode === "lexical" ? [] : mode]
        .flat()
        .join(" "),
      weight: (question.kind === "commit" ? WEIGHT.commit : 1) * Math.min(1, WEIGHT.mostPerSet / questions.length),
    })),
  );
  return { names: dumps[0].names, questions };
}

const GROUPED = { locate: "locate+bug", bug: "locate+bug", semantic: "all", architecture: "all", symbol: "all" };

/** A list teaches something only if it has a labelled item. */
function examplesOf({ setting, values, grades }, width, weight) {
  if (!grades.some(Boolean)) return [];
  const kept = [...grades.keys()].filter((i) => i < NEGATIVES || grades[i]);
  const rows = new Float32Array(kept.length * width);
  for (const [row, i] of kept.entries()) rows.set(values.subarray(i * width, (i + 1) * width), row * width);
  return { setting, values: rows, grades: kept.map((i) => grades[i]), weight };
}

function fitRanking(questions, names, start, without) {
  const width = names.documents.length;
  const lists = questions.flatMap(({ final, firstIteration, searched, weight }) => [
    ...[examplesOf(final, width, weight)].flat(),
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

function fitConfidence(questions) {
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

function decide(question, weights) {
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

function ablate(folds, names, groups) {
  const single = Object.values(SUPPORT_GROUPS)
    .flat()
    .filter(({ name, channel }) => name === channel);
  const dropped = [
    ...Object.entries({ ...FIXED_GROUPS, ...SUPPORT_GROUPS }),
    ...single.map(({ name }) => [
      `the lead "${name}"`,
      Object.values(SUPPORT_GROUPS)
        .flat()
        .filter(({ channel }) => channel === name),
    ]),
  ];
  const rows = [["nothing", []], ...dropped].map(([heading, features]) => {
    const ranks = new Map();
    for (const { fitted, left, model } of folds) {
      const { documents } = fitRanking(
        fitted,
        names,
        model,
        features.map(({ name }) => name),
      );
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
