// Where one term is used, and how strongly: BM25 for each passage, and for each document.
import { lazy } from "../../base/collections.js";
import { type Corpus, emptyPostings, FIELD, type Postings } from "./corpus.js";
import { ScoreMap } from "./score-map.js";

/** BM25's usual k1 and b, and the weights of a title, of facts and of text. */
const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.75;
const FIELD_WEIGHTS = [1.3, 0.7, 1];
/** What a term earns in the weaker of a node's head and its text, when both have it. */
const SECOND_FIELD_SHARE = 0.4;

export function inverseFrequency(total: number, matching: number): number {
  return Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
}

/** BM25 without its idf: 1 for one use in a text of average length. */
function saturated(count: number, relativeLength: number): number {
  const half = SATURATION * (1 - LENGTH_NORMALISATION + LENGTH_NORMALISATION * relativeLength);
  return (count * (SATURATION + 1)) / (count + half);
}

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
  readonly strengths: Float32Array;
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
    this.strengths = passageStrengths(uses, corpus.totals().passageLengths);
    this.nodeCount = countRuns(postings.nodes);
    this.byDocument = lazy(() => documentStrengths(uses, corpus));
  }

  /** 0 when the node lacks the term, and about 1 for an ordinary use. */
  inNode(node: number): number {
    let head = 0;
    let text = 0;
    for (let i = this.firstOf(node); this.nodes[i] === node; i++) {
      if (this.fields[i] === FIELD.text) text = Math.max(text, this.strengths[i] as number);
      else head = Math.max(head, this.strengths[i] as number);
    }
    return head + beyondHead(head, text);
  }

  inTitle(node: number): number {
    const first = this.firstOf(node);
    return this.nodes[first] === node && this.fields[first] === FIELD.title ? (this.strengths[first] as number) : 0;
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
  const strengths = new ScoreMap();
  const meanLength = corpus.totals().documentLength;
  for (const document of totals.keys)
    strengths.add(document, saturated(totals.get(document), corpus.documentLength(document) / meanLength));
  return strengths;
}

function countRuns(numbers: Int32Array): number {
  let runs = Math.min(1, numbers.length);
  for (let i = 1; i < numbers.length; i++) if (numbers[i] !== numbers[i - 1]) runs++;
  return runs;
}

/** Several spellings of a term as one list. A passage that has several counts for its weightiest. */
export function mergedUses(spellings: readonly { postings: Postings; weight: number }[]): Weighted {
  const lists: Required<Weighted>[] = spellings
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ postings, weight }) => ({ postings, weights: new Float32Array(postings.nodes.length).fill(weight) }));
  return lists.length > 0 ? lists.reduce(union) : { postings: emptyPostings(0) };
}

/** Where both have a passage, the entry is the first's. */
function union(first: Required<Weighted>, second: Required<Weighted>): Required<Weighted> {
  const [a, b] = [first.postings.passages, second.postings.passages];
  // A position in the first list, or the complement of one in the second.
  const places = new Int32Array(a.length + b.length);
  let size = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const lead = i === a.length ? 1 : j === b.length ? -1 : (a[i] as number) - (b[j] as number);
    if (lead === 0) j++;
    places[size++] = lead <= 0 ? i++ : ~j++;
  }
  const all = { postings: emptyPostings(size), weights: new Float32Array(size) };
  gather(all, places, first, second);
  return all;
}

function gather(
  into: Required<Weighted>,
  places: Int32Array,
  first: Required<Weighted>,
  second: Required<Weighted>,
): void {
  const { passages, nodes, documents, fields, counts, lengths } = into.postings;
  for (let i = 0; i < passages.length; i++) {
    const place = places[i] as number;
    const { postings, weights } = place < 0 ? second : first;
    const entry = place < 0 ? ~place : place;
    passages[i] = postings.passages[entry] as number;
    nodes[i] = postings.nodes[entry] as number;
    documents[i] = postings.documents[entry] as number;
    fields[i] = postings.fields[entry] as number;
    counts[i] = postings.counts[entry] as number;
    lengths[i] = postings.lengths[entry] as number;
    into.weights[i] = weights[entry] as number;
  }
}
