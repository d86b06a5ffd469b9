// From ranked candidates to an answer: which of them answer it, and how sure that is.
import { at } from "../../../base/collections.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { isPasted, isSurvey } from "../../../query/plans/intent.js";
import { supportOf } from "../../../query/plans/support.js";
import type { Claim, Draft, PlannerContext } from "../../loop/planner.js";
import { absenceOf } from "./absence.js";
import type { Candidate } from "./board.js";
import type { Inquiry } from "./inquiry.js";
import { nameOf, percent, quoted } from "./wording.js";

/** A candidate is part of the answer when it scores this share of the best; a survey takes in more. */
const ANSWER = { share: 0.75, most: 5 };
const SURVEY = { share: 0.35, most: 8 };
/** HIGH needs this much of the question in the answer, and this lead over its best rival: nine in ten are then right. */
const HIGH_SHARE = 0.5;
const HIGH_LEAD = 0.33;
/** Scores spread further apart among whole reports and among source files, so a lead there says less. */
const WIDE_HIGH_LEAD = 0.6;
const MEDIUM_SHARE = 0.45;
const MEDIUM_LEAD = 0.15;
const EXACT = {
  confidence: "HIGH",
  confidence_reason: "the question is a name or a quotation that the answer has",
} as const;

export function verdictOf(inquiry: Inquiry, analysis: string | undefined): Draft {
  const { context } = inquiry;
  const { reading, ledger } = context;
  const ranked = inquiry.board.ranked().filter(({ node, score }) => score > 0 && !node.stub && ledger.entry(node.id));
  const top = ranked[0]?.score ?? 1;
  const claims = ranked.map(
    (candidate): Claim => ({
      node_id: candidate.node.id,
      score: candidate.score / top,
      why: whyOf(context, inquiry, candidate),
    }),
  );
  const absence = inquiry.exact
    ? undefined
    : absenceOf(
        context,
        inquiry.ranking,
        ranked.map(({ node }) => node),
      );
  if (absence) return { ...absence, answer: [], related: claims };

  const { share, most } = isSurvey(reading.intent) ? SURVEY : ANSWER;
  const answers = ranked.slice(0, most).filter(({ score }) => score >= top * share);
  return {
    answer: claims.slice(0, answers.length),
    related: claims.slice(answers.length),
    summary: [summaryOf(context, answers), analysis].filter(Boolean).join(" "),
    ...(inquiry.exact ? EXACT : sureness(context, inquiry, ranked, answers)),
  };
}

function summaryOf({ reading }: PlannerContext, answers: readonly Candidate[]): string {
  const first = quoted([nameOf(at(answers, 0).node)]);
  const hops = answers.flatMap(({ node, via }) =>
    via ? [`${quoted([nameOf(via.from.node)])} leads to ${quoted([nameOf(node)])}.`] : [],
  );
  const several =
    answers.length > 1 ? `Of ${answers.length} nodes that bear on this, the best match` : "The best match";
  const opening = reading.intent === "report" ? "The nearest record" : several;
  const unknown = reading.unknownNames.length ? [`The graph has never seen ${quoted(reading.unknownNames)}.`] : [];
  return [`${opening} is ${first}.`, ...hops.slice(0, 2), ...unknown].join(" ");
}

function sureness(
  { question, reading, ontology: { graph } }: PlannerContext,
  { board }: Inquiry,
  ranked: readonly Candidate[],
  answers: readonly Candidate[],
): Pick<Draft, "confidence" | "confidence_reason"> {
  const first = at(ranked, 0);
  const joined = new Set(graph.edges(first.node).map((edge) => otherEnd(graph, edge, first.node)));
  // Nodes on one subject bear each other out, but two findings on one subject are rivals for one report.
  // In source code, the rivals are the other files.
  const file = first.node.location?.end_line && first.node.location.path;
  const isAlly = ({ node }: Candidate): boolean =>
    file
      ? node.location?.path === file
      : node === first.node || board.isNamed(node) || (reading.intent !== "report" && joined.has(node));
  const lead = 1 - (ranked.find((candidate) => !isAlly(candidate))?.score ?? 0) / first.score;
  const { share } = supportOf(
    reading,
    answers
      .filter(isAlly)
      .slice(0, 2)
      .map(({ node }) => node),
  );
  const known = !reading.unknownNames.length;
  const confidence =
    known && share >= HIGH_SHARE && lead >= (isPasted(question) || file ? WIDE_HIGH_LEAD : HIGH_LEAD)
      ? "HIGH"
      : share >= MEDIUM_SHARE || lead >= MEDIUM_LEAD
        ? "MEDIUM"
        : "LOW";
  const rival = lead >= 1 ? "has no rival" : `leads its nearest rival by ${percent(lead)}`;
  return {
    confidence,
    confidence_reason: `the answer has ${percent(share)} of the question's words, by weight, and ${rival}`,
  };
}

function whyOf({ reading }: PlannerContext, { board }: Inquiry, { node, via, because }: Candidate): string {
  if (via) return `${via.how} ${nameOf(via.from.node)}`;
  if (because) return because;
  if (board.isNamed(node)) return "the question names it";
  const terms = reading.lexical.terms.filter(({ uses }) => uses.inNode(node.index)).sort((a, b) => b.value - a.value);
  return terms.length
    ? `has ${quoted(
        terms.map(({ word }) => word),
        4,
      )}`
    : "is near the best hits, in meaning or in the graph";
}
