// Inverts the text of one segment's nodes. It knows nothing else of them, so that it can run on another thread.
import { at } from "../../base/collections.js";
import { type BlockContent, ColumnWriter } from "../../base/store/blocks.js";
import type { Counts } from "../../base/store/collection.js";
import { hashOf, TableWriter } from "../../base/store/table.js";
import { LINE_END } from "../../base/text/vocabulary.js";
import type { Lexicon } from "../graph/mentions.js";
import { EVEN, PASSAGE, POSTING, WORD_USE } from "./node-segment.js";
import { type EncodedPassage, VectorWriter } from "./vectors.js";

const MAX_COUNT = 2 ** POSTING.bits - 1;

/** One unit's text. Nodes are numbered from the unit's first. */
export interface UnitText {
  /** By node: its document. */
  documents: number[];
  /** The documents that get word vectors. */
  withVectors: number[];
  /** By passage, in the order of the nodes. */
  texts: string[];
  nodes: number[];
  fields: number[];
  /** Where mentions are looked for: some of the passages, and some titles. */
  prosePassages: number[];
  proseTitles: string[];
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
  private readonly words = new TableWriter();
  private readonly totals: Counts[] = [];
  /** By term id: one more than its list's number, and its count in the passage at hand. */
  private termLists = new Uint32Array();
  private termCounts = new Uint8Array();
  /** By word id: the same, with its count in the prose of the unit at hand, whose words are `proseWords`. */
  private wordLists = new Uint32Array();
  private wordCounts = new Uint32Array();
  private readonly proseWords: number[] = [];

  /** The segments of one update share a lexicon, so that each word is stemmed once. */
  constructor(private readonly lexicon: Lexicon) {
    this.vectors = new VectorWriter(lexicon);
  }

  add({ documents, withVectors, texts, nodes, fields, prosePassages, proseTitles }: UnitText): void {
    const first = this.lengths.length;
    const totals = [...(this.totals.at(-1) ?? [0, 0, 0])];
    const lengths = documents.map(() => 0);
    const passagesOf = new Map(withVectors.map((document): [number, EncodedPassage[]] => [document, []]));
    const encoded = texts.map((text) => this.lexicon.encode(text));
    this.lexicon.stemNewWords();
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
    for (const passage of prosePassages) this.noteProse(at(encoded, passage));
    for (const title of proseTitles) this.noteProse(this.lexicon.encode(title));
    this.addProseWords(this.totals.length);
    this.totals.push(totals);
  }

  finish(): InvertedText {
    const blocks = {
      passages: this.passages.bytes(),
      lengths: this.lengths.bytes(),
      ...this.vectors.blocks(),
      ...this.terms.blocks("terms"),
      ...this.words.blocks("words"),
    };
    return { blocks, terms: this.totals };
  }

  /** Returns how many terms the passage has. */
  private invert(words: Uint32Array, passage: number): number {
    const { terms, termStarts, termIds } = this.lexicon;
    if (this.termLists.length < terms.length) {
      this.termLists = grown(this.termLists, terms.length);
      this.termCounts = new Uint8Array(this.termLists.length);
    }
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

  private noteProse(words: Uint32Array): void {
    if (this.wordCounts.length < this.lexicon.words.size)
      this.wordCounts = grown(this.wordCounts, this.lexicon.words.size);
    for (let i = 0; i < words.length; i++) {
      const word = words[i] as number;
      if (word !== LINE_END && (this.wordCounts[word] as number)++ === 0) this.proseWords.push(word);
    }
  }

  private addProseWords(unit: number): void {
    const even = (unit << WORD_USE.bits) | EVEN;
    if (this.wordLists.length < this.wordCounts.length) this.wordLists = grown(this.wordLists, this.wordCounts.length);
    for (const id of this.proseWords.splice(0)) {
      const { key, innerKeys, isCapitalised } = this.lexicon.describe(id);
      const count = Math.min(this.wordCounts[id] as number, EVEN - 1);
      this.wordLists[id] ||= this.words.listOf(key) + 1;
      this.words.append(this.wordLists[id] - 1, isCapitalised ? even + count : even - count);
      for (const inner of innerKeys) this.words.add(inner, even);
      this.wordCounts[id] = 0;
    }
  }
}

function grown(numbers: Uint32Array, length: number): Uint32Array<ArrayBuffer> {
  const longer = new Uint32Array(length * 2);
  longer.set(numbers);
  return longer;
}
