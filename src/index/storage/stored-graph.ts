import { LRUCache } from "lru-cache";
import { at, groupBy, lazy, sum } from "../../base/collections.js";
import type { Span } from "../../base/text/passages.js";
import type { Problem, Section } from "../../sources/substrate/records.js";
import {
  type BareEdge,
  type Edge,
  type Graph,
  type GraphNode,
  isExtracted,
  NAME_ROLES,
  type Named,
  type NodeSection,
} from "../graph/model.js";
import { namedNode, namedRank } from "../graph/names.js";
import { type Corpus, type CorpusTotals, FIELD, type Postings } from "../search/corpus.js";
import { PASSAGE, type PostingSource, postingCount, postingPassage } from "../search/postings.js";
import { type Blocks, integersOf, jsonOf } from "./blocks.js";
import { EdgeStore } from "./edge-store.js";
import type { FileIdentity } from "./parsed-file.js";
import { binBlock, readIdentities } from "./parsed-store.js";
import { type StoredNode, storedNode } from "./passage-list.js";
import { Table } from "./table.js";

const CACHED_EDGES = 200_000;
const CACHED_NODE_TEXTS = 512;

/** The graph and its index, read from the cache's blocks as a question needs them. */
export class StoredGraph implements Graph, Corpus, PostingSource {
  readonly repo: string;
  readonly generation: string;
  readonly nodes: readonly StoredNode[];
  readonly passages: () => Int32Array;
  /** The files that it was built from. */
  readonly files: () => FileIdentity[];
  readonly problems: () => Problem[];
  private readonly blocks: Blocks;
  private readonly ids: () => Map<string, GraphNode>;
  private readonly names: Table;
  private readonly terms: Table;
  private readonly edgeStore: EdgeStore;
  private readonly edgeLists: LRUCache<number, Edge[]>;
  private readonly texts: LRUCache<number, NodeSection[]>;

  private readonly byPath = lazy(() => groupBy(this.nodes, ({ location }) => location?.path ?? ""));
  private readonly byKind = lazy(() => groupBy(this.nodes, ({ kind }) => kind ?? ""));
  readonly paths: () => readonly string[] = lazy(() => [...this.byPath().keys()].filter(Boolean).sort());
  readonly kinds: () => ReadonlyMap<string, number> = lazy(() => tally(this.nodes.flatMap(({ kind }) => kind ?? [])));
  readonly labels: () => ReadonlyMap<string, number> = lazy(() => tally(this.nodes.flatMap(({ labels }) => labels)));
  private readonly documents = lazy(() => {
    const files = new Map(this.ofKind("file").map(({ location, index }) => [location?.path, index]));
    const of = Int32Array.from(
      this.nodes,
      (node) => (isExtracted(node) ? files.get(node.location?.path) : undefined) ?? node.index,
    );
    const lengths = new Int32Array(of.length);
    const fields = [0, 0, 0].map(() => ({ terms: 0, passages: 0 }));
    const table = this.passages();
    for (let row = 0; row < table.length; row += PASSAGE.width) {
      const terms = table[row + PASSAGE.terms] as number;
      const field = at(fields, Math.min(FIELD.text, (table[row + PASSAGE.section] as number) + 2));
      field.terms += terms;
      field.passages++;
      (lengths[of[table[row] as number] as number] as number) += terms;
    }
    const documents = new Set(of).size;
    const passageLengths = fields.map(({ terms, passages }) => terms / passages || 1);
    const documentLength = sum(fields.map(({ terms }) => terms)) / documents || 1;
    return { of, lengths, totals: { nodes: of.length, documents, passageLengths, documentLength } };
  });

  /** A build that has just written the nodes passes them, to save reading them again. */
  constructor(blocks: Blocks, repo: string, generation: string, nodes?: StoredNode[]) {
    this.blocks = blocks;
    this.repo = repo;
    this.generation = generation;
    this.nodes =
      nodes ?? jsonOf<StoredNode[]>(blocks.read("nodes")).map((node) => storedNode(node, node.digest, node.texts));
    this.ids = lazy(() => new Map(this.nodes.map((node) => [node.id, node])));
    this.files = lazy(() => readIdentities(blocks));
    this.problems = lazy(() => jsonOf(blocks.read("problems")));
    this.passages = lazy(() => integersOf(blocks.read("passages")));
    this.names = new Table(blocks, "names");
    this.terms = new Table(blocks, "terms");
    this.edgeStore = new EdgeStore(blocks);
    this.edgeLists = new LRUCache({
      maxSize: CACHED_EDGES,
      sizeCalculation: (edges) => edges.length + 1,
      memoMethod: (node) => this.edgeStore.edges(node),
    });
    this.texts = new LRUCache({ max: CACHED_NODE_TEXTS, memoMethod: (node) => this.readSections(node) });
  }

  get nodeCount(): number {
    return this.nodes.length;
  }

  node(index: number): GraphNode {
    return at(this.nodes, index);
  }

  inFile(path: string): GraphNode[] {
    return this.byPath().get(path) ?? [];
  }

  ofKind(kind: string): GraphNode[] {
    return this.byKind().get(kind) ?? [];
  }

  withLabel(label: string): GraphNode[] {
    return this.nodes.filter(({ labels }) => labels.includes(label));
  }

  totals(): CorpusTotals {
    return this.documents().totals;
  }

  documentLength(document: number): number {
    return at(this.documents().lengths, document);
  }

  uses(term: string): Postings {
    const [table, packed, { of }] = [this.passages(), this.postings(term), this.documents()];
    const { length } = packed;
    const [passages, nodes, documents, lengths] = [0, 0, 0, 0].map(() => new Int32Array(length));
    const uses = {
      passages,
      nodes,
      documents,
      lengths,
      fields: new Uint8Array(length),
      counts: new Uint8Array(length),
    } as Postings;
    for (let i = 0; i < length; i++) {
      const passage = postingPassage(packed[i] as number);
      const row = passage * PASSAGE.width;
      uses.passages[i] = passage;
      uses.nodes[i] = table[row] as number;
      uses.documents[i] = of[table[row] as number] as number;
      uses.fields[i] = Math.min(FIELD.text, (table[row + PASSAGE.section] as number) + 2);
      uses.counts[i] = postingCount(packed[i] as number);
      uses.lengths[i] = table[row + PASSAGE.terms] as number;
    }
    return uses;
  }

  span(passage: number): Span & { section: number } {
    const column = (name: keyof typeof PASSAGE): number => at(this.passages(), passage * PASSAGE.width + PASSAGE[name]);
    return { section: column("section"), start: column("start"), end: column("end") };
  }

  byId(id: string): GraphNode | undefined {
    return this.ids().get(id);
  }

  named(key: string): Named[] {
    return Array.from(this.names.get(key), (packed) => ({
      node: at(this.nodes, namedNode(packed)),
      role: at(NAME_ROLES, namedRank(packed)),
    }));
  }

  sections(node: GraphNode): NodeSection[] {
    return this.texts.memo(node.index);
  }

  edges(node: GraphNode): Edge[] {
    return this.edgeLists.memo(node.index);
  }

  hasEdge(node: GraphNode, passes: (edge: BareEdge) => boolean): boolean {
    return this.edgeLists.peek(node.index)?.some(passes) ?? this.edgeStore.some(node.index, passes);
  }

  degree(node: GraphNode): number {
    return this.edgeStore.degree(node.index);
  }

  edgeCounts(): { asserted: number; inferred: number } {
    return this.edgeStore.counts();
  }

  postings(term: string): Uint32Array {
    return this.terms.get(term);
  }

  frequency(term: string): number {
    return this.terms.count(term);
  }

  private readSections(node: number): NodeSection[] {
    return at(this.nodes, node).texts.flatMap(([fileIndex, bin, start, end]) => {
      const { file, fromSource } = at(this.files(), fileIndex);
      const sections = jsonOf<Section[]>(this.blocks.read(binBlock("texts", bin), start, end));
      return sections.map(({ name, text, line, textLine }) => ({ name, text, line, textLine, file, fromSource }));
    });
  }
}

function tally(names: string[]): Map<string, number> {
  return new Map([...groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]));
}
