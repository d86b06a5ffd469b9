// How well a candidate's text matches.
import { perObject, sum } from "../../../base/collections.js";
import { fold } from "../../../base/text/words.js";
import type { LexicalScores } from "../../../index/search/lexical.js";
import { prefixesOf } from "../../../index/search/query.js";
import type { Candidate } from "../candidate.js";
import type { Query } from "../query.js";
import type { Feature } from "./feature.js";

/** In characters: about three lines of code, and the gap within a phrase. */
const WINDOW = 160;
const PHRASE_GAP = 16;
/** Only so many of a file's best matches are looked at, and so many uses of a word in a passage. */
const PARTS_COVERED = 6;
const MAX_POSITIONS = 12;

function bestOf({ matches }: Candidate, { scores }: LexicalScores): number {
  return matches.reduce((most, node) => Math.max(most, scores.get(node)), 0);
}

export const TEXT_FEATURES: Feature[] = [
  {
    name: "passage",
    reason: "a passage of it matches the question",
    relative: true,
    value: (candidate, { whole }) => whole.scores.get(candidate.best),
  },
  {
    name: "document",
    reason: "as a whole it is about the question's subject",
    relative: true,
    value: ({ node }, { whole }) => whole.documentScores().get(node.index),
  },
  {
    name: "headlinePassage",
    reason: "a passage of it matches the question",
    relative: true,
    value: (candidate, { byHeadline }) => bestOf(candidate, byHeadline),
  },
  {
    name: "headlineDocument",
    reason: "as a whole it is about the question's subject",
    relative: true,
    value: ({ node }, { byHeadline }) => byHeadline.documentScores().get(node.index),
  },
  {
    name: "relatedPassage",
    reason: "a passage of it matches the question",
    relative: true,
    value: (candidate, { byRelated }) => bestOf(candidate, byRelated),
  },
  {
    name: "relatedDocument",
    reason: "as a whole it is about the question's subject",
    relative: true,
    value: ({ node }, { byRelated }) => byRelated.documentScores().get(node.index),
  },
  {
    name: "furtherParts",
    reason: "several of its parts match",
    relative: true,
    value: ({ matches }, { whole }) => sum(matches.slice(1, 4).map((node) => whole.scores.get(node))),
  },
  {
    name: "coverage",
    reason: "it has most of the question's words",
    value: ({ node }, query) => query.share(({ uses }) => uses.inDocument(node.index) > 0),
  },
  {
    name: "passageCoverage",
    reason: "one part of it has most of the question's words",
    value: ({ best }, query) => query.coverage(best),
  },
  {
    name: "relatedCoverage",
    reason: "one part of it speaks of most of the question",
    relative: true,
    value: ({ matches }, { byRelated: { terms } }) => {
      const weightIn = (node: number): number =>
        sum(terms.map(({ weight, uses }) => weight * Math.min(1, uses.inNode(node))));
      return Math.max(0, ...matches.slice(0, PARTS_COVERED).map(weightIn)) ** 2;
    },
  },
  {
    name: "proximity",
    reason: "the question's words stand close together in it",
    relative: true,
    value: (candidate, query) => closenessOf(query)(candidate).window,
  },
  {
    name: "phrases",
    reason: "it has the question's words in their order",
    value: (candidate, query) => closenessOf(query)(candidate).phrases,
  },
];

/** Of the best passage: the most value within one window, and the share of the question's word pairs that it has. */
const closenessOf = perObject((query: Query) => {
  const terms = query.keyTerms.filter(({ compound }) => !compound);
  const prefixes = terms.map(prefixesOf);
  return perObject((candidate: Candidate): { window: number; phrases: number } => {
    const node = query.graph.node(candidate.best);
    const text = fold(`${node.title}\n${query.bestPassage(node) ?? ""}`);
    const positions = prefixes.map((spellings, i) =>
      terms[i]?.uses.inNode(node.index) ? spellings.flatMap((prefix) => positionsOf(text, prefix)) : [],
    );
    const hasNear = (i: number, from: number, reach: number): boolean =>
      positions[i]?.some((position) => position >= from && position <= from + reach) ?? false;
    const inWindow = (start: number): number =>
      sum(terms.map(({ value }, i) => (hasNear(i, start, WINDOW) ? value : 0)));
    const pairs = terms.slice(1).map(({ value }, i) => {
      const isPhrase = positions[i]?.some((position) => hasNear(i + 1, position + 1, PHRASE_GAP));
      return isPhrase ? Math.min(value, terms[i]?.value ?? 0) : 0;
    });
    return { window: Math.max(0, ...positions.flat().map(inWindow)), phrases: Math.sqrt(sum(pairs) / query.keyValue) };
  });
});

function positionsOf(text: string, prefix: string): number[] {
  const positions: number[] = [];
  let next = text.indexOf(prefix);
  while (next >= 0 && positions.length < MAX_POSITIONS) {
    positions.push(next);
    next = text.indexOf(prefix, next + 1);
  }
  return positions;
}
