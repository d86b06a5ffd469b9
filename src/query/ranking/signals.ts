// What speaks for the best candidate being right, and for the graph lacking the subject.
import { at, perObject, sum } from "../../base/collections.js";
import { kindOfPath } from "../../base/path-kinds.js";
import { isUnspaced } from "../../base/text/terms.js";
import { FIELD } from "../../index/search/corpus.js";
import type { MatchedTerm } from "../../index/search/lexical.js";
import { isEveryday, lexiconEntry } from "../../index/search/lexicon.js";
import { importanceOf } from "../../index/search/word-vectors.js";
import type { Candidate } from "./candidate.js";
import { FEATURES } from "./features/index.js";
import { logScaled } from "./features/kinds.js";
import type { Scored } from "./model.js";
import type { Query } from "./query.js";
import type { Ranker } from "./ranker.js";
import { COSINE_SCALE, similarityOf } from "./similarity.js";

const LEADING = 5;
const MAX_FILES_COUNTED = 60;

/** What is known when the loop has to say how sure it is. */
export interface Outcome {
  query: Query;
  /** Best first, and never empty. */
  ranked: Scored<Candidate>[];
  /** Identifiers, keys and routes in the question that the graph has never seen. */
  unknownNames: readonly string[];
}

interface Signal {
  name: string;
  value(outcome: Outcome): number | boolean;
}

/** These follow from the ranker's weights, so the fit works them out afresh for each repository that it leaves out. */
export function rankSignals(
  ranked: readonly Pick<Scored<unknown>, "values" | "probability">[],
): Record<string, number> {
  const [first = 0, second = 0] = ranked.map(({ probability }) => probability);
  const ofBest = (name: string): number => ranked[0]?.values[FEATURES.findIndex((one) => one.name === name)] ?? 0;
  const entropy = -sum(ranked.map(({ probability }) => probability && probability * Math.log(probability)));
  const own = [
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
  return {
    bias: 1,
    probability: first,
    logOdds: Math.min(6, Math.log(first / (1 - first + 1e-9))) / 4,
    margin: Math.min(4, Math.log(first / (second + 1e-9))) / 4,
    spread: entropy / 4,
    ...Object.fromEntries(own.map((name) => [name, ofBest(name)])),
  };
}

const SIGNALS: Signal[] = [
  { name: "unknownName", value: ({ unknownNames }) => unknownNames.length > 0 },
  {
    name: "onlyUnknownNames",
    value: ({ unknownNames, query }) =>
      unknownNames.length > 0 && !query.mentions().some(({ deliberate }) => deliberate),
  },
  {
    name: "knownName",
    value: ({ query }) => query.mentions().some(({ deliberate, inHeadline }) => deliberate && inHeadline),
  },
  { name: "unseenShare", value: ({ query }) => shareOf(query, ({ variants }) => !variants.length) },
  { name: "unseenMost", value: ({ query }) => mostOf(query, ({ variants }) => !variants.length) },
  {
    name: "unseenInCode",
    value: ({ query }) =>
      mostOf(query, ({ variants, term }) => !variants.length && Math.sqrt(lexiconEntry(term).prevalence)),
  },
  { name: "untitledShare", value: ({ query }) => shareOf(query, foreignness) },
  { name: "untitledMost", value: ({ query }) => mostOf(query, foreignness) },
  { name: "lackedShare", value: (outcome) => shareOf(outcome.query, (term) => isLacked(outcome, term)) },
  { name: "lackedMost", value: (outcome) => mostOf(outcome.query, (term) => isLacked(outcome, term)) },
  {
    name: "lackedForeignShare",
    value: (outcome) => shareOf(outcome.query, (term) => isLacked(outcome, term) && foreignness(term)),
  },
  {
    name: "lackedForeignMost",
    value: (outcome) => mostOf(outcome.query, (term) => isLacked(outcome, term) && foreignness(term)),
  },
  { name: "outsideShare", value: ({ query }) => shareOf(query, outsideSource(query)) },
  { name: "outsideMost", value: ({ query }) => mostOf(query, outsideSource(query)) },
  {
    name: "outsideImportant",
    value: ({ query }) =>
      Math.max(0, ...topicalTerms(query).map((term) => (importanceOf(term.term) ?? 1) * outsideSource(query)(term))),
  },
  {
    name: "lackedInMeaning",
    value: (outcome) => shareOf(outcome.query, (term) => isLacked(outcome, term) && unmet(outcome, term)),
  },
  {
    name: "outsideInMeaning",
    value: (outcome) => mostOf(outcome.query, (term) => outsideSource(outcome.query)(term) * unmet(outcome, term)),
  },
  {
    name: "outsideTogether",
    value: ({ query }) =>
      Math.min(2, sum(topicalTerms(query).map((term) => 2 * necessityOf(term) ** 3 * outsideSource(query)(term)))),
  },
  {
    name: "outsideThoughUsual",
    value: ({ query }) =>
      mostOf(query, (term) => outsideSource(query)(term) * Math.min(1, 5 * lexiconEntry(term.term).prevalence)),
  },
  {
    name: "outsideAcronym",
    value: ({ query }) =>
      mostOf(
        query,
        (term) =>
          /^\p{L}?\p{Lu}{2}|^\p{Lu}/u.test(term.word) &&
          !query.headline.startsWith(term.word) &&
          outsideSource(query)(term),
      ),
  },
  { name: "wordsApart", value: ({ query }) => apartness(query) },
  { name: "bestMatch", value: ({ query }) => Math.min(1.5, query.whole.scores.max() / query.keyValue) },
  { name: "length", value: ({ query }) => logScaled(query.whole.terms.length, 30) },
  {
    name: "necessity",
    value: ({ query }) => sum(topicalTerms(query).map(necessityOf)) / (topicalTerms(query).length || 1),
  },
  { name: "graphSize", value: ({ query }) => logScaled(query.graph.totals().documents, 2000) },
  {
    name: "cosine",
    value: ({ query: { ranking } }) => (ranking.similarities ? 4 * (ranking.similarities.best - 0.5) : 0),
  },
];

export function signalsOf(outcome: Outcome): Record<string, number> {
  return Object.fromEntries(SIGNALS.map(({ name, value }) => [name, Number(value(outcome))]));
}

/** The terms that say something and that none of the leading candidates has. The weightiest come first. */
export function lackedTerms(ranker: Ranker): MatchedTerm[] {
  const outcome = { query: ranker.query, ranked: ranker.ranked(), unknownNames: [] };
  const lacked = topicalTerms(ranker.query).filter((term) => !isEveryday(term.term) && isLacked(outcome, term));
  return lacked.sort((a, b) => necessityOf(b) * foreignness(b) - necessityOf(a) * foreignness(a));
}

const necessityOf = ({ term }: MatchedTerm): number => lexiconEntry(term).necessity;

/** Of the first line. In a script without spaces, an unseen pair of characters is most often the join of two words. */
const topicalTerms = perObject(({ byHeadline }: Query) =>
  byHeadline.terms.filter(
    ({ term, compound, variants }) => !compound && !/^\d/.test(term) && (variants.length > 0 || !isUnspaced(term)),
  ),
);

function shareOf(query: Query, amount: (term: MatchedTerm) => number | boolean): number {
  const terms = topicalTerms(query);
  return (
    sum(terms.map((term) => necessityOf(term) ** 2 * Number(amount(term)))) /
      sum(terms.map((term) => necessityOf(term) ** 2)) || 0
  );
}

function mostOf(query: Query, amount: (term: MatchedTerm) => number | boolean): number {
  return Math.max(0, ...topicalTerms(query).map((term) => necessityOf(term) * Number(amount(term))));
}

function isLacked({ ranked }: Outcome, { uses }: MatchedTerm): boolean {
  return !ranked
    .slice(0, LEADING)
    .some(({ subject }) => uses.inDocument(subject.node.index) >= 0.5 || uses.inNode(subject.best) > 0);
}

/** 1 when the leading candidates have nothing that is near the word in meaning, and 0 when one has. */
function unmet({ query, ranked }: Outcome, { word }: MatchedTerm): number {
  const nearest = ranked.slice(0, LEADING).map(({ subject }) => similarityOf(subject, query).to(word));
  return Math.max(0, 1 - COSINE_SCALE * Math.max(0, ...nearest));
}

/** 1 for a word that no title has, and less the more do. A large graph has almost any word somewhere, in passing. */
const foreignness = perObject(({ uses }: MatchedTerm): number => {
  const titles = uses.fields.reduce((count, field) => count + Number(field !== FIELD.text), 0);
  return 1 / Math.sqrt(1 + titles + uses.nodeCount / 10);
});

/** Like `foreignness`, by the product's own files: a changelog or a test may speak of what the product does not do. */
const outsideSource = perObject(({ graph }: Query) =>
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

/** The most necessary pair of neighbouring words that no node has together, as "gift card" in a shop that has both. */
function apartness(query: Query): number {
  const terms = topicalTerms(query);
  const pairs = terms.slice(1).map((second, i) => {
    const first = at(terms, i);
    if (!query.headline.includes(`${first.word} ${second.word}`)) return 0;
    const [rarer, other] = first.uses.nodeCount < second.uses.nodeCount ? [first, second] : [second, first];
    return rarer.uses.nodes.some((node) => other.uses.inNode(node)) ? 0 : necessityOf(first) * necessityOf(second);
  });
  return 2 * Math.max(0, ...pairs);
}
