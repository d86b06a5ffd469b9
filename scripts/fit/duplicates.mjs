// npm run fit -- duplicates SUBSTRATE=DRAFTS.jsonl...: fits data/duplicates.json, and prints its figures.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { groupBy } from "../../src/base/collections.js";
import { judge } from "../../src/query/analysis/dedup/judge.js";
import { isElsewhere } from "../../src/query/analysis/dedup/verdict.js";
import { rankerForDraft } from "../../src/query/analysis/dedup.js";
import { candidateSignals, draftSetting, draftSignals } from "../../src/query/ranking/duplicate.js";
import { chanceBy } from "../../src/query/ranking/model.js";
import { indexHandleFor } from "../../src/retrieval/library/locate.js";
import { printTable } from "./figures.mjs";
import { fitWeights, outcomeLoss, writeModel } from "./lists.mjs";

const FOLDS = 10;
const PENALTY = 0.4;
/** Above a half, since a wrong `duplicate` loses a finding and a wrong `related` costs a glance. */
const SAME_FROM = 0.65;
/** `new` starts where it would take no more than this share of the true duplicates. */
const MISSED_DUPLICATES = 0.13;
/** Each graph also gives some of its own records as drafts, so that the fit sees what a sure duplicate is like. */
const COPIES = 15;
const LIKENESS = [
  "textCosine",
  "titleCosine",
  "bothTitlesFound",
  "ourTitleFound",
  "theirTitleFound",
  "namesCosine",
  "sharedReference",
  "margin",
  "cosine",
];

/** A row of DRAFTS has `text` and `duplicate_of`, a list of ids that is empty when the graph lacks it. */
export async function main(pairs) {
  const drafts = [];
  for (const [substrate, file] of pairs.map((pair) => pair.split("="))) {
    const handle = indexHandleFor({
      workspace: dirname(dirname(substrate)),
      repo: basename(substrate),
      refresh: false,
    });
    const rows = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    await handle.use(async (ontology) => {
      for (const row of rows) drafts.push({ set: basename(file, ".jsonl"), ...(await observe(ontology, row)) });
      for (const row of copiesIn(ontology.graph)) drafts.push({ set: "copies", ...(await observe(ontology, row)) });
    });
    await handle.close();
  }
  const folds = Array.from({ length: FOLDS }, (_, fold) => drafts.filter((_, i) => i % FOLDS === fold));
  for (const left of folds) {
    const fitted = fit(drafts.filter((draft) => !left.includes(draft)));
    for (const draft of left) {
      draft.same = draft.pair && !draft.isOtherMatter ? chanceBy(fitted.same, draft.pair, draft.setting) : 0;
      draft.unrecorded = draft.whole ? chanceBy(fitted.unrecorded, draft.whole, draft.setting) : 1;
      if (draft.isSamePattern) draft.unrecorded = 0;
    }
  }
  const sets = [...groupBy(drafts, ({ set }) => set)];
  const missable = drafts.filter(({ set, exists }) => exists && set !== "copies").map(({ unrecorded }) => unrecorded);
  const highest = missable.sort((a, b) => b - a)[Math.floor(MISSED_DUPLICATES * missable.length)];
  const thresholds = { same: SAME_FROM, unrecorded: Math.ceil(100 * highest) / 100 };
  writeModel("data/duplicates.json", thresholds, fit(drafts));
  printTable(
    "Cross-validated",
    sets.map(([set, members]) => [set, members.map((draft) => figuresOf(draft, thresholds))]),
  );
}

function copiesIn(graph) {
  const records = graph.nodes.filter((node) => !node.location && !node.stub && graph.sections(node).length > 0);
  return Array.from({ length: COPIES }, (_, i) => records[Math.floor((i * records.length) / COPIES)]).map((node) => ({
    text: `${node.title}\n\n${graph.sections(node)[0].text.slice(0, 300)}`,
    duplicate_of: [node.id],
  }));
}

async function observe(ontology, { text, duplicate_of: twins }) {
  const ranker = await rankerForDraft(ontology, { text });
  const judged = judge(ranker, 5);
  const digests = twins.map((id) => ontology.graph.byId(id)?.digest);
  const isTwin = ({ node }) => digests.includes(node.digest);
  const [first] = judged;
  return {
    exists: twins.length > 0,
    isRight: first !== undefined && isTwin(first),
    isFound: judged.some(isTwin),
    isOtherMatter: first && (first.isFollowUp || isElsewhere(first.comparison)),
    isSamePattern: first?.isSamePattern,
    setting: draftSetting(ranker),
    pair: first && candidateSignals(ranker, first.scored),
    whole: first && draftSignals(ranker, first.scored),
  };
}

function fit(drafts) {
  const fitOne = (members, signalsOf, happened, positive) => {
    const examples = members.map((draft) => ({
      setting: draft.setting,
      values: Float32Array.from(Object.values(signalsOf(draft))),
      happened: Number(happened(draft)),
      weight: 1,
    }));
    return fitWeights(examples, Object.keys(signalsOf(members[0])), outcomeLoss, { penalty: PENALTY, positive });
  };
  const judged = drafts.filter(({ pair }) => pair);
  return {
    same: fitOne(
      judged.filter(({ isOtherMatter }) => !isOtherMatter),
      ({ pair }) => pair,
      ({ isRight }) => isRight,
      LIKENESS,
    ),
    unrecorded: fitOne(
      judged,
      ({ whole }) => whole,
      ({ exists }) => !exists,
      [],
    ),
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
