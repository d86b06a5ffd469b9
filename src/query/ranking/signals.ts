// The inputs of the models of confidence: what speaks for the best candidate being right, or for the graph lacking it.
import { at, sum } from "../../base/collections.js";
import type { MatchedTerm } from "../../index/search/lexical.js";
import { lexiconEntry } from "../../index/search/lexicon.js";
import { importanceOf } from "../../index/search/word-vectors.js";
import type { Candidate } from "./candidate.js";
import { FEATURES } from "./features/index.js";
import { logScaled } from "./features/kinds.js";
import {
  distanceInMeaning,
  foreignness,
  isLacked,
  isUnseen,
  necessityOf,
  outsideSource,
  topicalTerms,
} from "./missing-terms.js";
import type { Scored } from "./model.js";
import type { Query } from "./query.js";

/** The best candidate's values of these features are signals too. */
const FEATURES_OF_BEST = [
  "coverage",
  "passageCoverage",
  "nameAsked",
  "namedShare",
  "phrases",
  "meaning",
  "passage",
  "document",
  "chunkVector",
  "documentVector",
];
/** `Stripe`, `LDAP` or `iOS`. */
const PROPER_NAME = /^\p{L}?\p{Lu}{2}|^\p{Lu}/u;

/** What is known when the loop has to say how sure it is. */
interface Outcome {
  query: Query;
  /** Best first, and never empty. */
  ranked: Scored<Candidate>[];
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: readonly string[];
}

/** These follow from the ranker's weights, so the fit works them out afresh for each repository that it leaves out. */
export function rankSignals(
  ranked: readonly Pick<Scored<unknown>, "values" | "probability">[],
): Record<string, number> {
  const [first = 0, second = 0] = ranked.map(({ probability }) => probability);
  const ofBest = (name: string): number => ranked[0]?.values[FEATURES.findIndex((one) => one.name === name)] ?? 0;
  const entropy = -sum(ranked.map(({ probability }) => probability && probability * Math.log(probability)));
  return {
    bias: 1,
    probability: first,
    logOdds: Math.min(6, Math.log(first / (1 - first + 1e-9))) / 4,
    margin: Math.min(4, Math.log(first / (second + 1e-9))) / 4,
    spread: entropy / 4,
    ...Object.fromEntries(FEATURES_OF_BEST.map((name) => [name, ofBest(name)])),
  };
}

export function signalsOf({ query, ranked, unknownNames }: Outcome): Record<string, number> {
  const { ranking, whole, headline } = query;
  const terms = topicalTerms(query);
  const named = query.mentions().filter(({ deliberate }) => deliberate);
  const outside = outsideSource(query);
  const lacked = (term: MatchedTerm): boolean => isLacked(ranked, term);
  const lackedForeign = (term: MatchedTerm): number => (lacked(term) ? foreignness(term) : 0);
  const distance = (term: MatchedTerm): number => distanceInMeaning(query, ranked, term);
  const prevalence = ({ term }: MatchedTerm): number => lexiconEntry(term).prevalence;
  const isProperName = ({ word }: MatchedTerm): boolean => PROPER_NAME.test(word) && !headline.startsWith(word);
  return {
    unknownName: Number(unknownNames.length > 0),
    onlyUnknownNames: Number(unknownNames.length > 0 && named.length === 0),
    knownName: Number(named.some(({ inHeadline }) => inHeadline)),
    unseenShare: meanOf(query, isUnseen),
    unseenMost: highestOf(query, isUnseen),
    unseenInCode: highestOf(query, (term) => isUnseen(term) && Math.sqrt(prevalence(term))),
    untitledShare: meanOf(query, foreignness),
    untitledMost: highestOf(query, foreignness),
    lackedShare: meanOf(query, lacked),
    lackedMost: highestOf(query, lacked),
    lackedForeignShare: meanOf(query, lackedForeign),
    lackedForeignMost: highestOf(query, lackedForeign),
    outsideShare: meanOf(query, outside),
    outsideMost: highestOf(query, outside),
    outsideImportant: Math.max(0, ...terms.map((term) => (importanceOf(term.term) ?? 1) * outside(term))),
    lackedInMeaning: meanOf(query, (term) => lacked(term) && distance(term)),
    outsideInMeaning: highestOf(query, (term) => outside(term) && outside(term) * distance(term)),
    outsideTogether: Math.min(2, sum(terms.map((term) => 2 * necessityOf(term) ** 3 * outside(term)))),
    outsideThoughUsual: highestOf(query, (term) => outside(term) * Math.min(1, 5 * prevalence(term))),
    outsideAcronym: highestOf(query, (term) => isProperName(term) && outside(term)),
    wordsApart: wordsApart(query),
    bestMatch: Math.min(1.5, whole.scores.max() / query.keyValue),
    length: logScaled(whole.terms.length, 30),
    necessity: sum(terms.map(necessityOf)) / (terms.length || 1),
    graphSize: logScaled(query.graph.totals().documents, 2000),
    cosine: ranking.similarities ? 4 * (ranking.similarities.best - 0.5) : 0,
  };
}

/** The mean of a measure over the question's words, in which the necessary ones count most. */
function meanOf(query: Query, measure: (term: MatchedTerm) => number | boolean): number {
  const terms = topicalTerms(query);
  const weightOf = (term: MatchedTerm): number => necessityOf(term) ** 2;
  return sum(terms.map((term) => weightOf(term) * Number(measure(term)))) / sum(terms.map(weightOf)) || 0;
}

/** The highest product of a word's necessity and its measure. */
function highestOf(query: Query, measure: (term: MatchedTerm) => number | boolean): number {
  return Math.max(0, ...topicalTerms(query).map((term) => necessityOf(term) * Number(measure(term))));
}

/** The most necessary pair of neighbouring words that no node has together, as "gift card" in a shop that has both. */
function wordsApart(query: Query): number {
  const terms = topicalTerms(query);
  const pairs = terms.slice(1).map((second, i) => {
    const first = at(terms, i);
    if (!query.headline.includes(`${first.word} ${second.word}`)) return 0;
    const [rarer, other] = first.uses.nodeCount < second.uses.nodeCount ? [first, second] : [second, first];
    return rarer.uses.nodes.some((node) => other.uses.inNode(node)) ? 0 : necessityOf(first) * necessityOf(second);
  });
  return 2 * Math.max(0, ...pairs);
}
