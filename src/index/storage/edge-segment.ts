// How edges lie in a segment: under both of their ends, so that one read gives a node's neighbourhood.
// An end is the hash of a node's id, so a node can be written again without touching the edges that lead to it.
import { at, lazy } from "../../base/collections.js";
import { type Blocks, jsonBytes, jsonOf, Records, RecordsWriter } from "../../base/store/blocks.js";
import type {
  Collection,
  Counts,
  Format,
  ListShape,
  SegmentWriter,
  WrittenSegment,
} from "../../base/store/collection.js";
import {
  extendHash,
  type Hash,
  hashOf,
  highHalf,
  joinHalves,
  lowHalf,
  Table,
  TableWriter,
} from "../../base/store/table.js";
import type { Props } from "../../sources/substrate/records.js";

export interface StoredEdge {
  source: Hash;
  target: Hash;
  type: string;
  inferred: boolean;
  file: string;
  line: number;
  /** As JSON. */
  props: string | undefined;
}

/** A unit is the edges that start at one unit of nodes. */
export type EdgeCollection = Collection<StoredEdge[], EdgeSegment>;

export const EDGE_COUNT = { edges: 1, inferred: 2 } as const;
/** An entry starts with the edge's number, above 1 if it leads in. */
export const END: ListShape = { count: EDGE_COUNT.edges, bits: 1, width: 6 };
/** `kind` and `props` are numbers of details. The first detail stands for no properties. */
const ENTRY = { low: 1, high: 2, kind: 3, line: 4, props: 5 } as const;
/** An entry is the number of an asserted edge, and the halves of its source. A run of edges from one source has one. */
export const SOURCE: ListShape = { count: EDGE_COUNT.edges, bits: 0, width: 3 };

type Kind = Pick<StoredEdge, "type" | "inferred" | "file">;

class EdgeSegment {
  readonly ends: Table;
  /** By type. */
  readonly sources: Table;
  readonly types: () => string[];
  /** Only a merge needs them all. */
  readonly all: () => StoredEdge[] = lazy(() => this.readAll());
  private readonly details: Records<unknown>;
  private readonly kinds: Map<number, Kind> = new Map();

  constructor(blocks: Blocks) {
    this.ends = new Table(blocks, "ends");
    this.sources = new Table(blocks, "sources");
    this.types = lazy(() => jsonOf(blocks.read("types")));
    this.details = new Records(blocks, "details");
  }

  leadsIn(list: Uint32Array, entry: number): boolean {
    return at(list, entry) % 2 === 1;
  }

  otherEnd(list: Uint32Array, entry: number): Hash {
    return joinHalves(at(list, entry + ENTRY.low), at(list, entry + ENTRY.high));
  }

  kind(list: Uint32Array, entry: number): Kind {
    const detail = at(list, entry + ENTRY.kind);
    return this.kinds.get(detail) ?? (this.kinds.set(detail, this.details.at(detail) as Kind).get(detail) as Kind);
  }

  line(list: Uint32Array, entry: number): number {
    return at(list, entry + ENTRY.line);
  }

  props(list: Uint32Array, entry: number): Props | undefined {
    const detail = at(list, entry + ENTRY.props);
    return detail ? (this.details.at(detail) as Props) : undefined;
  }

  private readAll(): StoredEdge[] {
    const edges: [number, StoredEdge][] = [];
    for (const [source, list] of this.ends.entries()) {
      for (let entry = 0; entry < list.length; entry += END.width) {
        if (this.leadsIn(list, entry)) continue;
        const { type, inferred, file } = this.kind(list, entry);
        const [target, line] = [this.otherEnd(list, entry), this.line(list, entry)];
        const props = JSON.stringify(this.props(list, entry));
        edges.push([at(list, entry), { source, target, type, inferred, file, line, props }]);
      }
    }
    return edges.sort(([a], [b]) => a - b).map(([, edge]) => edge);
  }
}

class EdgeWriter implements SegmentWriter<StoredEdge[]> {
  private readonly ends = new TableWriter();
  private readonly sources = new TableWriter();
  /** The number of each type's list of sources. */
  private readonly types = new Map<string, number>();
  private readonly details = new RecordsWriter();
  private readonly numbers = new Map<string, number>([["null", this.details.add("null")]]);
  private readonly counts: Counts[] = [];
  private edges = 0;
  private inferred = 0;

  add(unit: StoredEdge[]): void {
    let last: StoredEdge | undefined;
    let kind = 0;
    for (const edge of unit) {
      const { source, target, type, inferred, file, line } = edge;
      const isSameKind = last?.type === type && last.inferred === inferred && last.file === file;
      if (!isSameKind) kind = this.detail(JSON.stringify({ type, inferred, file } satisfies Kind));
      if (!inferred && !(isSameKind && last?.source === source)) this.addSource(type, source);
      const props = edge.props ? this.detail(edge.props) : 0;
      this.addEnd(source, 0, target, kind, line, props);
      if (target !== source) this.addEnd(target, 1, source, kind, line, props);
      this.edges++;
      this.inferred += Number(inferred);
      last = edge;
    }
    this.counts.push([this.edges, this.inferred]);
  }

  size(): number {
    return this.edges * END.width * 16 + this.details.size;
  }

  finish(): WrittenSegment {
    const blocks = {
      types: jsonBytes([...this.types.keys()]),
      ...this.ends.blocks("ends"),
      ...this.sources.blocks("sources"),
      ...this.details.blocks("details"),
    };
    return { blocks, counts: this.counts };
  }

  private addSource(type: string, source: Hash): void {
    const { sources, types } = this;
    const list = types.get(type) ?? sources.listOf(hashOf(type));
    types.set(type, list);
    for (const value of [this.edges, lowHalf(source), highHalf(source)]) sources.append(list, value);
  }

  private addEnd(end: Hash, leadsIn: number, other: Hash, kind: number, line: number, props: number): void {
    const { ends } = this;
    const list = ends.listOf(end);
    ends.append(list, this.edges * 2 + leadsIn);
    ends.append(list, lowHalf(other));
    ends.append(list, highHalf(other));
    ends.append(list, kind);
    ends.append(list, line);
    ends.append(list, props);
  }

  private detail(json: string): number {
    return this.numbers.get(json) ?? (this.numbers.set(json, this.details.add(json)).get(json) as number);
  }
}

export const EDGES: Format<StoredEdge[], EdgeSegment> = {
  open: ({ blocks }) => new EdgeSegment(blocks),
  read: (segment, from, to) => segment.all().slice(from[EDGE_COUNT.edges], to[EDGE_COUNT.edges]),
  writer: () => new EdgeWriter(),
};

export function digestOfEdges(edges: readonly StoredEdge[]): string {
  let hash = edges.length;
  let last: StoredEdge | undefined;
  for (const edge of edges) {
    const { source, target, type, inferred, file, line, props } = edge;
    hash = extendHash(extendHash(extendHash(hash, source), target), line * 2 + Number(inferred));
    if (last?.type !== type) hash = extendHash(hash, hashOf(type));
    if (last?.file !== file) hash = extendHash(hash, hashOf(file));
    if (props) hash = extendHash(hash, hashOf(props));
    last = edge;
  }
  return hash.toString(36);
}
