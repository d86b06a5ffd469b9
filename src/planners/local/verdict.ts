// From ranked candidates to an answer: which of them answer it, whether any does, and how sure that is.
import { at } from "../../base/collections.js";
import type { Brief, Claim, Draft } from "../../loop/planner.js";
import { supportOf } from "../../question/support.js";
import { absenceOf } from "./absence.js";
import type { Candidate } from "./board.js";
import { type Inquiry, quoted } from "./inquiry.js";

const ANSWER_SHARE = 0.75;
const MAX_ANSWERS = 5;
const SURVEY_SHARE = 0.5;
const MAX_SURVEY_ANSWERS = 10;

export function verdictOf(brief: Brief, inquiry: Inquiry, _analysed?: string): Draft {
  const ranked = inquiry.board.ranked().filter(({ node }) => !node.stub && brief.ledger.entry(node.id));
  const top = ranked[0]?.score ?? 1;
  const claims = ranked.map(
    (candidate): Claim => ({
      node_id: candidate.node.id,
      score: candidate.score / top,
      why: whyOf(brief, inquiry, candidate),
    }),
  );
  const absence = absenceOf(brief, inquiry.ranking, ranked);
  if (absence) return { ...absence, answer: [], related: claims };
  const survey = brief.reading.intent === "discuss" || brief.reading.intent === "impact";
  const count = ranked
    .filter(({ score }) => score >= top * (survey ? SURVEY_SHARE : ANSWER_SHARE))
    .slice(0, survey ? MAX_SURVEY_ANSWERS : MAX_ANSWERS).length;
  const { share } = supportOf(brief.reading, [at(ranked, 0).node]);
  return {
    answer: claims.slice(0, count),
    related: claims.slice(count),
    summary: at(ranked, 0).node.title,
    confidence: "MEDIUM",
    confidence_reason: `${share}`,
  };
}

function whyOf({ reading }: Brief, { board }: Inquiry, { node, via }: Candidate): string {
  if (via) return `${via.how} ${via.from.node.id}`;
  if (board.isNamed(node)) return "the question names it";
  const words = reading.lexical.terms
    .filter(({ strengths }) => strengths[node.index])
    .sort((a, b) => b.value - a.value);
  return words.length
    ? `has ${quoted(
        words.map(({ word }) => word),
        4,
      )}`
    : "is near in meaning";
}
