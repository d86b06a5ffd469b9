// BM25 for one term at a time. MiniSearch is given that term's postings and the corpus totals, never the whole index.
import { LRUCache } from "lru-cache";
import MiniSearch, { type AsPlainObject } from "minisearch";
import { at, lazy } from "../base/collections.js";
import { synonymTable } from "../text/thesaurus.js";
import { FACTS_SECTION, PASSAGE, type PostingSource, postingCount, postingPassage, TITLE_SECTION } from "./postings.js";

const FIELDS = ["title", "facts", "body"] as const;
const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;
const TITLE_WEIGHT = 1.3;
const FACTS_WEIGHT = 0.7;
const CACHED_POSTINGS = 1_000_000;

/** The passages that have a term, in order, and how strongly each has it. */
export interface TermScores {
  idf: number;
  passages: Int32Array;
  /** BM25 without its idf, times the field's weight: about 1 for one use in a passage of average length. */
  strengths: Float32Array;
}

export function inverseFrequency(total: number, matching: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

export class TextIndex {
  readonly source: PostingSource;
  /** The project's own, from `retriever.yaml`. */
  readonly synonyms: Map<string, string[]>;
  private readonly scored: LRUCache<string, TermScores>;
  private readonly averageLengths: () => number[];

  constructor(source: PostingSource, synonyms: readonly string[][]) {
    this.synonyms = synonymTable(synonyms);
    this.source = source;
    this.averageLengths = lazy(() => this.measureFields());
    this.scored = new LRUCache({
      maxSize: CACHED_POSTINGS,
      sizeCalculation: ({ passages }) => passages.length + 200,
      memoMethod: (term) => this.score(term),
    });
  }

  get passageCount(): number {
    return this.source.passages().length / PASSAGE.width;
  }

  has(term: string): boolean {
    return this.source.frequency(term) > 0;
  }

  passage(passage: number, column: keyof typeof PASSAGE): number {
    return at(this.source.passages(), passage * PASSAGE.width + PASSAGE[column]);
  }

  scores(term: string): TermScores {
    return this.scored.memo(term);
  }

  private fieldOf(passage: number): number {
    const section = this.passage(passage, "section");
    return section === TITLE_SECTION ? 0 : section === FACTS_SECTION ? 1 : 2;
  }

  private measureFields(): number[] {
    const totals = FIELDS.map(() => ({ terms: 0, passages: 0 }));
    for (let passage = 0; passage < this.passageCount; passage++) {
      const total = at(totals, this.fieldOf(passage));
      total.terms += this.passage(passage, "terms");
      total.passages++;
    }
    return totals.map(({ terms, passages }) => terms / passages || 1);
  }

  private score(term: string): TermScores {
    const postings = this.source.postings(term);
    const passages = Int32Array.from(postings, postingPassage);
    const counts: Record<number, number>[] = FIELDS.map(() => ({}));
    const matching = FIELDS.map(() => 0);
    const documentIds: number[] = [];
    const fieldLength: number[][] = [];
    let nodes = 0;
    passages.forEach((passage, id) => {
      const field = this.fieldOf(passage);
      const length = this.passage(passage, "terms");
      at(counts, field)[id] = postingCount(at(postings, id));
      (matching[field] as number)++;
      documentIds.push(id);
      fieldLength.push([length, length, length]);
      if (id === 0 || this.passage(passage, "node") !== this.passage(at(passages, id - 1), "node")) nodes++;
    });
    const saved: AsPlainObject = {
      serializationVersion: 2,
      documentCount: this.passageCount,
      nextId: passages.length,
      documentIds,
      fieldIds: { title: 0, facts: 1, body: 2 },
      fieldLength: fieldLength as unknown as AsPlainObject["fieldLength"],
      averageFieldLength: this.averageLengths(),
      storedFields: {},
      index: [[term, { ...counts } as unknown as AsPlainObject["index"][number][1]]],
    };
    // Rarity is counted over nodes, so that one long node does not make its own words common.
    // Each field's boost therefore cancels the idf that MiniSearch counts over passages.
    const boostOf = (field: number, weight: number): number =>
      weight / inverseFrequency(this.passageCount, at(matching, field));
    const boost = { title: boostOf(0, TITLE_WEIGHT), facts: boostOf(1, FACTS_WEIGHT), body: boostOf(2, 1) };
    const engine = MiniSearch.loadJS(saved, {
      fields: [...FIELDS],
      tokenize: (text) => [text],
      processTerm: (text) => text,
      autoVacuum: false,
    });
    const strengths = new Float32Array(passages.length);
    for (const { id, score } of engine.search(term, { boost, bm25: { k: SATURATION, b: LENGTH_NORMALISATION, d: 0 } }))
      strengths[id] = score;
    return { idf: inverseFrequency(this.source.nodeCount, nodes), passages, strengths };
  }
}
