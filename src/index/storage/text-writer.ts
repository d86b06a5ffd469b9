// Inverts the text of one segment's nodes. It knows nothing else of them, so that it can run on another thread.
import { at, withRoom } from "../../base/collections.js";
import { type BlockContent, ColumnWriter } from "../../base/store/blocks.js";
import type { Counts } from "../../base/store/collection.js";
import { SignatureWriter } from "../../base/store/signatures.js";
import { hashOf, TableWriter } from "../../base/store/table.js";
import type { Vocabulary } from "../../base/text/vocabulary.js";
import { PASSAGE, POSTING } from "./node-segment.js";
import { type EncodedPassage, VectorWriter } from "./vectors.js";

const MAX_COUNT = 2 ** POSTING.bits - 1;

/** One unit's text. Nodes are numbered from the unit's first. */
export interface UnitText {
  /** By node: its document. */
  documents: number[];
  /** By node: all the text that a quotation or a wildcard may match. */
  verbatim: string[][];
  /** The documents that get word vectors. */
  withVectors: number[];
  /** By passage, in the order of the nodes. */
  texts: string[];
  nodes: number[];
  fields: number[];
}

export interface InvertedText {
  blocks: BlockContent;
  /** After each unit: how many terms each field has had. */
  terms: Counts[];
}

export class TextWriter {
  private readonly vectors: VectorWriter;
  private readonly passages = new ColumnWriter();
  /** By node: how many terms it has as a document. */
  private readonly lengths = new ColumnWriter();
  private readonly terms = new TableWriter();
  private readonly signatures = new SignatureWriter();
  private readonly totals: Counts[] = [];
  /** By term id: one more than its list's number, and its count in the passage at hand. */
  private termLists: Uint32Array = new Uint32Array();
  private termCounts: Uint32Array = new Uint32Array();

  /** The segments of one update share a vocabulary, so that each word is stemmed once. */
  constructor(private readonly vocabulary: Vocabulary) {
    this.vectors = new VectorWriter(vocabulary);
  }

  add({ documents, verbatim, withVectors, texts, nodes, fields }: UnitText): void {
    for (const parts of verbatim) this.signatures.add(parts);
    const first = this.lengths.length;
    const totals = [...(this.totals.at(-1) ?? [0, 0, 0])];
    const lengths = documents.map(() => 0);
    const passagesOf = new Map(withVectors.map((document): [number, EncodedPassage[]] => [document, []]));
    const encoded = texts.map((text) => this.vocabulary.encode(text));
    this.vocabulary.stemNewWords();
    this.termLists = withRoom(this.termLists, this.vocabulary.terms.length);
    this.termCounts = withRoom(this.termCounts, this.vocabulary.terms.length);
    encoded.forEach((words, i) => {
      const [node, field] = [at(nodes, i), at(fields, i)];
      const document = at(documents, node);
      const length = this.invert(words, this.passages.length / PASSAGE.width);
      this.passages.push(first + node);
      this.passages.push(first + document);
      this.passages.push((length << PASSAGE.fieldBits) | field);
      (totals[field] as number) += length;
      (lengths[document] as number) += length;
      passagesOf.get(document)?.push({ node, field, words });
    });
    lengths.forEach((length, node) => {
      this.lengths.push(length);
      this.vectors.add(node, passagesOf.get(node) ?? []);
    });
    this.totals.push(totals);
  }

  finish(): InvertedText {
    const blocks = {
      passages: this.passages.bytes(),
      lengths: this.lengths.bytes(),
      ...this.vectors.blocks(),
      ...this.terms.blocks("terms"),
      ...this.signatures.blocks("signatures"),
    };
    return { blocks, terms: this.totals };
  }

  /** Returns how many terms the passage has. */
  private invert(words: Uint32Array, passage: number): number {
    const { terms, termStarts, termIds } = this.vocabulary;
    const { termLists, termCounts } = this;
    const distinct: number[] = [];
    let length = 0;
    for (let w = 0; w < words.length; w++) {
      const word = words[w] as number;
      for (let i = termStarts[word] as number, end = termStarts[word + 1] as number; i < end; i++, length++) {
        const term = termIds[i] as number;
        if (termCounts[term] === 0) distinct.push(term);
        if (termCounts[term] !== MAX_COUNT) (termCounts[term] as number)++;
      }
    }
    for (const term of distinct) {
      termLists[term] ||= this.terms.listOf(hashOf(at(terms, term))) + 1;
      this.terms.append(termLists[term] - 1, (passage << POSTING.bits) | (termCounts[term] as number));
      termCounts[term] = 0;
    }
    return length;
  }
}
