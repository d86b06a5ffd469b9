import { LRUCache } from "lru-cache";
import { at, lazy } from "../../base/collections.js";
import type { Problem, Section } from "../../sources/substrate/records.js";
import {
  type BareEdge,
  type Edge,
  type Graph,
  type GraphNode,
  NAME_ROLES,
  type Named,
  type NodeSection,
} from "../graph/model.js";
import { namedNode, namedRank } from "../graph/names.js";
import type { PostingSource } from "../search/postings.js";
import { type Blocks, integersOf, jsonOf } from "./blocks.js";
import { EdgeStore } from "./edge-store.js";
import type { FileIdentity } from "./parsed-file.js";
import { binBlock, readIdentities } from "./parsed-store.js";
import { type StoredNode, storedNode } from "./passage-list.js";
import { Table } from "./table.js";

const CACHED_EDGES = 200_000;
const CACHED_NODE_TEXTS = 512;

/** The graph and its index, read from the cache's blocks as a question needs them. */
export class StoredGraph implements Graph, PostingSource {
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
