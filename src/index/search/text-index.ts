// One term at a time: only the postings of a question's own terms are read and scored, never the whole index.
import { LRUCache } from "lru-cache";
import { remembering } from "../../base/collections.js";
import { RangeSet } from "../../base/range-set.js";
import { inverseFrequency } from "../../base/text/bm25.js";
import { synonymTable } from "../../base/text/thesaurus.js";
import { type Corpus, FIELD } from "./corpus.js";
import { mergedUses, TermUses, type Weighted } from "./term-uses.js";

/** Each takes about 25 bytes. */
const CACHED_POSTINGS = 1_000_000;

/** A term of the index, and what a use of it counts for, against 1 for the word that was asked. */
export interface Variant {
  term: string;
  weight: number;
}

export class TextIndex {
  readonly corpus: Corpus;
  /** The project's own, from `retriever.yaml`. */
  readonly synonyms: Map<string, string[]>;
  /** How many passages have the term. It reads no postings. */
  readonly frequency: (term: string) => number = remembering((term) => this.corpus.frequency(term));
  private readonly cached: LRUCache<string, TermUses> = new LRUCache({
    maxSize: CACHED_POSTINGS,
    sizeCalculation: ({ nodes }) => nodes.length + 100,
  });

  constructor(corpus: Corpus, synonyms: readonly string[][]) {
    this.synonyms = synonymTable(synonyms);
    this.corpus = corpus;
  }

  has(term: string): boolean {
    return this.frequency(term) > 0;
  }

  /** Counted over nodes, so that one long node does not make its own words common. */
  idf(term: string): number {
    return inverseFrequency(this.corpus.totals().nodes, this.uses(term).nodeCount);
  }

  uses(term: string): TermUses {
    return this.remembered(term, () => ({ postings: this.corpus.uses(term) }));
  }

  /** The uses of several terms, as if they were one. */
  usesOfAny(variants: readonly Variant[]): TermUses {
    const [only] = variants;
    if (variants.length === 1 && only?.weight === 1) return this.uses(only.term);
    const key = variants.map(({ term, weight }) => `${term} ${weight}`).join("\n");
    return this.remembered(key, () =>
      mergedUses(variants.map(({ term, weight }) => ({ postings: this.uses(term).postings, weight }))),
    );
  }

  /** The indices of the nodes that have every one of the terms. */
  nodesWithAll(terms: readonly string[]): number[] {
    const [rarest, ...others] = terms.toSorted((a, b) => this.frequency(a) - this.frequency(b));
    let nodes = rarest === undefined ? [] : [...new Set(this.uses(rarest).nodes)];
    for (const term of others) {
      if (!nodes.length) break;
      const uses = this.uses(term);
      nodes = nodes.filter((node) => uses.inNode(node) > 0);
    }
    return nodes;
  }

  /** The indices of the nodes that have any of the terms in their title. */
  titledWith(terms: readonly string[]): RangeSet {
    const titled = ({ nodes, fields }: TermUses): RangeSet =>
      RangeSet.of(nodes.filter((_, i) => fields[i] === FIELD.title));
    return RangeSet.union(terms.map((term) => titled(this.uses(term))));
  }

  private remembered(key: string, read: () => Weighted): TermUses {
    const uses = this.cached.get(key) ?? new TermUses(this.corpus, read());
    this.cached.set(key, uses);
    return uses;
  }
}
