import { at, lazy, sum } from "../../base/collections.js";
import { IN_PAGE, ROW_BITS } from "../../base/store/blocks.js";
import type { Slice } from "../../base/store/collection.js";
import { hashOf } from "../../base/store/table.js";
import type { Span } from "../../base/text/passages.js";
import {
  type Corpus,
  type CorpusTotals,
  type DocumentVectors,
  emptyPostings,
  FIELD,
  type Postings,
} from "../search/corpus.js";
import { COUNT, type NodeSegment, PASSAGE, POSTING, SPAN_WIDTH } from "./node-segment.js";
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

  uses(term: string): Postings {
    const slices = this.stored.select(({ terms }) => terms, hashOf(term), POSTING);
    const postings = emptyPostings(sum(slices.map(({ values }) => values.length)));
    let use = 0;
    for (const slice of slices) {
      decode(slice, postings, use);
      use += slice.values.length;
    }
    return postings;
  }

  documentLength(document: number): number {
    const { reader, shift } = this.stored.runAt(COUNT.nodes, document);
    return reader.lengths.at(document - at(shift, COUNT.nodes));
  }

  vectors(document: number): DocumentVectors | undefined {
    const { reader, shift } = this.stored.runAt(COUNT.nodes, document);
    return reader.vectors.of(document - at(shift, COUNT.nodes), document);
  }

  span(passage: number): Span & { section: number } {
    const { reader, shift } = this.stored.runAt(COUNT.passages, passage);
    const row = (passage - at(shift, COUNT.passages)) * SPAN_WIDTH;
    return { section: reader.spans.at(row) | 0, start: reader.spans.at(row + 1), end: reader.spans.at(row + 2) };
  }
}

/** Fills `into` from the entry `use` on. */
function decode({ run, values }: Slice<NodeSegment>, into: Postings, use: number): void {
  const { passages, nodes, documents, fields, counts, lengths } = into;
  const table = run.reader.passages;
  const nodeShift = at(run.shift, COUNT.nodes);
  const passageShift = at(run.shift, COUNT.passages);
  for (let i = 0; i < values.length; ) {
    const number = (values[i] as number) >>> (POSTING.bits + ROW_BITS);
    const page = table.page(number);
    for (; i < values.length; i++, use++) {
      const posting = values[i] as number;
      const passage = posting >>> POSTING.bits;
      if (passage >>> ROW_BITS !== number) break;
      const row = (passage & IN_PAGE) * PASSAGE.width;
      const size = page[row + PASSAGE.size] as number;
      passages[use] = passage + passageShift;
      nodes[use] = (page[row + PASSAGE.node] as number) + nodeShift;
      documents[use] = (page[row + PASSAGE.document] as number) + nodeShift;
      fields[use] = size & FIELD_MASK;
      lengths[use] = size >>> PASSAGE.fieldBits;
      counts[use] = posting & COUNT_MASK;
    }
  }
}
