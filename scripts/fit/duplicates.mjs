// npm run fit -- duplicates SUBSTRATE=DRAFTS.jsonl...: fits data/duplicates.json, and prints its figures.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { groupBy } from "../../src/base/collections.js";
import { judge, SAME_PATTERN, sharesMostWords } from "../../src/query/analysis/dedup/judge.js";
import { isElsewhere } from "../../src/query/analysis/dedup/verdict.js";
import { candidateTest } from "../../src/query/analysis/dedup.js";
import { candidateSignals, draftSetting, draftSignals } from "../../src/query/ranking/duplicate.js";
import { chanceBy } from "../../src/query/ranking/model.js";
import { openQuery } from "../../src/query/ranking/open.js";
import { Ranker } from "../../src/query/ranking/ranker.js";
import { indexHandleFor } from "../../src/retrieval/library/locate.js";
import { printTable } from "./figures.mjs";
import { fitWeights, outcomeLoss, writeModel } from "./lists.mjs";

const FOLDS = 10;
const PENALTY = { same: 0.4, unrecorded: 1 };
/** As a multiple of those, for the weights that hold in one setting only. */
const PENALTY_IN = { titled: 2, sparse: 1 };
/** Above a half, since a wrong `duplicate` loses a finding and a wrong `related` costs a glance. */
const SAME_FROM = 0.65;
/** `new` starts where it would take no more than this share of the true duplicates. */
const MISSED_DUPLICATES = 0.13;
/** Each graph also gives some of its own records as drafts, so that the fit sees what a sure duplicate is like. */
const COPIES = 15;
/**
 * Each draft is also put to a few records, as in an ontology that has just begun: a sample, and one on a like subject.
 * That is done without its twins, and again with them if it has any.
 */
const FEW_RECORDS = 10;
const NEAR_WITHIN = 13;
/** The weight in each model of such a trial without twins. Both favour `related`, which is the cheapest mistake. */
const WEIGHT_WITHOUT = { same: 0.6, unrecorded: 0.2 };
const LIKENESS = ["lead", "clearance", "textCosine", "ourTitleFound", "theirTitleFound", "bothTitlesFound"];

/** A row of DRAFTS has `text` and `duplicate_of`, a list of ids that is empty when the graph lacks it. */
export async function main(pairs) {
  const drafts = [];
  for (const [substrate, file] of pairs.map((pair) => pair.split("="))) {
    const workspace = dirname(dirname(substrate));
    const handle = indexHandleFor({ workspace, repo: basename(substrate), refresh: false });
    const rows = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => ({ ...JSON.parse(line), set: basename(file, ".jsonl") }));
    await handle.use(async (ontology) => {
      for (const [i, row] of [...rows, ...copiesIn(ontology.graph)].entries())
        drafts.push(...(await trialsOf(ontology, row, i)));
    });
    await handle.close();
  }
  for (let fold = 0; fold < FOLDS; fold++) {
    const fitted = fit(drafts.filter((draft) => draft.fold !== fold));
    for (const draft of drafts.filter((draft) => draft.fold === fold)) {
      const chanceOf = (model) => chanceBy(fitted[model], draft.signals[model], draft.setting);
      const [same, unrecorded] = draft.signals ? [chanceOf("same"), chanceOf("unrecorded")] : [0, 1];
      draft.same = draft.isOtherMatter ? 0 : same;
      draft.unrecorded = draft.isNeverNew || same >= SAME_PATTERN ? 0 : unrecorded;
    }
  }
  const missable = drafts.filter(({ isAsGiven, exists }) => exists && isAsGiven).map(({ unrecorded }) => unrecorded);
  const highest = missable.sort((a, b) => b - a)[Math.floor(MISSED_DUPLICATES * missable.length)];
  const thresholds = { same: SAME_FROM, unrecorded: Math.ceil(100 * highest) / 100 };
  writeModel("data/duplicates.json", thresholds, fit(drafts));
  const sets = [...groupBy(drafts, ({ set }) => set)];
  printTable(
    "Cross-validated",
    sets.map(([set, members]) => [set, members.map((draft) => figuresOf(draft, thresholds))]),
  );
}

function copiesIn(graph) {
  const records = graph.nodes.filter((node) => !node.location && !node.stub && graph.sections(node).length > 0);
  return Array.from({ length: COPIES }, (_, i) => records[Math.floor((i * records.length) / COPIES)]).map((node) => ({
    set: "copies",
    text: `${node.title}\n\n${graph.sections(node)[0].text.slice(0, 300)}`,
    duplicate_of: [node.id],
  }));
}

/** One draft against the whole graph, and against a few of its records. They share a fold. */
async function trialsOf(ontology, { set, text, duplicate_of: twins }, number) {
  const { graph } = ontology;
  const query = await openQuery(ontology, text, { mode: "lexical" });
  const digests = twins.map((id) => graph.byId(id)?.digest);
  const isTwin = ({ digest }) => digests.includes(digest);
  const isRecord = candidateTest(ontology);
  const rankerOf = (accepts) => new Ranker(query, (index) => isRecord(index) && accepts(graph.node(index)));
  const whole = rankerOf(() => true);
  // The nearest other record is passed over, since it is often a twin that nobody marked.
  const near = whole.ranked().filter(({ subject }) => !isTwin(subject.node))[1 + (number % NEAR_WITHIN)]?.subject.node;
  const step = Math.ceil(graph.nodes.filter(({ index }) => isRecord(index)).length / FEW_RECORDS);
  const isSampled = (node) => !isTwin(node) && ((node.index + number) % step === 0 || node === near);
  const trial = (ranker, about) => ({ ...observe(ranker, isTwin), fold: number % FOLDS, ...about });
  const exists = twins.length > 0;
  const few = `${set}, few records`;
  const trials = [
    trial(whole, { set, exists, isAsGiven: set !== "copies" }),
    trial(rankerOf(isSampled), { set: few, exists: false, weights: WEIGHT_WITHOUT }),
  ];
  const withTwins = (node) => isSampled(node) || isTwin(node);
  return exists ? [...trials, trial(rankerOf(withTwins), { set: few, exists })] : trials;
}

function observe(ranker, isTwin) {
  const judged = judge(ranker, 5);
  const [first] = judged;
  if (!first) return { isRight: false, isFound: false };
  return {
    isRight: isTwin(first.node),
    isFound: judged.some(({ node }) => isTwin(node)),
    isNeverNew: first.isFollowUp || sharesMostWords(first.comparison),
    isOtherMatter: first.isFollowUp || isElsewhere(first.comparison),
    setting: draftSetting(ranker, first.scored),
    signals: { same: candidateSignals(ranker, first.scored), unrecorded: draftSignals(ranker) },
  };
}

function fit(drafts) {
  const fitOne = (model, members, happened, positive = []) => {
    const examples = members.map((draft) => ({
      setting: draft.setting,
      values: Float32Array.from(Object.values(draft.signals[model])),
      happened: Number(happened(draft)),
      weight: draft.weights?.[model] ?? 1,
    }));
    const options = { penalty: PENALTY[model], penaltyIn: PENALTY_IN, positive };
    return fitWeights(examples, Object.keys(members[0].signals[model]), outcomeLoss, options);
  };
  const judged = drafts.filter(({ signals }) => signals);
  const eligible = judged.filter(({ isOtherMatter }) => !isOtherMatter);
  return {
    same: fitOne("same", eligible, ({ isRight }) => isRight, LIKENESS),
    unrecorded: fitOne("unrecorded", judged, ({ exists }) => !exists),
  };
}

function figuresOf({ exists, isRight, isFound, same, unrecorded }, thresholds) {
  const isDuplicate = same >= thresholds.same;
  const isNew = Number(!isDuplicate && unrecorded >= thresholds.unrecorded);
  return {
    ...(isDuplicate && { precision: Number(isRight) }),
    ...(exists
      ? { recall: Number(isDuplicate && isRight), "in five": Number(isFound), "duplicates called new": isNew }
      : { "others called new": isNew }),
  };
}
