// Where one term is used, and how strongly: BM25 for each passage, and for each document.
import { lazy } from "../../base/collections.js";
import { type Corpus, FIELD, type Postings } from "./corpus.js";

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

/** One spelling of a term, and what a use of it counts for. */
export interface Spelling {
  postings: Postings;
  weight: number;
}

/** The lists have an entry for each passage, ordered by node, with a node's title and facts before its text. */
export class TermUses {
  readonly nodes: Int32Array;
  readonly passages: Int32Array;
  readonly documents: Int32Array;
  readonly fields: Uint8Array;
  readonly strengths: Float32Array;
  readonly nodeCount: number;
  /** How strongly each document that has the term has it. */
  readonly byDocument: () => Map<number, number>;

  constructor(corpus: Corpus, spellings: readonly Spelling[]) {
    const { passageLengths, documentLength } = corpus.totals();
    const { postings, weights } = merged(spellings);
    const { nodes, documents, fields, counts, lengths } = postings;
    this.nodes = nodes;
    this.passages = postings.passages;
    this.documents = documents;
    this.fields = fields;
    this.strengths = new Float32Array(nodes.length);
    let nodeCount = 0;
    for (let i = 0; i < nodes.length; i++) {
      const field = fields[i] as number;
      const strength = saturated(counts[i] as number, (lengths[i] as number) / (passageLengths[field] as number));
      this.strengths[i] = (weights?.[i] ?? 1) * (FIELD_WEIGHTS[field] as number) * strength;
      if (i === 0 || nodes[i] !== nodes[i - 1]) nodeCount++;
    }
    this.nodeCount = nodeCount;
    this.byDocument = lazy(() => {
      const held = new Map<number, number>();
      for (let i = 0, count = 0; i < documents.length; i++) {
        const document = documents[i] as number;
        count += (weights?.[i] ?? 1) * (counts[i] as number);
        if (documents[i + 1] === document) continue;
        held.set(document, (held.get(document) ?? 0) + count);
        count = 0;
      }
      for (const [document, count] of held)
        held.set(document, saturated(count, corpus.documentLength(document) / documentLength));
      return held;
    });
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
    return this.byDocument().get(document) ?? 0;
  }

  /** The position of the node's first entry, if it has one. */
  firstOf(node: number): number {
    let [low, high] = [0, this.nodes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.nodes[middle] as number) < node) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** One ordered list. A passage that has several spellings counts for its weightiest. */
function merged(spellings: readonly Spelling[]): { postings: Postings; weights?: Float32Array } {
  const [only] = spellings;
  if (only && spellings.length === 1 && only.weight === 1 && isOrdered(only.postings)) return only;
  const all = spellings.toSorted((a, b) => b.weight - a.weight);
  const joined = concatenated(all.map(({ postings }) => postings));
  const joinedWeights = new Float32Array(joined.nodes.length);
  let start = 0;
  for (const { postings, weight } of all) {
    joinedWeights.fill(weight, start);
    start += postings.nodes.length;
  }
  const order = Array.from(joined.nodes.keys())
    .sort((a, b) => compareEntries(joined, a, b))
    .filter((entry, i, sorted) => i === 0 || compareEntries(joined, sorted[i - 1] as number, entry) !== 0);
  const postings = emptyPostings(order.length);
  for (const column of COLUMNS) pick(joined[column], order, postings[column]);
  return { postings, weights: pick(joinedWeights, order, new Float32Array(order.length)) };
}

const COLUMNS = ["passages", "nodes", "documents", "fields", "counts", "lengths"] as const;

function emptyPostings(size: number): Postings {
  const integers = (): Int32Array => new Int32Array(size);
  const [fields, counts] = [new Uint8Array(size), new Uint8Array(size)];
  return { passages: integers(), nodes: integers(), documents: integers(), lengths: integers(), fields, counts };
}

function concatenated(lists: readonly Postings[]): Postings {
  const joined = emptyPostings(lists.reduce((size, { nodes }) => size + nodes.length, 0));
  let start = 0;
  for (const postings of lists) {
    for (const column of COLUMNS) joined[column].set(postings[column], start);
    start += postings.nodes.length;
  }
  return joined;
}

function pick<List extends Int32Array | Uint8Array | Float32Array>(from: List, order: number[], into: List): List {
  for (let i = 0; i < order.length; i++) into[i] = from[order[i] as number] as number;
  return into;
}

function compareEntries({ nodes, fields, passages }: Postings, a: number, b: number): number {
  return (
    (nodes[a] as number) - (nodes[b] as number) ||
    (fields[a] as number) - (fields[b] as number) ||
    (passages[a] as number) - (passages[b] as number)
  );
}

function isOrdered(postings: Postings): boolean {
  for (let i = 1; i < postings.nodes.length; i++) if (compareEntries(postings, i - 1, i) > 0) return false;
  return true;
}
