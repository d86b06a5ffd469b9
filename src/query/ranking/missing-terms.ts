// For each word of a question, how far the graph and its best candidates lack it. Each measure runs from 0 to 1.
import { perObject } from "../../base/collections.js";
import { kindOfPath } from "../../base/path-kinds.js";
import { isUnspaced } from "../../base/text/terms.js";
import { FIELD } from "../../index/search/corpus.js";
import type { MatchedTerm } from "../../index/search/lexical.js";
import { isEveryday, lexiconEntry } from "../../index/search/lexicon.js";
import type { Candidate } from "./candidate.js";
import type { Scored } from "./model.js";
import type { Query } from "./query.js";
import type { Ranker } from "./ranker.js";
import { COSINE_SCALE, similarityOf } from "./similarity.js";

/** How many of the best candidates are looked at. */
const LEADING = 5;
/** A word in more documents than this is taken to be in the source. */
const MAX_FILES_COUNTED = 60;

/** How often code has the word when a person uses it to describe that code. */
export const necessityOf = ({ term }: MatchedTerm): number => lexiconEntry(term).necessity;

/** The first line's words. In a script without spaces, an unseen pair of characters is most often no word at all. */
export const topicalTerms = perObject(({ byHeadline }: Query) =>
  byHeadline.terms.filter(
    ({ term, compound, variants }) => !compound && !/^\d/.test(term) && (variants.length > 0 || !isUnspaced(term)),
  ),
);

/** The graph has it in no form. */
export const isUnseen = ({ variants }: MatchedTerm): boolean => variants.length === 0;

/** None of the leading candidates has it. */
export function isLacked(ranked: readonly Scored<Candidate>[], { uses }: MatchedTerm): boolean {
  return !ranked
    .slice(0, LEADING)
    .some(({ subject }) => uses.inDocument(subject.node.index) >= 0.5 || uses.inNode(subject.best) > 0);
}

/** 1 when the leading candidates have nothing that is near the word in meaning, and 0 when one has. */
export function distanceInMeaning(query: Query, ranked: readonly Scored<Candidate>[], { word }: MatchedTerm): number {
  const nearest = ranked.slice(0, LEADING).map(({ subject }) => similarityOf(subject, query).to(word));
  return Math.max(0, 1 - COSINE_SCALE * Math.max(0, ...nearest));
}

/** 1 for a word that no title has, and less the more do. A large graph has almost any word somewhere, in passing. */
export const foreignness = perObject(({ uses }: MatchedTerm): number => {
  const titles = uses.fields.reduce((count, field) => count + Number(field !== FIELD.text), 0);
  return 1 / Math.sqrt(1 + titles + uses.nodeCount / 10);
});

/** Like `foreignness`, by the product's own files: a changelog or a test may speak of what the product does not do. */
export const outsideSource = perObject(({ graph }: Query) =>
  perObject(({ uses }: MatchedTerm): number => {
    const documents = uses.byDocument().keys;
    if (documents.length > MAX_FILES_COUNTED) return 0;
    const own = documents.filter((document) => {
      const { location, props } = graph.node(document);
      return !location || (kindOfPath(location.path) === "product" && props.inventory !== true);
    });
    return 1 / (1 + own.length);
  }),
);

/** The terms that say something and that none of the leading candidates has, the most telling first. */
export function lackedTerms(ranker: Ranker): MatchedTerm[] {
  const ranked = ranker.ranked();
  const lacked = topicalTerms(ranker.query).filter((term) => !isEveryday(term.term) && isLacked(ranked, term));
  return lacked.sort((a, b) => necessityOf(b) * foreignness(b) - necessityOf(a) * foreignness(a));
}
