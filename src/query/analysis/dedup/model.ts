// From evidence to a verdict. docs/jobs.md has the measurements behind these numbers.
import type { Comparison } from "../../ranking/likeness/compare.js";

export type Verdict = "duplicate" | "related" | "new";

/** Round numbers on purpose: weights fitted freely to a hundred labelled drafts did worse on the drafts left out. */
const WEIGHTS = {
  relevance: 2.5,
  textCosine: 6,
  ourTitleFound: 2,
  theirTitleFound: 1.5,
  namesCosine: 1,
  sharedReference: 0.7,
  unknownName: -0.5,
  clash: -1,
  embeddingCosine: 5,
};
/** Of a draft and a near candidate. It counts for nothing, so that one scale serves with and without embeddings. */
const USUAL_EMBEDDING_COSINE = 0.6;

/** A logistic fit. Brevity counts because a short draft cannot reach a high cosine with a long record. */
const LOG_ODDS = { base: -3.6, likeness: 0.31, margin: 0.37, brevity: 0.55 };
const MAX_MARGIN = 4;
const MAX_BREVITY = 1.5;
/** What some node in any large graph reaches by chance. A small graph's lack of a rival is no evidence. */
const CHANCE_LIKENESS = 4;
/** With a decisive clash, however alike the rest is. It lets a true duplicate in other words come first. */
const CLASH_CEILING = { likeness: 7, score: 0.35 };

/** Above a half, since a wrong `duplicate` loses a finding and a wrong `related` costs a glance. */
const DUPLICATE_FROM = 0.65;
/** In likeness, not score: being about the same matter does not depend on rivals, or on length. */
const RELATED_FROM = 5.4;
/** A draft a third as long as a record cannot reach that likeness, and is related when the record has this much of it. */
const BRIEF = { from: 1.1, found: 0.4 };
const SURE_FROM = 0.8;

/** A comparison, with what the search found. */
export interface Signs extends Comparison {
  /** The candidate's search score against the best one's. */
  relevance: number;
  embeddingCosine?: number;
}

const isElsewhere = ({ clashes }: Comparison): boolean => clashes.some(({ decisive }) => decisive);

export function likenessOf(signs: Signs): number {
  const likeness =
    WEIGHTS.relevance * signs.relevance +
    WEIGHTS.textCosine * signs.textCosine +
    WEIGHTS.ourTitleFound * signs.ourTitleFound +
    WEIGHTS.theirTitleFound * signs.theirTitleFound +
    WEIGHTS.namesCosine * signs.namesCosine +
    WEIGHTS.sharedReference * signs.sharedReference +
    WEIGHTS.unknownName * Math.min(1, signs.unknown.length) +
    WEIGHTS.clash * Math.min(2, signs.clashes.length) +
    WEIGHTS.embeddingCosine * ((signs.embeddingCosine ?? USUAL_EMBEDDING_COSINE) - USUAL_EMBEDDING_COSINE);
  const excess = likeness - CLASH_CEILING.likeness;
  // Those above the ceiling keep their order.
  return excess > 0 && isElsewhere(signs) ? CLASH_CEILING.likeness + excess / 100 : likeness;
}

/** That the candidate is the same thing as the draft, given the likeness of the best other one. */
export function probabilityOf(signs: Signs, rival: number = CHANCE_LIKENESS): number {
  const likeness = likenessOf(signs);
  const logOdds =
    LOG_ODDS.base +
    LOG_ODDS.likeness * likeness +
    LOG_ODDS.margin * Math.min(MAX_MARGIN, likeness - Math.max(rival, CHANCE_LIKENESS)) +
    LOG_ODDS.brevity * Math.max(-MAX_BREVITY, Math.min(MAX_BREVITY, signs.brevity));
  return Math.min(1 / (1 + Math.exp(-logOdds)), isElsewhere(signs) ? CLASH_CEILING.score : 1);
}

export function verdictOf(score: number, signs: Signs): Verdict {
  if (score >= DUPLICATE_FROM) return "duplicate";
  // The same fault in another place is unlikely to be the same thing, and is worth reading all the same.
  const isSamePattern = isElsewhere(signs) && probabilityOf({ ...signs, clashes: [], unknown: [] }) >= DUPLICATE_FROM;
  const isGist = signs.brevity >= BRIEF.from && signs.ourTitleFound >= BRIEF.found && !signs.clashes.length;
  return likenessOf(signs) >= RELATED_FROM || isSamePattern || isGist ? "related" : "new";
}

/** Drafts are not ranked against each other, so a pair is given half of the most that a margin can add. */
export function isSameDraft(comparison: Comparison): boolean {
  const signs = { ...comparison, relevance: 1, brevity: 0 };
  return probabilityOf(signs, likenessOf(signs) - MAX_MARGIN / 2) >= DUPLICATE_FROM;
}

/** Worth a language model's time. */
export function isDoubtful({ verdict, score }: { verdict: Verdict; score: number }): boolean {
  return verdict !== "new" && score < SURE_FROM;
}

/** Keeps another judge's probability on the same side of the line as its verdict. */
export function scoreWithin(verdict: Verdict, score: number): number {
  return verdict === "duplicate" ? Math.max(score, DUPLICATE_FROM) : Math.min(score, DUPLICATE_FROM - 0.01);
}
