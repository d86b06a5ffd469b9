// BM25 of a text against the nodes and the documents.
import { LRUCache } from "lru-cache";
import { lazy, perObject } from "../../base/collections.js";
import { inverseFrequency } from "../../base/text/bm25.js";
import { bestPassages, scoreNodes } from "./node-scores.js";
import { type Boosts, parseQuery, type QueryTerm } from "./query.js";
import { ScoreMap } from "./score-map.js";
import type { TermUses } from "./term-uses.js";
import type { TextIndex } from "./text-index.js";

export interface MatchedTerm extends QueryTerm {
  /** Its weight times its rarity among nodes: what an ordinary use of it adds to a score. */
  value: number;
  uses: TermUses;
}

export interface LexicalScores {
  terms: MatchedTerm[];
  /** By node index. */
  scores: ScoreMap;
  /** By document: BM25 of all its text as one. */
  documentScores(): ScoreMap;
  /** Of a node that matched. */
  documentOf(node: number): number;
  /** The passages of a node's text that matched, the best first. */
  passagesOf(node: number): readonly number[];
}

/** One retrieval asks for the scores of its question several times. */
const recentScores = perObject((_: TextIndex) => new LRUCache<string, LexicalScores>({ max: 8 }));

/** The result is shared between callers, and must not be changed. */
export function scoreLexically(index: TextIndex, text: string, boosts: Boosts = {}): LexicalScores {
  const key = JSON.stringify([text, boosts]);
  const scores = recentScores(index).get(key) ?? scoreTerms(index, parseQuery(index, text, boosts));
  recentScores(index).set(key, scores);
  return scores;
}

export function scoreTerms(index: TextIndex, query: readonly QueryTerm[]): LexicalScores {
  const terms = query.map((term) => matched(index, term));
  const { scores, documents } = scoreNodes(terms);
  const passages = new Map<number, number[]>();
  return {
    terms,
    scores,
    documentScores: lazy(() => scoreDocuments(index, terms)),
    documentOf: (node) => documents.get(node) - 1,
    passagesOf(node: number): number[] {
      const best = passages.get(node) ?? bestPassages(terms, node);
      passages.set(node, best);
      return best;
    },
  };
}

function matched(index: TextIndex, query: QueryTerm): MatchedTerm {
  const { term, variants, weight } = query;
  // A word that the graph has only in another form is as rare as that form.
  const idf = index.idf(index.has(term) ? term : (variants[0]?.term ?? term));
  // A common variant of a rare word is worth only what it is worth itself.
  const worths = variants.map((variant) => ({
    term: variant.term,
    weight: variant.weight * Math.min(1, index.idf(variant.term) / idf),
  }));
  return { ...query, value: weight * idf, uses: index.usesOfAny(worths) };
}

function scoreDocuments(index: TextIndex, terms: readonly MatchedTerm[]): ScoreMap {
  const scores = new ScoreMap();
  for (const { weight, uses } of terms) {
    const strengths = uses.byDocument();
    const value = weight * inverseFrequency(index.corpus.totals().documents, strengths.keys.length);
    for (const document of strengths.keys) scores.add(document, value * strengths.get(document));
  }
  return scores;
}
