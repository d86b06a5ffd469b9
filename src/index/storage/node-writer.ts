// Writes a segment of nodes, and inverts their text as it goes.
import { at, remembering, unique } from "../../base/collections.js";
import { type BlockContent, ColumnWriter, jsonBytes, RecordsWriter } from "../../base/store/blocks.js";
import type { Collection, Counts, Format, SegmentWriter } from "../../base/store/collection.js";
import { extendHash, type Hash, hashOf, highHalf, lowHalf, TableWriter } from "../../base/store/table.js";
import { passagesOf } from "../../base/text/passages.js";
import { LINE_END } from "../../base/text/vocabulary.js";
import { Lexicon } from "../graph/mentions.js";
import { isExtracted, type NodeSpelling } from "../graph/model.js";
import { namesOf } from "../graph/names.js";
import { FIELD } from "../search/corpus.js";
import { factsText, titleText } from "../search/fields.js";
import {
  type Catalogue,
  EVEN,
  headJson,
  NAMED_LIST,
  NODE,
  NodeSegment,
  PASSAGE,
  POSTING,
  STARTS_NAME,
  type StoredNode,
  sectionsJson,
  TAGGED,
  type Tag,
  tagKey,
  WORD_USE,
} from "./node-segment.js";
import { type EncodedPassage, hasVectors, VectorWriter } from "./vectors.js";

const MAX_COUNT = 2 ** POSTING.bits - 1;

/** A unit is a source file's nodes, or some of a substrate file's. */
export type NodeCollection = Collection<StoredNode[], NodeSegment>;

/** The segments of one update share a lexicon, so that each word is stemmed once. */
export function nodeFormat(lexicon?: Lexicon): Format<StoredNode[], NodeSegment> {
  return {
    open: ({ blocks }) => new NodeSegment(blocks),
    read: (segment, [, first = 0], [, end = 0]) =>
      Array.from({ length: end - first }, (_, i) => {
        const head = segment.node(first + i, -1);
        return { head, sections: segment.sections(first + i, head) };
      }),
    writer: () => new NodeWriter(lexicon ?? new Lexicon()),
  };
}

/** The indices of the nodes that say what another says. */
export function repeatedIn(nodes: NodeCollection): number[] {
  const seen = new Map<Hash, number>();
  for (const { reader } of nodes.segments)
    for (const [digest, { length }] of reader.twins.entries()) seen.set(digest, (seen.get(digest) ?? 0) + length);
  const groups = [...seen].map(([digest, count]) =>
    count > 1 ? nodes.rows(({ twins }) => twins, digest, TAGGED) : [],
  );
  return groups.flatMap((twins) => (twins.length > 1 ? twins : [])).sort((a, b) => a - b);
}

interface DocumentText {
  /** In terms. */
  length: number;
  passages: EncodedPassage[];
}

class NodeWriter implements SegmentWriter<StoredNode[]> {
  private readonly lexicon: Lexicon;
  private readonly vectors: VectorWriter;
  private readonly heads = new RecordsWriter();
  private readonly texts = new RecordsWriter();
  private readonly nodes = new ColumnWriter();
  private readonly passages = new ColumnWriter();
  private readonly spans = new ColumnWriter();
  private readonly ids = new TableWriter();
  private readonly names = new TableWriter();
  private readonly tags = new TableWriter();
  private readonly twins = new TableWriter();
  private readonly terms = new TableWriter();
  private readonly words = new TableWriter();
  private readonly catalogue = { kind: new Set<string>(), label: new Set<string>(), prop: new Set<string>() };
  private readonly paths: string[][] = [];
  private readonly spellings: NodeSpelling[] = [];
  private readonly totals = { documents: 0, titles: 0, terms: [0, 0, 0] };
  private readonly tagLists = remembering((tag: string) =>
    remembering((value: string) => {
      if (tag in this.catalogue) this.catalogue[tag as keyof Catalogue].add(value);
      return this.tags.listOf(tagKey(tag as Tag, value));
    }),
  );
  /** By term id: one more than its list's number, and its count in the passage at hand. */
  private termLists = new Uint32Array();
  private termCounts = new Uint8Array();
  /** By word id: the same, with its count in the prose of the unit at hand, whose words are `proseWords`. */
  private wordLists = new Uint32Array();
  private wordCounts = new Uint32Array();
  private readonly proseWords: number[] = [];

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
    this.vectors = new VectorWriter(lexicon);
  }

  add(unit: StoredNode[]): Counts {
    const first = this.nodes.length / NODE.width;
    const files = new Map(unit.flatMap(({ head }, i) => (head.kind === "file" ? [[head.location?.path, i]] : [])));
    const documents = unit.map((): DocumentText => ({ length: 0, passages: [] }));
    unit.forEach((node, i) => {
      const document = (isExtracted(node.head) ? files.get(node.head.location?.path) : undefined) ?? i;
      if (document === i) this.totals.documents++;
      this.addHead(node, first + i);
      if (!node.head.stub) this.addText(node, first + i, first + document, at(documents, document));
    });
    unit.forEach(({ head }, i) => {
      const id = hashOf(head.id);
      this.ids.add(id, first + i);
      const { length, passages } = at(documents, i);
      for (const value of [lowHalf(id), highHalf(id), head.location ? 1 : 0, length]) this.nodes.push(value);
      this.vectors.add(first + i, passages.length > 0 && hasVectors(head) ? passages : []);
    });
    this.addProseWords(this.paths.length);
    this.paths.push(unique(unit.flatMap(({ head }) => head.location?.path || [])));
    const { titles, terms } = this.totals;
    return [first + unit.length, this.passages.length / PASSAGE.width, this.totals.documents, titles, ...terms];
  }

  size(): number {
    return this.heads.size + this.texts.size;
  }

  blocks(): BlockContent {
    const { kind, label, prop } = this.catalogue;
    return {
      nodes: this.nodes.bytes(),
      passages: this.passages.bytes(),
      spans: this.spans.bytes(),
      catalogue: jsonBytes({ kind: [...kind], label: [...label], prop: [...prop] } satisfies Catalogue),
      spellings: jsonBytes(this.spellings),
      paths: jsonBytes(this.paths),
      ...this.vectors.blocks(),
      ...this.heads.blocks("heads"),
      ...this.texts.blocks("texts"),
      ...this.ids.blocks("ids"),
      ...this.names.blocks("names"),
      ...this.tags.blocks("tags"),
      ...this.twins.blocks("twins"),
      ...this.terms.blocks("terms"),
      ...this.words.blocks("words"),
    };
  }

  private addHead(node: StoredNode, row: number): void {
    const { head, sections } = node;
    this.heads.add(headJson(head));
    this.spellings.push(head.stub ? [] : head.id.includes(" ") ? [head.title] : [head.title, head.id]);
    this.texts.add(sectionsJson(node));
    const tag = (tag: Tag, value: string): void => this.tags.append(this.tagLists(tag)(value), row);
    if (head.kind) tag("kind", head.kind);
    for (const label of head.labels) tag("label", label);
    for (const prop in head.props) tag("prop", prop);
    if (head.stub) tag("stub", "");
    if (head.location && head.kind === "file") tag("file", head.location.path);
    if (head.location) tag("path", head.location.path);
    else if (sections.length > 0) this.twins.add(hashOf(head.digest), row);
    for (const [key, rank] of namesOf(head)) {
      let hash: Hash | undefined;
      for (const word of key.split(" ")) {
        if (hash !== undefined) this.names.add(hash, (row << NAMED_LIST.bits) | STARTS_NAME);
        hash = hash === undefined ? hashOf(word) : extendHash(hash, hashOf(word));
      }
      this.names.add(hash as Hash, (row << NAMED_LIST.bits) | rank);
    }
  }

  private addText({ head, sections }: StoredNode, node: number, document: number, whole: DocumentText): void {
    const add = (text: string, field: number, isProse: boolean, section: number, start: number, end: number): void => {
      const words = this.lexicon.encode(text);
      const length = this.invert(words, this.passages.length / PASSAGE.width);
      if (isProse) this.noteProse(words);
      this.passages.push(node);
      this.passages.push(document);
      this.passages.push((length << PASSAGE.fieldBits) | field);
      this.spans.push(section);
      this.spans.push(start);
      this.spans.push(end);
      (this.totals.terms[field] as number) += length;
      whole.length += length;
      whole.passages.push({ node, field, words });
    };
    this.totals.titles++;
    add(titleText(head), FIELD.title, false, -2, 0, 0);
    add(factsText(head), FIELD.facts, false, -1, 0, 0);
    if (!head.location) this.noteProse(this.lexicon.encode(head.title));
    sections.forEach(({ text, fromSource }, section) => {
      for (const { start, end } of passagesOf(text))
        add(text.slice(start, end), FIELD.text, !fromSource, section, start, end);
    });
  }

  /** Returns how many terms the passage has. */
  private invert(words: Uint32Array, passage: number): number {
    const { terms, termStarts, termIds } = this.lexicon;
    if (this.termLists.length < terms.size) {
      this.termLists = grown(this.termLists, terms.size);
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
      termLists[term] ||= this.terms.listOf(hashOf(terms.word(term))) + 1;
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
