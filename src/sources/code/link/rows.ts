// The rows of nodes.jsonl and edges.jsonl.
import { compareText } from "../../../base/collections.js";
import { MAX_ID_LENGTH } from "../../substrate/limits.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf } from "../files/paths.js";

/** Characters that an id keeps free for the `~2` of a repeated name. */
const ORDINAL_ROOM = 10;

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

export type ExtractedEdgeType =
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
  source: NodeRow;
  target: NodeRow;
  type: ExtractedEdgeType;
  metadata: Metadata;
  /** An earlier edge between the same two rows. */
  next: EdgeRow | undefined;
}

interface RowDraft extends Partial<Pick<NodeRow, "label" | "descriptor" | "title" | "text" | "metadata">> {
  kind: string;
  /** The qualified name, which ends the id. */
  name: string;
  line?: number;
  endLine?: number;
}

export class Rows {
  readonly nodes = new Map<string, NodeRow>();
  edgeCount = 0;
  readonly foreignCalls: Map<string, string[]> = new Map();
  /** The row of each file, by its path. */
  readonly files = new Map<string, NodeRow>();
  /** By source, and then by target. Keys made of their ids would take several times the memory of the edges. */
  private readonly edges = new Map<NodeRow, Map<NodeRow, EdgeRow>>();
  private readonly repeats = new Map<string, number>();

  constructor(private readonly repo: string) {}

  /**
   * Adds a row for something in a file. A repeated name takes an ordinal. What belongs to the whole repository, as a
   * configuration key does, has a `home` in its id in place of the file's language and path, and so survives a move.
   */
  add(file: FileFacts, draft: RowDraft, home: string = `${file.idLang ?? file.lang} ${file.path}`): NodeRow {
    const { kind, name, line, endLine } = draft;
    const plain = `${this.repo} ${home} ${kind}:${name}`.slice(0, MAX_ID_LENGTH - ORDINAL_ROOM);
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

  has(source: NodeRow, type: ExtractedEdgeType, target: NodeRow): boolean {
    return ofType(this.edges.get(source)?.get(target), type) !== undefined;
  }

  /** Two rows have one edge of a type: the first that was found, unless that was a guess and this is not. */
  link(source: NodeRow, type: ExtractedEdgeType, target: NodeRow, metadata: Metadata = {}): EdgeRow | undefined {
    if (source === target) return undefined;
    let targets = this.edges.get(source);
    if (!targets) {
      targets = new Map();
      this.edges.set(source, targets);
    }
    const next = targets.get(target);
    const known = ofType(next, type);
    if (known?.metadata.ambiguous && !metadata.ambiguous) known.metadata = metadata;
    if (known) return known;
    const edge = { source, target, type, metadata, next };
    targets.set(target, edge);
    this.edgeCount++;
    return edge;
  }

  sortedNodes(): NodeRow[] {
    return [...this.nodes.values()].sort((a, b) => compareText(a.id, b.id));
  }

  /** In the order of edges.jsonl. */
  edgesFrom(source: NodeRow): EdgeRow[] {
    return listed(this.edges.get(source)).sort(compareEdges);
  }

  /** `edgesFrom`, for a caller that is the last to need them. It frees their memory. */
  takeEdgesFrom(source: NodeRow): EdgeRow[] {
    const edges = this.edgesFrom(source);
    this.edges.delete(source);
    return edges;
  }

  /** In the order of edges.jsonl. */
  edgesOf(type: ExtractedEdgeType): EdgeRow[] {
    const found: EdgeRow[] = [];
    for (const edge of this.allEdges()) if (edge.type === type) found.push(edge);
    return found.sort(compareEdges);
  }

  *allEdges(): Generator<EdgeRow> {
    for (const targets of this.edges.values()) yield* listed(targets);
  }
}

/** The file that the row is in. */
export function pathOfRow({ path, metadata }: NodeRow): string {
  return metadata.line === undefined ? path : path.slice(0, path.lastIndexOf(":"));
}

function ofType(edge: EdgeRow | undefined, type: ExtractedEdgeType): EdgeRow | undefined {
  return edge === undefined || edge.type === type ? edge : ofType(edge.next, type);
}

function listed(targets: Map<NodeRow, EdgeRow> | undefined): EdgeRow[] {
  const edges: EdgeRow[] = [];
  for (const last of targets?.values() ?? [])
    for (let edge: EdgeRow | undefined = last; edge; edge = edge.next) edges.push(edge);
  return edges;
}

function compareEdges(a: EdgeRow, b: EdgeRow): number {
  const bySource = a.source === b.source ? 0 : compareText(a.source.id, b.source.id);
  return bySource || compareText(a.type, b.type) || compareText(a.target.id, b.target.id);
}
