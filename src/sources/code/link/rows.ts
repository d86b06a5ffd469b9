// The rows of nodes.jsonl and edges.jsonl.
import type { FileFacts } from "../facts.js";
import { folderOf } from "../files/paths.js";

export type Metadata = Record<string, string | number | boolean | (string | number | boolean)[] | undefined>;

export interface NodeRow {
  id: string;
  kind: string;
  label?: string;
  descriptor: string;
  title: string;
  package: string;
  lang: string;
  path: string;
  text?: string;
  metadata: Metadata;
}

export type EdgeType =
  | "CONTAINS"
  | "IMPORTS"
  | "EXTENDS"
  | "IMPLEMENTS"
  | "OVERRIDES"
  | "CALLS"
  | "USES"
  | "EXPOSES"
  | "CONFIGURES"
  | "READS"
  | "COVERS"
  | "DEPENDS_ON"
  | "DOC_REFERENCES";

interface EdgeRow {
  src: string;
  dst: string;
  type: EdgeType;
  metadata: Metadata;
}

export interface Draft extends Partial<Pick<NodeRow, "label" | "descriptor" | "title" | "text" | "metadata">> {
  kind: string;
  /** The qualified name, which ends the id. */
  name: string;
  line?: number;
  endLine?: number;
}

export class Rows {
  readonly nodes = new Map<string, NodeRow>();
  readonly edges = new Map<string, EdgeRow>();
  /** The row of each file, by its path. */
  readonly files = new Map<string, NodeRow>();
  private readonly repeats = new Map<string, number>();

  constructor(private readonly repo: string) {}

  /**
   * Adds a row for something in a file. A repeated name takes an ordinal. What belongs to the whole repository, as a
   * configuration key does, has a `home` in its id in place of the file's language and path, and so survives a move.
   */
  add(file: FileFacts, draft: Draft, home: string = `${file.idLang ?? file.lang} ${file.path}`): NodeRow {
    const { kind, name, line, endLine } = draft;
    const plain = `${this.repo} ${home} ${kind}:${name}`;
    let ordinal = this.repeats.get(plain) ?? 1;
    let id = plain;
    while (this.nodes.has(id)) id = `${plain}~${++ordinal}`;
    this.repeats.set(plain, ordinal);
    const row: NodeRow = {
      id,
      kind,
      label: draft.label,
      descriptor: draft.descriptor ?? name,
      title: draft.title ?? name,
      package: file.lang === "java" ? (file.code?.package ?? "") : folderOf(file.path),
      lang: file.lang,
      path: line === undefined ? file.path : `${file.path}:${line}`,
      text: draft.text || undefined,
      metadata: { line, end_line: endLine, ...draft.metadata },
    };
    this.nodes.set(id, row);
    return row;
  }

  fileRow({ path }: FileFacts): NodeRow {
    const row = this.files.get(path);
    if (!row) throw new Error(`${path} has no row yet.`);
    return row;
  }

  has(source: NodeRow, type: EdgeType, target: NodeRow): boolean {
    return this.edges.has(edgeKey(source, type, target));
  }

  /** Two rows have one edge of a type: the first that was found, unless that was a guess and this is not. */
  link(source: NodeRow, type: EdgeType, target: NodeRow, metadata: Metadata = {}): EdgeRow | undefined {
    if (source === target) return undefined;
    const key = edgeKey(source, type, target);
    const known = this.edges.get(key);
    if (known && (!known.metadata.ambiguous || metadata.ambiguous)) return known;
    const edge = { src: source.id, dst: target.id, type, metadata };
    this.edges.set(key, edge);
    return edge;
  }
}

function edgeKey(source: NodeRow, type: EdgeType, target: NodeRow): string {
  return `${source.id}\n${type}\n${target.id}`;
}
