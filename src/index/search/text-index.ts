// One term at a time: only the postings of a question's own terms are read and scored, never the whole index.
import { LRUCache } from "lru-cache";
import { at, lazy } from "../../base/collections.js";
import { synonymTable } from "../../base/text/thesaurus.js";
import { FACTS_SECTION, PASSAGE, type PostingSource, postingCount, postingPassage, TITLE_SECTION } from "./postings.js";
import { FIELDS, inverseFrequency, Strengths, shapeOf } from "./strengths.js";

/** Each takes 8 bytes. A larger graph's terms have longer lists; a small graph gains nothing from more room. */
const CACHED_POSTINGS = { least: 1_000_000, perNode: 100, most: 4_000_000 };

/** The passages that have a term, in order, and how strongly each has it. */
export interface TermScores {
  idf: number;
  passages: Int32Array;
  /** BM25 without its idf, times the field's weight: about 1 for one use in a passage of average length. */
  strengths: Float32Array;
}

export class TextIndex {
  readonly source: PostingSource;
  /** The project's own, from `retriever.yaml`. */
  readonly synonyms: Map<string, string[]>;
  private readonly scored: LRUCache<string, TermScores>;
  private readonly strengths: () => Strengths;

  constructor(source: PostingSource, synonyms: readonly string[][]) {
    this.synonyms = synonymTable(synonyms);
    this.source = source;
    this.strengths = lazy(() => new Strengths(averageLengths(source.passages())));
    const { least, perNode, most } = CACHED_POSTINGS;
    this.scored = new LRUCache({
      maxSize: Math.min(most, Math.max(least, perNode * source.nodeCount)),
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

  /** In order. It scores nothing. */
  nodesWithAll(terms: readonly string[]): number[] {
    const table = this.source.passages();
    const held = new Uint16Array(this.source.nodeCount);
    const nodes: number[] = [];
    terms.forEach((term, before) => {
      const postings = this.source.postings(term);
      for (let i = 0; i < postings.length; i++) {
        const node = table[postingPassage(postings[i] as number) * PASSAGE.width] as number;
        if (held[node] === before && ++held[node] === terms.length) nodes.push(node);
      }
    });
    return nodes;
  }

  private score(term: string): TermScores {
    const table = this.source.passages();
    const postings = this.source.postings(term);
    const passages = new Int32Array(postings.length);
    const shapes = new Uint32Array(postings.length);
    // Rarity is counted over nodes, so that one long node does not make its own words common.
    let nodes = 0;
    for (let i = 0, lastNode = -1; i < postings.length; i++) {
      const posting = postings[i] as number;
      const row = postingPassage(posting) * PASSAGE.width;
      passages[i] = postingPassage(posting);
      shapes[i] = shapeOf(fieldAt(table, row), postingCount(posting), table[row + PASSAGE.terms] as number);
      if (table[row + PASSAGE.node] !== lastNode) nodes++;
      lastNode = table[row + PASSAGE.node] as number;
    }
    return { idf: inverseFrequency(this.source.nodeCount, nodes), passages, strengths: this.strengths().of(shapes) };
  }
}

function fieldAt(table: Int32Array, row: number): number {
  const section = table[row + PASSAGE.section];
  return section === TITLE_SECTION ? 0 : section === FACTS_SECTION ? 1 : 2;
}

function averageLengths(table: Int32Array): number[] {
  const totals = FIELDS.map(() => ({ terms: 0, passages: 0 }));
  for (let row = 0; row < table.length; row += PASSAGE.width) {
    const total = at(totals, fieldAt(table, row));
    total.terms += table[row + PASSAGE.terms] as number;
    total.passages++;
  }
  return totals.map(({ terms, passages }) => terms / passages || 1);
}
