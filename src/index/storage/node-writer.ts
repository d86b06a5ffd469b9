// Writes a segment of nodes. Their text goes to an inverter.
import { at, unique } from "../../base/collections.js";
import { piecesOfName } from "../../base/near.js";
import { ColumnWriter, jsonBytes, RecordsWriter } from "../../base/store/blocks.js";
import type { Collection, Counts, Format, SegmentWriter, WrittenSegment } from "../../base/store/collection.js";
import { extendHash, type Hash, hashOf, highHalf, lowHalf, TableWriter } from "../../base/store/table.js";
import { passagesOf } from "../../base/text/passages.js";
import { Lexicon } from "../graph/mentions.js";
import { isExtracted } from "../graph/model.js";
import { namesOf, typedNamesOf } from "../graph/names.js";
import { FIELD } from "../search/corpus.js";
import { factsText, titleText } from "../search/fields.js";
import { Inverter } from "./inverter.js";
import {
  headJson,
  NAMED_LIST,
  NODE,
  NodeSegment,
  SPAN_WIDTH,
  STARTS_NAME,
  type StoredNode,
  sectionsJson,
  TAGGED,
} from "./node-segment.js";
import { ProseWriter } from "./prose-writer.js";
import { TagWriter } from "./tag-writer.js";
import type { UnitText } from "./text-writer.js";
import { hasVectors } from "./vectors.js";

/** A unit is a source file's nodes, or some of a substrate file's. */
export type NodeCollection = Collection<StoredNode[], NodeSegment>;

/** The segments of one update share a lexicon, so that each word is stemmed and described once. */
export function nodeFormat(
  lexicon: Lexicon = new Lexicon(),
  inverter: Inverter = new Inverter(lexicon, Infinity),
): Format<StoredNode[], NodeSegment> {
  return {
    open: ({ blocks }) => new NodeSegment(blocks),
    read: (segment, [, first = 0], [, end = 0]) =>
      Array.from({ length: end - first }, (_, i) => {
        const head = segment.node(first + i, -1);
        return { head, sections: segment.sections(first + i, head) };
      }),
    writer: () => new NodeWriter(new ProseWriter(lexicon), inverter),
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

class NodeWriter implements SegmentWriter<StoredNode[]> {
  private readonly heads = new RecordsWriter();
  private readonly texts = new RecordsWriter();
  private readonly nodes = new ColumnWriter();
  private readonly spans = new ColumnWriter();
  private readonly ids = new TableWriter();
  private readonly names = new TableWriter();
  private readonly tags = new TagWriter();
  private readonly twins = new TableWriter();
  private readonly pieces = new TableWriter();
  private readonly paths: string[][] = [];
  private readonly counts: Counts[] = [];
  private documents = 0;
  private titles = 0;

  constructor(
    private readonly prose: ProseWriter,
    private readonly inverter: Inverter,
  ) {}

  add(unit: StoredNode[]): void {
    this.inverter.add(this.textOf(unit));
    this.prose.add(unit);
    for (const node of unit) this.addHead(node, this.nodes.length / NODE.width);
    this.paths.push(unique(unit.flatMap(({ head }) => head.location?.path || [])));
    this.counts.push([this.nodes.length / NODE.width, this.spans.length / SPAN_WIDTH, this.documents, this.titles]);
  }

  size(): number {
    return this.heads.size + this.texts.size;
  }

  async finish(): Promise<WrittenSegment> {
    const inverting = this.inverter.finish();
    const own = {
      nodes: this.nodes.bytes(),
      spans: this.spans.bytes(),
      paths: jsonBytes(this.paths),
      ...this.prose.blocks(),
      ...this.heads.blocks("heads"),
      ...this.texts.blocks("texts"),
      ...this.ids.blocks("ids"),
      ...this.names.blocks("names"),
      ...this.tags.blocks(),
      ...this.pieces.blocks("pieces"),
      ...this.twins.blocks("twins"),
    };
    const { blocks, terms } = await inverting;
    return { blocks: { ...own, ...blocks }, counts: this.counts.map((counts, i) => [...counts, ...at(terms, i)]) };
  }

  private addHead(node: StoredNode, row: number): void {
    const { head, sections } = node;
    const id = hashOf(head.id);
    this.ids.add(id, row);
    for (const value of [lowHalf(id), highHalf(id), head.location ? 1 : 0]) this.nodes.push(value);
    this.heads.add(headJson(head));
    this.texts.add(sectionsJson(node));
    this.tags.add(head, row);
    if (!head.location && sections.length > 0) this.twins.add(hashOf(head.digest), row);
    for (const name of unique(typedNamesOf(head)))
      for (const piece of piecesOfName(name)) this.pieces.add(hashOf(piece), row);
    for (const [key, rank] of namesOf(head)) {
      let hash: Hash | undefined;
      for (const word of key.split(" ")) {
        if (hash !== undefined) this.names.add(hash, (row << NAMED_LIST.bits) | STARTS_NAME);
        hash = hash === undefined ? hashOf(word) : extendHash(hash, hashOf(word));
      }
      this.names.add(hash as Hash, (row << NAMED_LIST.bits) | rank);
    }
  }

  /** Also records where each passage lies. */
  private textOf(unit: StoredNode[]): UnitText {
    const files = new Map(unit.flatMap(({ head }, i) => (head.kind === "file" ? [[head.location?.path, i]] : [])));
    const documents = unit.map(({ head }, i) => (isExtracted(head) ? files.get(head.location?.path) : undefined) ?? i);
    const text: UnitText = {
      documents,
      verbatim: unit.map(verbatimOf),
      withVectors: [],
      texts: [],
      nodes: [],
      fields: [],
    };
    const add = (node: number, field: number, passage: string, section: number, start = 0, end = 0): void => {
      text.texts.push(passage);
      text.nodes.push(node);
      text.fields.push(field);
      this.spans.push(section);
      this.spans.push(start);
      this.spans.push(end);
    };
    unit.forEach(({ head, sections }, node) => {
      if (documents[node] === node) this.documents++;
      if (head.stub) return;
      if (documents[node] === node && hasVectors(head)) text.withVectors.push(node);
      this.titles++;
      add(node, FIELD.title, titleText(head), -2);
      add(node, FIELD.facts, factsText(head), -1);
      sections.forEach((section, number) => {
        for (const { start, end } of passagesOf(section.text))
          add(node, FIELD.text, section.text.slice(start, end), number, start, end);
      });
    });
    return text;
  }
}

function verbatimOf({ head, sections }: StoredNode): string[] {
  return [head.id, head.title, head.file, head.location?.path ?? "", ...sections.map(({ text }) => text)];
}
