// Where one term is used, and how strongly: BM25 for each passage, and for each document.
import { at, lazy, sum } from "../../base/collections.js";
import { saturated } from "../../base/text/bm25.js";
import { type Corpus, emptyPostings, FIELD, type Postings } from "./corpus.js";
import { ScoreMap } from "./score-map.js";

/** Of a title, of facts and of text. */
const FIELD_WEIGHTS = [1.3, 0.7, 1];
/** What a term earns in the weaker of a node's head and its text, when both have it. */
const SECOND_FIELD_SHARE = 0.4;
/** After every real one. */
const NO_PASSAGE = 2 ** 31 - 1;

/** What a use in a node's text adds to what its head has earned. */
export function beyondHead(head: number, text: number): number {
  return Math.max(head, text) + SECOND_FIELD_SHARE * Math.min(head, text) - head;
}

/** A term's uses, or those of several. Without `weights`, each counts for 1. */
export interface Weighted {
  postings: Postings;
  weights?: Float32Array;
}

/** The lists have an entry for each passage, ordered by node, with a node's title and facts before its text. */
export class TermUses {
  readonly postings: Postings;
  readonly nodes: Int32Array;
  readonly passages: Int32Array;
  readonly documents: Int32Array;
  readonly fields: Uint8Array;
  readonly strengths: () => Float32Array;
  readonly nodeCount: number;
  /** How strongly each document that has the term has it. */
  readonly byDocument: () => ScoreMap;

  constructor(corpus: Corpus, uses: Weighted) {
    const { postings } = uses;
    this.postings = postings;
    this.nodes = postings.nodes;
    this.passages = postings.passages;
    this.documents = postings.documents;
    this.fields = postings.fields;
    this.strengths = lazy(() => passageStrengths(uses, corpus.totals().passageLengths));
    this.nodeCount = countRuns(postings.nodes);
    this.byDocument = lazy(() => documentStrengths(uses, corpus));
  }

  /** 0 when the node lacks the term, and about 1 for an ordinary use. */
  inNode(node: number): number {
    let head = 0;
    let text = 0;
    for (let i = this.firstOf(node); this.nodes[i] === node; i++) {
      if (this.fields[i] === FIELD.text) text = Math.max(text, this.strengths()[i] as number);
      else head = Math.max(head, this.strengths()[i] as number);
    }
    return head + beyondHead(head, text);
  }

  inTitle(node: number): number {
    const first = this.firstOf(node);
    return this.nodes[first] === node && this.fields[first] === FIELD.title ? (this.strengths()[first] as number) : 0;
  }

  inDocument(document: number): number {
    return this.byDocument().get(document);
  }

  /** The position of the node's first entry, if it has one. */
  firstOf(node: number): number {
    let low = 0;
    for (let high = this.nodes.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((this.nodes[middle] as number) < node) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function passageStrengths({ postings, weights }: Weighted, meanLengths: number[]): Float32Array {
  const { fields, counts, lengths } = postings;
  const strengths = new Float32Array(fields.length);
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i] as number;
    const strength = saturated(counts[i] as number, (lengths[i] as number) / (meanLengths[field] as number));
    strengths[i] = (weights ? (weights[i] as number) : 1) * (FIELD_WEIGHTS[field] as number) * strength;
  }
  return strengths;
}

function documentStrengths({ postings: { documents, counts }, weights }: Weighted, corpus: Corpus): ScoreMap {
  const totals = new ScoreMap();
  for (let i = 0; i < documents.length; ) {
    const document = documents[i] as number;
    let count = 0;
    for (; i < documents.length && documents[i] === document; i++)
      count += (weights ? (weights[i] as number) : 1) * (counts[i] as number);
    totals.add(document, count);
  }
  const meanLength = corpus.totals().documentLength;
  return totals.update((count, document) => saturated(count, corpus.documentLength(document) / meanLength));
}

function countRuns(numbers: Int32Array): number {
  let runs = Math.min(1, numbers.length);
  for (let i = 1; i < numbers.length; i++) if (numbers[i] !== numbers[i - 1]) runs++;
  return runs;
}

/** Several spellings of a term as one list. A passage that has several counts for its weightiest. */
export function mergedUses(spellings: readonly { postings: Postings; weight: number }[]): Weighted {
  const lists = spellings.toSorted((a, b) => b.weight - a.weight);
  const most = sum(lists.map(({ postings }) => postings.passages.length));
  const [all, weights, next] = [emptyPostings(most), new Float32Array(most), new Int32Array(lists.length)];
  const heads = Int32Array.from(lists, ({ postings }) => postings.passages[0] ?? NO_PASSAGE);
  let size = 0;
  for (let taken = 0; taken < most; taken++) {
    let lowest = 0;
    for (let i = 1; i < heads.length; i++) if ((heads[i] as number) < (heads[lowest] as number)) lowest = i;
    const { postings, weight } = at(lists, lowest);
    const entry = (next[lowest] as number)++;
    if (size === 0 || all.passages[size - 1] !== heads[lowest]) {
      weights[size] = weight;
      copyPosting(postings, entry, all, size++);
    }
    heads[lowest] = entry + 1 < postings.passages.length ? (postings.passages[entry + 1] as number) : NO_PASSAGE;
  }
  return { postings: firstPostings(all, size), weights };
}

function copyPosting(from: Postings, entry: number, to: Postings, place: number): void {
  to.passages[place] = from.passages[entry] as number;
  to.nodes[place] = from.nodes[entry] as number;
  to.documents[place] = from.documents[entry] as number;
  to.fields[place] = from.fields[entry] as number;
  to.counts[place] = from.counts[entry] as number;
  to.lengths[place] = from.lengths[entry] as number;
}

function firstPostings({ passages, nodes, documents, lengths, fields, counts }: Postings, size: number): Postings {
  return {
    passages: passages.subarray(0, size),
    nodes: nodes.subarray(0, size),
    documents: documents.subarray(0, size),
    lengths: lengths.subarray(0, size),
    fields: fields.subarray(0, size),
    counts: counts.subarray(0, size),
  };
}
