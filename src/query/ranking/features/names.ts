// What a candidate is called, and whether the question calls it so.
import { at, perObject, remembering, sum, unique } from "../../../base/collections.js";
import { partsOf, stemOf, termsOf } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { bareTitle, fileStemOf } from "../../../index/graph/names.js";
import type { LexicalScores, MatchedTerm } from "../../../index/search/lexical.js";
import { type Candidate, documentOf } from "../candidate.js";
import type { Mention } from "../mentions.js";
import type { Query } from "../query.js";
import type { Feature } from "./feature.js";

/** A file with such a name goes by its folder's. */
const FOLDER_FILE = /^(?:index|mod|main|__init__|page|route)$/;
/** A term of this length or more that starts or ends another counts for this share of it. */
const AFFIX = { length: 4, share: 0.6 };
/** Of a file's best matches, so many have their names compared. */
const PARTS_COMPARED = 12;

export const NAME_FEATURES: Feature[] = [
  {
    name: "path",
    reason: "its path has the question's words",
    relative: true,
    value: (candidate, { byHeadline }) => valueIn(pathTerms(candidate), byHeadline),
  },
  {
    name: "wholePath",
    reason: "its path has the question's words",
    relative: true,
    value: (candidate, { whole }) => valueIn(pathTerms(candidate), whole),
  },
  {
    name: "name",
    reason: "its name has the question's words",
    relative: true,
    value: (candidate, { byHeadline }) => valueIn(nameTerms(candidate), byHeadline),
  },
  {
    name: "relatedName",
    reason: "its name fits the question",
    relative: true,
    value: (candidate, { byRelated }) => valueIn(nameTerms(candidate), byRelated),
  },
  {
    name: "nameAsked",
    reason: "the question has all of its name",
    value: (candidate, query) => shareAsked(nameTerms(candidate), query.byHeadline, query) ** 2,
  },
  {
    name: "nameAnywhere",
    reason: "the question has all of its name",
    value: (candidate, query) => shareAsked(nameTerms(candidate), query.whole, query) ** 2,
  },
  {
    name: "definedNames",
    reason: "what it defines is named with the question's words",
    relative: true,
    value: ({ isFile, matches }, { byHeadline }) =>
      isFile &&
      sum(byHeadline.terms.map(({ value, uses }) => (matches.some((node) => uses.inTitle(node)) ? value : 0))),
  },
  {
    name: "bestDefinedName",
    reason: "it defines something that is named with the question's words",
    relative: true,
    value: ({ isFile, matches }, { byRelated }) =>
      isFile && Math.max(0, ...matches.slice(0, PARTS_COMPARED).map((node) => titleScore(node, byRelated))),
  },
  {
    name: "named",
    reason: "the question names it, or something that it defines",
    value: (candidate, query) => mentionScore(candidate, query, (mention) => mention.deliberate && mention.inHeadline),
  },
  {
    name: "namedShare",
    reason: "the question names it, or something that it defines",
    value: (candidate, query) =>
      mentionScore(candidate, query, ({ deliberate, share }) => deliberate && Math.sqrt(share)),
  },
  {
    name: "namedBelow",
    reason: "the text names it, or something that it defines",
    value: (candidate, query) => mentionScore(candidate, query, (mention) => mention.deliberate && !mention.inHeadline),
  },
  {
    name: "namedInPlainWords",
    reason: "it, or something that it defines, has a word of the question as its name",
    value: (candidate, query) =>
      mentionScore(candidate, query, ({ deliberate, share }) => !deliberate && Math.sqrt(share)),
  },
  {
    name: "beyondNames",
    reason: "it has the words that the named things lack",
    relative: true,
    value: ({ best }, query) => sum(unnamedTerms(query).map(({ value, uses }) => value * uses.inNode(best))),
  },
  {
    name: "frame",
    reason: "the stack trace passes through it",
    value: ({ node }, query) => {
      const depth = query.pasted().frames.findIndex((frame) => documentOf(query, frame) === node);
      return depth >= 0 && 1 / Math.sqrt(1 + depth);
    },
  },
  {
    name: "quoted",
    reason: "the question quotes one of its strings",
    value: ({ node }, query) => {
      const own = [...query.pasted().quoted].filter(([holder]) => documentOf(query, holder) === node);
      // Two words may match by chance, and each further one makes that less likely.
      return 1 - 2 / Math.max(2, ...own.map(([, words]) => words));
    },
  },
];

const plainTerms = remembering((text): string[] => unique(wordsOf(text).flatMap(partsOf).flatMap(termsOf)));

const pathTerms = perObject(({ sourcePath }: Candidate): string[] => unique(termsOf(sourcePath.replace(/\.\w+$/, ""))));

const nameTerms = perObject(({ node, isFile, sourcePath }: Candidate): string[] => {
  if (!isFile) return plainTerms(bareTitle(node.title));
  const stem = fileStemOf(sourcePath);
  return plainTerms(FOLDER_FILE.test(stem) ? (sourcePath.split("/").at(-2) ?? stem) : stem);
});

/** How far a term of a name is the asked one: "auth" and "authentication" are nearly so. */
function termSimilarity(asked: MatchedTerm, own: string): number {
  if (asked.term === own) return 1;
  const weight = asked.variants.find(({ term }) => term === own)?.weight ?? 0;
  const [shorter, longer] = own.length < asked.term.length ? [own, asked.term] : [asked.term, own];
  const isPart = shorter.length >= AFFIX.length && (longer.startsWith(shorter) || longer.endsWith(shorter));
  return Math.max(weight, isPart && !asked.compound ? AFFIX.share : 0);
}

/** For a term of a name: how far it is each of the asked ones. The candidates' names share most of their terms. */
const similaritiesTo = perObject(({ terms }: LexicalScores) =>
  remembering((own) => terms.map((asked) => termSimilarity(asked, own))),
);

/** The value of the question's terms that are among `own`. */
function valueIn(own: readonly string[], match: LexicalScores): number {
  const rows = own.map(similaritiesTo(match));
  return sum(match.terms.map(({ value }, i) => value * rows.reduce((most, row) => Math.max(most, at(row, i)), 0)));
}

/** How much of a name is in the question, by the rarity of its words. */
export function shareAsked(own: readonly string[], match: LexicalScores, { index }: Query): number {
  const asked = own.map(similaritiesTo(match)).map((row) => row.reduce((most, one) => Math.max(most, one), 0));
  if (asked.every((share) => share === asked[0])) return asked[0] ?? 0;
  const rarities = own.map((term) => 1 / Math.log(3 + index.frequency(term)));
  return sum(rarities.map((rarity, i) => rarity * at(asked, i))) / sum(rarities);
}

export function titleScore(node: number, { terms }: LexicalScores): number {
  return sum(terms.map(({ value, uses }) => value * uses.inTitle(node)));
}

/** Of the last part of its name: `total`, of `Cart.total`. */
export const ownTerms: (node: GraphNode) => string[] = perObject(({ title }: GraphNode) =>
  partsOf(bareTitle(title).split(/[.:#]/).at(-1) ?? "").map(stemOf),
);

const documentsNamed = perObject(
  (query: Query) =>
    new Map(
      query.mentions().map((mention) => [mention, new Set(mention.nodes.map((node) => documentOf(query, node)))]),
    ),
);

/** How strongly the question names the candidate. A name counts for less the more documents share it. */
function mentionScore({ node }: Candidate, query: Query, worth: (mention: Mention) => number | boolean): number {
  let total = 0;
  for (const [mention, documents] of documentsNamed(query))
    if (documents.has(node)) total += (Number(worth(mention)) / Math.sqrt(documents.size)) ** 2;
  return Math.min(1.5, Math.sqrt(total));
}

const unnamedTerms = perObject((query: Query): MatchedTerm[] => {
  const named = new Set(query.mentions().flatMap(({ words, deliberate }) => (deliberate ? words : [])));
  return query.keyTerms.filter(({ word }) => !named.has(word));
});
