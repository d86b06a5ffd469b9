// Edges as rows of numbers, stored under both of their ends, so that one read gives a node's neighbourhood.
import { at, lazy } from "../base/collections.js";
import type { Edge } from "../graph/model.js";
import type { Props } from "../substrate/records.js";
import { type BlockContent, type Blocks, bytesOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";

/** Source, target, type and the inferred flag, file, line, then the start and end of its properties. */
const ROW = 7;

/** Gives each distinct text a number. */
class Numbering extends Map<string, number> {
  of(text: string): number {
    if (!this.has(text)) this.set(text, this.size);
    return this.get(text) as number;
  }
}

export function writeEdges(edges: readonly Edge[], nodeCount: number): BlockContent {
  const starts = new Uint32Array(nodeCount + 1);
  for (const { source, target } of edges) {
    (starts[source + 1] as number)++;
    if (target !== source) (starts[target + 1] as number)++;
  }
  for (let node = 1; node <= nodeCount; node++) starts[node] = at(starts, node) + at(starts, node - 1);

  const rows = new Uint32Array(at(starts, nodeCount) * ROW);
  const next = starts.slice();
  const texts = new Numbering();
  const props: string[] = [];
  let propBytes = 0;
  for (const edge of edges) {
    const propStart = propBytes;
    if (edge.props) propBytes += Buffer.byteLength(at(props, props.push(JSON.stringify(edge.props)) - 1));
    const type = texts.of(edge.type) * 2 + Number(edge.inferred);
    const row = (next[edge.source] as number)++ * ROW;
    rows[row] = edge.source;
    rows[row + 1] = edge.target;
    rows[row + 2] = type;
    rows[row + 3] = texts.of(edge.file);
    rows[row + 4] = edge.line;
    rows[row + 5] = propStart;
    rows[row + 6] = propBytes;
    if (edge.target !== edge.source) rows.copyWithin((next[edge.target] as number)++ * ROW, row, row + ROW);
  }
  return {
    "edges.starts": bytesOf(starts),
    "edges.rows": bytesOf(rows),
    "edges.texts": jsonBytes([...texts.keys()]),
    "edges.props": Buffer.from(props.join("")),
  };
}

export class EdgeStore {
  private readonly blocks: Blocks;
  private readonly starts: () => Uint32Array;
  private readonly texts: () => string[];

  constructor(blocks: Blocks) {
    this.blocks = blocks;
    this.starts = lazy(() => numbersOf(blocks.read("edges.starts")));
    this.texts = lazy(() => jsonOf(blocks.read("edges.texts")));
  }

  degree(node: number): number {
    return at(this.starts(), node + 1) - at(this.starts(), node);
  }

  /** Counts each edge once, under its source. */
  counts(): { asserted: number; inferred: number } {
    const [starts, rows] = [this.starts(), numbersOf(this.blocks.read("edges.rows"))];
    const counts = { asserted: 0, inferred: 0 };
    for (let node = 0, row = 0; row < rows.length; row += ROW) {
      while (row >= (starts[node + 1] as number) * ROW) node++;
      if (rows[row] === node) counts[(rows[row + 2] as number) % 2 ? "inferred" : "asserted"]++;
    }
    return counts;
  }

  edges(node: number): Edge[] {
    const rows = this.rowsOf(node);
    const edges: Edge[] = [];
    for (let row = 0; row < rows.length; row += ROW) edges.push(this.edgeAt(rows, row));
    return edges;
  }

  some(node: number, passes: (edge: Edge) => boolean): boolean {
    const rows = this.rowsOf(node);
    for (let row = 0; row < rows.length; row += ROW) if (passes(this.edgeAt(rows, row))) return true;
    return false;
  }

  private rowsOf(node: number): Uint32Array {
    const starts = this.starts();
    return numbersOf(this.blocks.read("edges.rows", at(starts, node) * ROW * 4, at(starts, node + 1) * ROW * 4));
  }

  private edgeAt(rows: Uint32Array, row: number): Edge {
    const texts = this.texts();
    const type = rows[row + 2] as number;
    const hasProps = rows[row + 5] !== rows[row + 6];
    return {
      source: rows[row] as number,
      target: rows[row + 1] as number,
      type: texts[type >>> 1] as string,
      inferred: type % 2 === 1,
      file: texts[rows[row + 3] as number] as string,
      line: rows[row + 4] as number,
      props: hasProps ? jsonOf<Props>(this.blocks.read("edges.props", rows[row + 5], rows[row + 6])) : undefined,
    };
  }
}
