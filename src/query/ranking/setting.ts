// What kind of question is asked of what kind of graph. Nothing branches on these: the fit weighs them.
import { anyOf } from "../../base/text/patterns.js";
import { wordsOf } from "../../base/text/words.js";
import type { Candidate } from "./candidate.js";
import type { Setting } from "./model.js";
import type { Query } from "./query.js";

/** In terms: a question counts as `long` by degrees, from the one to the other. */
const SHORT = 8;
const LONG = 60;
/** Only the first sentence counts, since a report may end by asking whether it is known. */
const INTERROGATIVE = /^\W*(?:wh(?:at|ich|o|y|ere)|how|is|are|do|does|did|can)\b|^[^.]*\?/i;
const ASKS_FOR_PLACE = anyOf(
  /(?:^|[.,:-] )(?:where|which|find|locate|point|look|what(?! do| is| are|'s))/i,
  /\b(?:to find|which (?:class|file|code))\b/i,
);
/** A question about whether a fault is on record describes that fault, so it counts as a statement. */
const ASKS_IF_RECORDED = /\b(?:already|reported|an? (?:finding|issue|bug|duplicate))\b/i;
const SENTENCE_WORDS = 10;

/** 0 up to `low`, 1 from `high`, and linear between them. */
const ramp = (value: number, low: number, high: number): number =>
  Math.min(1, Math.max(0, (value - low) / (high - low)));

export function settingOf(query: Query, candidates: readonly Candidate[]): Setting {
  const shareOf = (passes: (candidate: Candidate) => boolean): number =>
    candidates.filter(passes).length / (candidates.length || 1);
  const code = shareOf(({ isCode }) => isCode);
  const passages = shareOf(({ isCode, role, node }) => !isCode && role === "document" && !node.location);
  const ontology = 1 - code - passages;
  const long = ramp(Math.log(query.whole.terms.length || 1), Math.log(SHORT), Math.log(LONG));
  const words = wordsOf(query.text).length;
  const place = Number(ASKS_FOR_PLACE.test(query.headline));
  const isQuestion = place || INTERROGATIVE.test(query.headline);
  const stated = isQuestion ? 0 : ramp(words, SENTENCE_WORDS / 2, 1.2 * SENTENCE_WORDS);
  const statement = !place && ASKS_IF_RECORDED.test(query.headline) ? 1 : stated;
  const titled = Number(query.headline !== query.text);
  const meaning = Number(query.ranking.similarities !== undefined);
  // How people speak of an application, as against how they search a library: whole sentences, with no identifier.
  const everyday =
    (1 - titled) *
    (1 - ramp(query.identifierShare, 0, 0.25)) *
    (1 - ramp(query.whole.terms.length / (words || 1), 0.55, 0.85));
  return {
    always: 1,
    code,
    passages,
    ontology,
    meaning,
    long,
    titled,
    "code long": code * long,
    "code titled": code * titled,
    "code identifiers": code * query.identifierShare,
    "code everyday": code * everyday,
    "ontology long": ontology * long,
    "ontology statement": ontology * statement,
    "ontology place": ontology * place,
    "passages long": passages * long,
  };
}
