// From the ranker's order and its probabilities to an answer.
import { at, sum, unique } from "../../../../base/collections.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import { probabilitiesOf } from "../../../../query/ranking/confidence.js";
import { explanationOf, reasonsOf, wordsHeld } from "../../../../query/ranking/explanation.js";
import { confidenceOf, isCalledAbsent } from "../../../../query/ranking/model.js";
import type { Ranker } from "../../../../query/ranking/ranker.js";
import { type Result, resultsOf } from "../../../../query/ranking/results.js";
import type { SearchResult } from "../../../../query/tools/search.js";
import type { Claim, Draft, PlannerContext } from "../../../loop/planner.js";
import { nameOf, quoted } from "../wording.js";
import { absentDraft, nextSteps } from "./absence.js";
import { unreadRelation } from "./unread.js";

/** How many files or records are put forward, as the answer and as what is related. */
export const SHOWN = 20;
/** A hit is part of the answer when it is at least this share as likely as the best. */
const ANSWER = { share: 0.25, most: 6 };
/** Only so many hits say why they were chosen. */
const EXPLAINED = 10;
/** Even a name that only one node has may have been meant otherwise. */
const MAX_PROBABILITY = 0.99;

export function draftOf(context: PlannerContext, ranker: Ranker): Draft {
  const { ledger, reading } = context;
  if (!ranker.query.whole.terms.length && !ranker.query.ranking.similarities) {
    const summary = "The question has no word to search for. Name what it is about.";
    return { answer: [], summary, confidence: "LOW", confidence_reason: "nothing could be searched", exhausted: true };
  }
  const results = resultsOf(ranker, SHOWN, ({ id }) => ledger.entry(id) !== undefined);
  const claims = results.map((result, place) => claimOf(context, ranker, result, place));
  const { right, absent } = probabilitiesOf(ranker, reading.unknownNames);
  if (!results.length || isCalledAbsent(absent, ranker.setting))
    return { ...absentDraft(context, ranker, results, absent), related: claims };

  const answers = results.slice(0, ANSWER.most).filter(({ score }) => score >= ANSWER.share);
  const confidence = confidenceOf(right);
  const found = {
    answer: claims.slice(0, answers.length),
    related: claims.slice(answers.length),
    summary: summaryOf(context, answers, confidence === "LOW"),
  };
  const unread = confidence === "HIGH" && unreadRelation(context, at(answers, 0).node.id);
  if (unread) {
    const confidence_reason = `the question names it, but ${quoted([unread])} was not read as a relation`;
    return { ...found, confidence: "MEDIUM", confidence_reason };
  }
  return {
    ...found,
    confidence,
    confidence_reason: reasonOf(ranker, results, confidence === "HIGH"),
    probability: right,
    ...(confidence === "LOW" && { next_steps: nextSteps(context, ranker, results) }),
  };
}

/** The question is for a name or a quotation. The nodes that have it are the answer, in the ranker's order. */
export function exactDraftOf(
  context: PlannerContext,
  ranker: Ranker,
  nodes: GraphNode[],
  match: SearchResult["match"],
): Draft {
  if (!nodes.length) return absentDraft(context, ranker, [], MAX_PROBABILITY, `no text has ${context.question.trim()}`);
  for (const node of nodes) ranker.include(node);
  const ranked = resultsOf(ranker, SHOWN, (node) => nodes.includes(node));
  const first = at(ranked, 0);
  const answers = ranked.slice(0, ANSWER.most);
  // Notes that share the name support each other. Only another file that defines it lowers the probability.
  const rivals = unique(ranked.map(({ of }) => of)).filter((of) => of === first.of || of.subject.isFile);
  const probability = (MAX_PROBABILITY * first.of.probability) / sum(rivals.map((of) => of.probability));
  const why = match === "exact" ? "it has that name" : "it has those words";
  const exactClaim = ({ node, score }: Result): Claim => ({ node_id: node.id, score, why });
  return {
    answer: answers.map(exactClaim),
    related: ranked.slice(answers.length).map(exactClaim),
    summary: summaryOf(context, answers, false),
    confidence: confidenceOf(probability),
    confidence_reason: rivals.length > 1 ? `${why}, and so do others` : why,
    probability,
  };
}

/** For a word that was taken as a name, and may be a topic: what ranks best for it is related, and nothing is sure. */
export function orAsTopic(context: PlannerContext, ranker: Ranker, { probability: _, ...named }: Draft): Draft {
  const shown = new Set(named.answer.map(({ node_id }) => node_id));
  const results = resultsOf(ranker, SHOWN, ({ id }) => !shown.has(id) && context.ledger.entry(id) !== undefined);
  return {
    ...named,
    related: results.map((result, place) => claimOf(context, ranker, result, place)),
    confidence: named.confidence === "HIGH" ? "MEDIUM" : named.confidence,
    confidence_reason: `${named.confidence_reason}, but the word may be meant as a topic`,
  };
}

function claimOf({ explain }: PlannerContext, ranker: Ranker, { node, score, of }: Result, place: number): Claim {
  const words = place < EXPLAINED ? wordsHeld(ranker, node) : "";
  const reasons = place < EXPLAINED ? reasonsOf(ranker, of) : [];
  const why = [reasons.join(", and "), words && `it has ${words}`].filter(Boolean).join("; ");
  return { node_id: node.id, score, why, ...(explain && { explanation: explanationOf(ranker, of) }) };
}

function placeOf({ node, of }: Result): string {
  const name = quoted([nameOf(node)]);
  return of.subject.isFile && node !== of.subject.node ? `${name} in ${of.subject.sourcePath}` : name;
}

function summaryOf({ reading }: PlannerContext, answers: readonly Result[], isWeak: boolean): string {
  const first = placeOf(at(answers, 0));
  const opening = isWeak ? `No sure answer. The likeliest lead is ${first}.` : `The best match is ${first}.`;
  const hops = answers.slice(1).flatMap(({ node, of }) => {
    const before = of.subject.path?.at(-2);
    return before && answers.some((other) => other.node === before)
      ? `${quoted([nameOf(before)])} leads to ${quoted([nameOf(node)])}.`
      : [];
  });
  const unknown = reading.unknownNames.length ? [`The graph has never seen ${quoted(reading.unknownNames)}.`] : [];
  return [opening, ...hops.slice(0, 2), ...unknown].join(" ");
}

function reasonOf(ranker: Ranker, results: readonly Result[], isSure: boolean): string {
  const first = at(results, 0);
  const rival = results.find(({ of }) => of !== first.of);
  const reasons = reasonsOf(ranker, first.of).join(", and ") || "nothing else matches as well";
  if (isSure) return reasons;
  const isClose = rival && rival.score >= ANSWER.share;
  return `${reasons}; but ${isClose ? `${placeOf(rival)} fits nearly as well` : "the match is a loose one"}`;
}
