// How the vectors of a document and of its chunks are made, and how they lie in a segment.
import { at } from "../../base/collections.js";
import { isProductOrDocumentation } from "../../base/path-kinds.js";
import { type BlockContent, type Blocks, Column, ColumnWriter } from "../../base/store/blocks.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";
import type { GraphNode } from "../graph/model.js";
import { type Chunk, type DocumentVectors, FIELD, VECTOR_SCALE } from "../search/corpus.js";
import { addWord, dimensions, lengthOf, wordRowOf } from "../search/word-vectors.js";

/** A chunk is passages in a row, until it has this many different words: a small function says too little alone. */
const CHUNK_WORDS = 24;
/** A row has a chunk's first and last node, each less its document, and then four coordinates to a number. */
const NODE_NUMBERS = 2;
const NOT_LOOKED_UP = -2;

/** `words` are ids in the vocabulary. */
export interface EncodedPassage {
  node: number;
  field: number;
  words: Uint32Array;
}

export function hasVectors({ location }: Omit<GraphNode, "index">): boolean {
  return !location || isProductOrDocumentation(location.path);
}

export class VectorWriter {
  private readonly vocabulary: Vocabulary;
  private readonly rows = new ColumnWriter();
  /** By node: where its rows end. */
  private readonly ends = new ColumnWriter();
  /** By term id. Most terms are only in text that gets no vectors, and are never looked up. */
  private readonly wordRows: number[] = [];
  /** Of the chunk at hand: how often it has each word's row, and which rows it has. */
  private readonly counts = new Uint32Array(2 ** 16);
  private readonly used: number[] = [];
  private readonly vector = new Float32Array(dimensions());
  private readonly whole = new Float32Array(dimensions());
  private readonly bytes = new Int8Array(dimensions());
  private readonly packed = new Uint32Array(this.bytes.buffer);

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Once for each node, in order. Only a document has passages. Its own title and facts count in each chunk. */
  add(document: number, all: readonly EncodedPassage[]): void {
    if (all.length > 0) this.addChunks(document, all);
    this.ends.push(this.rows.length);
  }

  blocks(): BlockContent {
    return { vectors: this.rows.bytes(), "vectors.ends": this.ends.bytes() };
  }

  private addChunks(document: number, all: readonly EncodedPassage[]): void {
    const name = all.filter(({ node, field }) => node === document && field !== FIELD.text);
    const body = all.filter((passage) => passage.field !== FIELD.facts && !name.includes(passage));
    const passages = body.length ? body : name.splice(0, 1);
    const whole = this.whole.fill(0);
    let [first, chunks] = [0, 0];
    passages.forEach(({ node, words }, i) => {
      this.count(words);
      if (this.used.length < CHUNK_WORDS && i < passages.length - 1) return;
      for (const part of name) this.count(part.words);
      const vector = this.take();
      for (let d = 0; d < whole.length; d++) whole[d] = (whole[d] as number) + (vector[d] as number);
      this.write(at(passages, first).node - document, node - document, vector);
      first = i + 1;
      chunks++;
    });
    if (chunks > 1) this.write(0, 0, whole);
  }

  private count(words: Uint32Array): void {
    const { terms, termStarts, termIds } = this.vocabulary;
    const { wordRows, counts, used } = this;
    while (wordRows.length < terms.length) wordRows.push(NOT_LOOKED_UP);
    for (let w = 0; w < words.length; w++) {
      const word = words[w] as number;
      for (let i = termStarts[word] as number, end = termStarts[word + 1] as number; i < end; i++) {
        const term = termIds[i] as number;
        if (wordRows[term] === NOT_LOOKED_UP) wordRows[term] = wordRowOf(at(terms, term));
        const row = wordRows[term] as number;
        if (row >= 0 && (counts[row] as number)++ === 0) used.push(row);
      }
    }
  }

  private take(): Float32Array {
    this.vector.fill(0);
    for (const row of this.used.splice(0)) {
      addWord(this.vector, row, this.counts[row] as number, "text");
      this.counts[row] = 0;
    }
    return this.vector;
  }

  private write(first: number, last: number, vector: Float32Array): void {
    const scale = VECTOR_SCALE / (lengthOf(vector) || 1);
    const { bytes, packed } = this;
    for (let d = 0; d < vector.length; d++)
      bytes[d] = Math.max(-127, Math.min(127, Math.floor(scale * (vector[d] as number) + 0.5)));
    this.rows.push(first);
    this.rows.push(last);
    for (let i = 0; i < packed.length; i++) this.rows.push(packed[i] as number);
  }
}

export class StoredVectors {
  private readonly rows: Column;
  private readonly ends: Column;

  constructor(blocks: Blocks) {
    this.rows = new Column(blocks, "vectors");
    this.ends = new Column(blocks, "vectors.ends");
  }

  /** Of the node in this row of the segment, whose index is `document`. */
  of(row: number, document: number): DocumentVectors | undefined {
    const [start, end] = [row && this.ends.at(row - 1), this.ends.at(row)];
    if (start === end) return undefined;
    const numbers = this.rows.slice(start, end);
    const all: Chunk[] = [];
    for (let i = 0; i < numbers.length; i += NODE_NUMBERS + dimensions() / 4) {
      all.push({
        first: document + ((numbers[i] as number) | 0),
        last: document + ((numbers[i + 1] as number) | 0),
        vector: new Int8Array(numbers.buffer, numbers.byteOffset + 4 * (i + NODE_NUMBERS), dimensions()),
      });
    }
    return { chunks: all.length > 1 ? all.slice(0, -1) : all, whole: at(all, all.length - 1).vector };
  }
}
