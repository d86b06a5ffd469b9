import { at, lazy, sum } from "../../base/collections.js";
import { hashOf } from "../../base/store/table.js";
import type { Span } from "../../base/text/passages.js";
import { type Corpus, type CorpusTotals, FIELD, type Postings } from "../search/corpus.js";
import { COUNT, NODE, PASSAGE, POSTING } from "./node-segment.js";
import type { NodeCollection } from "./node-writer.js";

const COUNT_MASK = 2 ** POSTING.bits - 1;
const FIELD_MASK = 2 ** PASSAGE.fieldBits - 1;

/** The inverted index, read from its segments a term at a time. */
export class StoredCorpus implements Corpus {
  protected readonly stored: NodeCollection;

  readonly totals: () => CorpusTotals = lazy(() => {
    const total = (count: number): number => this.stored.total(count);
    const [titles, documents] = [total(COUNT.titles), total(COUNT.documents)];
    const terms = Object.values(FIELD).map((field) => total(COUNT.terms + field));
    const passages = [titles, titles, total(COUNT.passages) - 2 * titles];
    const passageLengths = terms.map((count, field) => count / at(passages, field) || 1);
    return { nodes: total(COUNT.nodes), documents, passageLengths, documentLength: sum(terms) / documents || 1 };
  });

  constructor(nodes: NodeCollection) {
    this.stored = nodes;
  }

  frequency(term: string): number {
    const key = hashOf(term);
    return this.stored.count(({ terms }) => terms, key, POSTING);
  }

  /** In the order of the passages, and so of the nodes. */
  uses(term: string): Postings {
    const slices = this.stored.select(({ terms }) => terms, hashOf(term), POSTING);
    const length = sum(slices.map(({ values }) => values.length));
    const [passages, nodes] = [new Int32Array(length), new Int32Array(length)];
    const [documents, lengths] = [new Int32Array(length), new Int32Array(length)];
    const [fields, counts] = [new Uint8Array(length), new Uint8Array(length)];
    let use = 0;
    for (const { run, values } of slices) {
      const table = run.reader.passages;
      const [nodeShift, passageShift] = [at(run.shift, COUNT.nodes), at(run.shift, COUNT.passages)];
      for (let i = 0; i < values.length; i++, use++) {
        const posting = values[i] as number;
        const passage = posting >>> POSTING.bits;
        const row = passage * PASSAGE.width;
        const size = table.at(row + PASSAGE.size);
        passages[use] = passage + passageShift;
        nodes[use] = table.at(row + PASSAGE.node) + nodeShift;
        documents[use] = table.at(row + PASSAGE.document) + nodeShift;
        fields[use] = size & FIELD_MASK;
        lengths[use] = size >>> PASSAGE.fieldBits;
        counts[use] = posting & COUNT_MASK;
      }
    }
    return { passages, nodes, documents, fields, counts, lengths };
  }

  documentLength(document: number): number {
    const { reader, shift } = this.stored.runAt(COUNT.nodes, document);
    return reader.nodes.at((document - at(shift, COUNT.nodes)) * NODE.width + NODE.length);
  }

  span(passage: number): Span & { section: number } {
    const { reader, shift } = this.stored.runAt(COUNT.passages, passage);
    const row = (passage - at(shift, COUNT.passages)) * 3;
    return { section: reader.spans.at(row) | 0, start: reader.spans.at(row + 1), end: reader.spans.at(row + 2) };
  }
}
