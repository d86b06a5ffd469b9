import { LRUCache } from "lru-cache";
import { at, groupBy, lazy, sum, unique } from "../../base/collections.js";
import { piecesNear } from "../../base/near.js";
import { RangeSet } from "../../base/range-set.js";
import { jsonOf } from "../../base/store/blocks.js";
import { runFrom } from "../../base/store/collection.js";
import type { Generation } from "../../base/store/store.js";
import { type Hash, hashOf, joinHalves } from "../../base/store/table.js";
import type { Problem } from "../../sources/substrate/records.js";
import {
  type BareEdge,
  type Edge,
  type Graph,
  type GraphNode,
  type ListedValues,
  NAME_ROLES,
  type Named,
  type NodeSection,
  nodesAt,
  type Tag,
} from "../graph/model.js";
import { EDGE_COUNT, EDGES, type EdgeCollection, END, SOURCE } from "./edge-segment.js";
import type { Header } from "./header.js";
import { type Catalogue, COUNT, NAMED_LIST, NODE, nameHash, STARTS_NAME, TAGGED, tagKey } from "./node-segment.js";
import { nodeFormat } from "./node-writer.js";
import { StoredCorpus } from "./stored-corpus.js";

const CACHED_EDGES = 200_000;
const CACHED_CHARACTERS = 8_000_000;
/** What a node's sections take besides their text, in characters. */
const SECTIONS_OVERHEAD = 500;
const CACHED_TAGS = 64;

/** The graph and its index, read from their segments as a question needs them. */
export class StoredGraph extends StoredCorpus implements Graph {
  readonly repo: string;
  readonly generation: string;
  readonly nodeCount: number;
  readonly problems: () => Problem[];
  readonly repeated: () => ReadonlySet<GraphNode>;
  private readonly storedEdges: EdgeCollection[];
  /** A node is one object for as long as its generation lasts. */
  private readonly loaded: Map<number, GraphNode> = new Map();
  private readonly edgeLists: LRUCache<number, Edge[]> = new LRUCache({
    maxSize: CACHED_EDGES,
    sizeCalculation: (edges) => edges.length + 1,
    memoMethod: (node) => this.readEdges(node),
  });
  private readonly texts: LRUCache<number, NodeSection[]> = new LRUCache({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (sections) => SECTIONS_OVERHEAD + sum(sections.map(({ text }) => text.length)),
    memoMethod: (index) => {
      const { reader, shift } = this.stored.runAt(COUNT.nodes, index);
      return reader.sections(index - at(shift, COUNT.nodes), this.node(index));
    },
  });
  private readonly tags: LRUCache<Hash, RangeSet> = new LRUCache({
    max: CACHED_TAGS,
    memoMethod: (key) => RangeSet.of(this.stored.rows(({ tags }) => tags, key, TAGGED)),
  });
  private readonly all = lazy(() => Array.from({ length: this.nodeCount }, (_, index) => this.node(index)));

  readonly kinds: () => ReadonlyMap<string, number> = lazy(() => this.tally("kind"));
  readonly labels: () => ReadonlyMap<string, number> = lazy(() => this.tally("label"));
  readonly props: () => ReadonlyMap<string, number> = lazy(() => this.tally("prop"));
  readonly listedValues: () => ReadonlyMap<string, ListedValues> = lazy(() => this.readListedValues());
  readonly edgeTypes: () => ReadonlyMap<string, number> = lazy(() => this.tallyEdges());
  readonly paths: () => readonly string[] = lazy(() =>
    unique(this.stored.runs.flatMap(({ reader, from, to }) => reader.paths().slice(from[0], to[0]).flat())).sort(),
  );

  constructor(repo: string, stored: Generation<Header>) {
    super(stored.collection("nodes", nodeFormat()));
    this.repo = repo;
    this.generation = stored.header.generation;
    this.nodeCount = this.stored.total(COUNT.nodes);
    this.storedEdges = [stored.collection("edges", EDGES), stored.collection("mentions", EDGES)];
    this.problems = lazy(() => jsonOf(stored.blocks.read("problems")));
    this.repeated = lazy(() => new Set(jsonOf<number[]>(stored.blocks.read("repeated")).map((i) => this.node(i))));
  }

  get nodes(): readonly GraphNode[] {
    return this.all();
  }

  node(index: number): GraphNode {
    const known = this.loaded.get(index);
    if (known) return known;
    const { reader, shift } = this.stored.runAt(COUNT.nodes, index);
    const node = reader.node(index - at(shift, COUNT.nodes), index);
    this.loaded.set(index, node);
    return node;
  }

  inFile(path: string): GraphNode[] {
    return this.nodesTagged("path", path);
  }

  indicesInFile(path: string): number[] {
    return this.indicesTagged("path", path);
  }

  fileAt(path: string): GraphNode | undefined {
    return this.nodesTagged("file", path)[0];
  }

  ofKind(kind: string): GraphNode[] {
    return this.nodesTagged("kind", kind);
  }

  withLabel(label: string): GraphNode[] {
    return this.nodesTagged("label", label);
  }

  withProp(...props: string[]): GraphNode[] {
    return unique(props.flatMap((prop) => this.nodesTagged("prop", prop))).sort((a, b) => a.index - b.index);
  }

  stubs(): GraphNode[] {
    return this.nodesTagged("stub", "");
  }

  tagged(tag: Tag, value: string = ""): RangeSet {
    return this.tags.memo(tagKey(tag, value));
  }

  mayContain(text: string): RangeSet {
    return this.stored.rowsIn(({ signatures }) => signatures.mayHave(text), COUNT.nodes);
  }

  withEdge(type: string): RangeSet {
    const sources = this.storedEdges
      .flatMap((edges) => edges.select(({ sources }) => sources, hashOf(type), SOURCE))
      .flatMap(({ values }) =>
        Array.from({ length: values.length / SOURCE.width }, (_, i) =>
          this.indexOf(joinHalves(at(values, i * SOURCE.width + 1), at(values, i * SOURCE.width + 2))),
        ),
      );
    const targets: number[] = [];
    const keepTarget = (edge: Edge): boolean => {
      if (edge.type === type && !edge.inferred) targets.push(edge.target);
      return false;
    };
    for (const source of new Set(sources)) this.someEdge(source, false, keepTarget);
    return RangeSet.of(sources.concat(targets));
  }

  spelledLike(text: string): GraphNode[] {
    const rows = [...piecesNear(text)].flatMap((key) => this.stored.rows(({ pieces }) => pieces, hashOf(key), TAGGED));
    return nodesAt(this, RangeSet.of(rows));
  }

  byId(id: string): GraphNode | undefined {
    const index = this.indexOf(hashOf(id));
    return index >= 0 && this.node(index).id === id ? this.node(index) : undefined;
  }

  named(key: string): Named[] {
    const byRank = NAME_ROLES.map((): Named[] => []);
    for (const { run, values } of this.stored.select(({ names }) => names, nameHash(key), NAMED_LIST)) {
      for (const value of values) {
        const rank = value & STARTS_NAME;
        byRank[rank]?.push({
          node: this.node((value >>> NAMED_LIST.bits) + at(run.shift, COUNT.nodes)),
          role: at(NAME_ROLES, rank),
        });
      }
    }
    return byRank.flat();
  }

  sections(node: GraphNode): NodeSection[] {
    return this.texts.memo(node.index);
  }

  edges(node: GraphNode): Edge[] {
    return this.edgeLists.memo(node.index);
  }

  hasEdge({ index }: GraphNode, passes: (edge: BareEdge) => boolean): boolean {
    return this.edgeLists.peek(index)?.some(passes) ?? this.someEdge(index, false, passes);
  }

  degree({ index }: GraphNode): number {
    const id = this.idOf(index);
    return this.storedEdges.reduce((total, edges) => total + edges.count(({ ends }) => ends, id, END), 0);
  }

  edgeCounts(): { asserted: number; inferred: number } {
    const total = (count: number): number => this.storedEdges.reduce((sum, edges) => sum + edges.total(count), 0);
    return { asserted: total(EDGE_COUNT.edges) - total(EDGE_COUNT.inferred), inferred: total(EDGE_COUNT.inferred) };
  }

  private nodesTagged(tag: Tag, value: string): GraphNode[] {
    return nodesAt(this, this.indicesTagged(tag, value));
  }

  private indicesTagged(tag: Tag, value: string): number[] {
    return this.stored.rows(({ tags }) => tags, tagKey(tag, value), TAGGED);
  }

  private tally(tag: keyof Catalogue): Map<string, number> {
    const values = unique(this.stored.segments.flatMap(({ reader }) => reader.catalogue()[tag])).sort();
    const count = (value: string): number => this.stored.count(({ tags }) => tags, tagKey(tag, value), TAGGED);
    return new Map(values.map((value): [string, number] => [value, count(value)]).filter(([, nodes]) => nodes > 0));
  }

  private tallyEdges(): Map<string, number> {
    const types = this.storedEdges.flatMap(({ segments }) => segments.flatMap(({ reader }) => reader.types()));
    const count = (type: string): number =>
      sum(this.storedEdges.map((edges) => edges.count(({ sources }) => sources, hashOf(type), SOURCE)));
    return new Map(unique(types).map((type) => [type, count(type)]));
  }

  private readListedValues(): Map<string, ListedValues> {
    const byKey = groupBy(
      this.stored.segments.flatMap(({ reader }) => reader.values()),
      ([key]) => key,
    );
    const joined = (lists: [string, ListedValues][]): ListedValues => ({
      values: unique(lists.flatMap(([, { values }]) => values)),
      isWhole: lists.every(([, { isWhole }]) => isWhole),
    });
    return new Map([...byKey].map(([key, lists]) => [key, joined(lists)]));
  }

  private idOf(index: number): Hash {
    const { reader, shift } = this.stored.runAt(COUNT.nodes, index);
    const row = (index - at(shift, COUNT.nodes)) * NODE.width;
    return joinHalves(reader.nodes.at(row + NODE.low), reader.nodes.at(row + NODE.high));
  }

  /** -1 when no node has the id. */
  private indexOf(id: Hash): number {
    for (const { reader, runs } of this.stored.segments) {
      const row = reader.ids.only(id);
      const run = row === undefined ? undefined : runFrom(runs, COUNT.nodes, row);
      if (run && (row as number) >= at(run.from, COUNT.nodes)) return (row as number) + at(run.shift, COUNT.nodes);
    }
    return -1;
  }

  private readEdges(index: number): Edge[] {
    const [asserted, inferred]: [Edge[], Edge[]] = [[], []];
    this.someEdge(index, true, (edge) => !(edge.inferred ? inferred : asserted).push(edge));
    return asserted.concat(inferred);
  }

  private someEdge(index: number, withProps: boolean, passes: (edge: Edge) => boolean): boolean {
    const id = this.idOf(index);
    for (const edges of this.storedEdges) {
      for (const { run, values } of edges.select(({ ends }) => ends, id, END)) {
        const { reader } = run;
        for (let entry = 0; entry < values.length; entry += END.width) {
          const other = this.indexOf(reader.otherEnd(values, entry));
          const leadsIn = reader.leadsIn(values, entry);
          const { type, inferred, file } = reader.kind(values, entry);
          const line = reader.line(values, entry);
          const props = withProps ? reader.props(values, entry) : undefined;
          const source = leadsIn ? other : index;
          if (passes({ source, target: leadsIn ? index : other, type, inferred, file, line, props })) return true;
        }
      }
    }
    return false;
  }
}
