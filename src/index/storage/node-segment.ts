// How nodes lie in a segment: each one's head and text, its passages, and the tables that lead to them.
import { lazy } from "../../base/collections.js";
import { type Blocks, Column, jsonOf, Records } from "../../base/store/blocks.js";
import type { ListShape } from "../../base/store/collection.js";
import { Signatures } from "../../base/store/signatures.js";
import { extendHash, type Hash, hashOf, Table } from "../../base/store/table.js";
import type { GraphNode, ListedValues, NodeSection, Tag } from "../graph/model.js";
import { StoredVectors } from "./vectors.js";

export interface StoredNode {
  head: Omit<GraphNode, "index">;
  sections: NodeSection[];
}

/** What is counted, in the order of a run's counts. `terms` is three counts, one for each field. */
export const COUNT = { units: 0, nodes: 1, passages: 2, documents: 3, titles: 4, terms: 5 } as const;

/** A posting is a passage, above how often it has the term. */
export const POSTING: ListShape = { count: COUNT.passages, bits: 7, width: 1 };
/** A node, above the rank of the name's role, or `STARTS_NAME`. */
export const NAMED_LIST: ListShape = { count: COUNT.nodes, bits: 3, width: 1 };
export const STARTS_NAME = 7;
export const TAGGED: ListShape = { count: COUNT.nodes, bits: 0, width: 1 };
/** A unit whose prose has the word, above how much more often with a capital than without, plus `EVEN`. */
export const WORD_USE: ListShape = { count: COUNT.units, bits: 8, width: 1 };
export const EVEN = 128;

/** A passage's node, its document, and its number of terms above its field. */
export const PASSAGE = { node: 0, document: 1, size: 2, width: 3, fieldBits: 2 } as const;
/** A passage's section, start and end. */
export const SPAN_WIDTH = 3;
/** A node's row has the halves of its id's hash, and 1 if it has a location. */
export const NODE = { low: 0, high: 1, isCode: 2, width: 3 } as const;

export const tagKey = (tag: Tag, value: string): Hash => hashOf(`${tag} ${value}`);

/** Of a key as `nameKey` gives it. */
export const nameHash = (key: string): Hash => key.split(" ").map(hashOf).reduce(extendHash);

/** What a segment's nodes have. */
export interface Catalogue {
  kind: string[];
  label: string[];
  prop: string[];
}

type HeadRow = [string, GraphNode["labels"], string, string, number, GraphNode["props"], string, ...Optional];
type Optional = [string | null, string[] | null, GraphNode["location"] | null, true | null];
type SectionRow = [name: string, text: string, line: number, textLine: number, file: string, fromSource: number];

export function headJson(head: StoredNode["head"]): string {
  const { id, labels, title, file, line, props, digest, kind, aliases, location, stub } = head;
  return JSON.stringify([id, labels, title, file, line, props, digest, kind, aliases, location, stub]);
}

/** A section's file is left out where it is the node's own. */
export function sectionsJson({ head, sections }: StoredNode): string {
  const rows = sections.map(({ name, text, line, textLine = 0, file, fromSource }): SectionRow => {
    return [name, text, line, textLine, file === usualFile(head, fromSource) ? "" : file, fromSource ? 1 : 0];
  });
  return JSON.stringify(rows);
}

function usualFile({ file, location }: StoredNode["head"], fromSource: unknown): string | undefined {
  return fromSource ? location?.path : file;
}

export class NodeSegment {
  readonly nodes: Column;
  readonly passages: Column;
  /** By node: how many terms it has as a document. */
  readonly lengths: Column;
  readonly spans: Column;
  readonly vectors: StoredVectors;
  readonly ids: Table;
  readonly names: Table;
  readonly tags: Table;
  /** The nodes of prose, by their digests. */
  readonly twins: Table;
  /** The nodes, by the pieces of their names. */
  readonly pieces: Table;
  readonly signatures: Signatures;
  readonly terms: Table;
  readonly words: Table;
  readonly catalogue: () => Catalogue;
  /** By unit: the paths that its nodes are located in. */
  readonly paths: () => string[][];
  readonly values: () => [key: string, ListedValues][];
  private readonly heads: Records<HeadRow>;
  private readonly texts: Records<SectionRow[]>;

  constructor(blocks: Blocks) {
    this.nodes = new Column(blocks, "nodes");
    this.passages = new Column(blocks, "passages", PASSAGE.width);
    this.lengths = new Column(blocks, "lengths");
    this.spans = new Column(blocks, "spans");
    this.vectors = new StoredVectors(blocks);
    this.ids = new Table(blocks, "ids");
    this.names = new Table(blocks, "names");
    this.tags = new Table(blocks, "tags");
    this.twins = new Table(blocks, "twins");
    this.pieces = new Table(blocks, "pieces");
    this.signatures = new Signatures(blocks, "signatures");
    this.terms = new Table(blocks, "terms");
    this.words = new Table(blocks, "words");
    this.catalogue = lazy(() => jsonOf(blocks.read("catalogue")));
    this.paths = lazy(() => jsonOf(blocks.read("paths")));
    this.values = lazy(() => jsonOf(blocks.read("values")));
    this.heads = new Records(blocks, "heads");
    this.texts = new Records(blocks, "texts");
  }

  /** Every node gets every field, since code that meets objects of many shapes reads them all slowly. */
  node(row: number, index: number): GraphNode {
    const head = this.heads.at(row);
    return {
      index,
      id: head[0],
      labels: head[1],
      title: head[2],
      file: head[3],
      line: head[4],
      props: head[5],
      kind: head[7] ?? undefined,
      aliases: head[8] ?? undefined,
      location: head[9] ?? undefined,
      stub: head[10] ?? undefined,
      digest: head[6],
    };
  }

  sections(row: number, head: StoredNode["head"]): NodeSection[] {
    return this.texts.at(row).map(([name, text, line, textLine, file, fromSource]) => ({
      name,
      text,
      line,
      textLine: textLine || undefined,
      file: file || (usualFile(head, fromSource) as string),
      fromSource: fromSource ? true : undefined,
    }));
  }
}
