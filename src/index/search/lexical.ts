// BM25. A node is scored by its head and its best passage, so that a long node neither wins by size nor drowns.
import { LRUCache } from "lru-cache";
import { lazy, perObject } from "../../base/collections.js";
import { FIELD } from "./corpus.js";
import { type Boosts, parseQuery, type QueryTerm } from "./query.js";
import { ScoreMap } from "./score-map.js";
import { beyondHead, inverseFrequency, type TermUses } from "./term-uses.js";
import type { TextIndex } from "./text-index.js";

/** What a term earns when it is in the node, but not in the node's best passage. */
const OTHER_PASSAGE_SHARE = 0.3;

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
  passagesOf(node: number): number[];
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
  const sums = new Sums();
  for (const { value, uses } of terms) sums.add(value, uses);
  const { documents, inPassage } = sums;
  const scores = sums.total();
  return {
    terms,
    scores,
    documentScores: lazy(() => scoreDocuments(index, terms)),
    documentOf: (node) => documents.get(node) - 1,
    passagesOf: (node) => matchingPassages(terms, node).sort((a, b) => inPassage.get(b) - inPassage.get(a) || a - b),
  };
}

class Sums {
  /** One more than each node's document. */
  readonly documents = new ScoreMap();
  readonly inPassage = new ScoreMap();
  private readonly heads = new ScoreMap();
  private readonly anywhere = new ScoreMap();
  /** A passage's score only rises, so the best one of each node can be kept as they are added up. */
  private readonly best = new ScoreMap();

  add(value: number, { nodes, passages, documents, fields, strengths }: TermUses): void {
    for (let i = 0; i < nodes.length; ) {
      const node = nodes[i] as number;
      if (!this.documents.get(node)) this.documents.add(node, (documents[i] as number) + 1);
      let head = 0;
      let most = 0;
      let passage = 0;
      for (; i < nodes.length && nodes[i] === node; i++) {
        if (fields[i] !== FIELD.text) {
          head = Math.max(head, strengths[i] as number);
          continue;
        }
        const extra = beyondHead(head, strengths[i] as number);
        passage = Math.max(passage, this.inPassage.add(passages[i] as number, value * extra));
        most = Math.max(most, extra);
      }
      if (head > 0) this.heads.add(node, value * head);
      if (passage === 0) continue;
      this.anywhere.add(node, value * most);
      this.best.add(node, passage - this.best.get(node));
    }
  }

  /** Adds each node's text to its head. Nothing can be added after it. */
  total(): ScoreMap {
    const { heads, anywhere, best } = this;
    for (const node of anywhere.keys) {
      const passage = best.get(node);
      heads.add(node, passage + OTHER_PASSAGE_SHARE * (anywhere.get(node) - passage));
    }
    return heads;
  }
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

function matchingPassages(terms: readonly MatchedTerm[], node: number): number[] {
  const passages = new Set<number>();
  for (const { uses } of terms)
    for (let i = uses.firstOf(node); uses.nodes[i] === node; i++)
      if (uses.fields[i] === FIELD.text) passages.add(uses.passages[i] as number);
  return [...passages];
}
