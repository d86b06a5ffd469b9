// Edges as rows of numbers, stored under both of their ends, so that one read gives a node's neighbourhood.
import { at, lazy, Numbering } from "../../base/collections.js";
import type { Props } from "../../sources/substrate/records.js";
import type { BareEdge, Edge } from "../graph/model.js";
import { type BlockContent, type Blocks, bytesOf, jsonBytes, jsonOf, numbersOf } from "./blocks.js";

/** Source, target, type and the inferred flag, file, line, then the number of its properties, or 0 for none. */
const ROW = 6;

/** Takes edges one by one, so that a build need not hold them as objects. */
export class EdgeWriter {
  private readonly types: Numbering = new Numbering();
  private readonly files: Numbering = new Numbering();
  private readonly props: string[] = [];
  private readonly propStarts: number[] = [0];
  /** One place after each node: how many rows it has. */
  private readonly degrees: Uint32Array;
  private rows: Uint32Array = new Uint32Array(ROW * 1024);
  private filled = 0;

  constructor(nodeCount: number) {
    this.degrees = new Uint32Array(nodeCount + 1);
  }

  add({ source, target, type, inferred, file, line, props }: Edge): void {
    if (this.filled === this.rows.length) {
      const full = this.rows;
      this.rows = new Uint32Array(full.length * 4);
      this.rows.set(full);
    }
    const { rows, degrees } = this;
    rows[this.filled++] = source;
    rows[this.filled++] = target;
    rows[this.filled++] = this.types.of(type) * 2 + Number(inferred);
    rows[this.filled++] = this.files.of(file);
    rows[this.filled++] = line;
    rows[this.filled++] = props ? this.addProps(JSON.stringify(props)) : 0;
    (degrees[source + 1] as number)++;
    if (target !== source) (degrees[target + 1] as number)++;
  }

  write(): BlockContent {
    const { rows, filled } = this;
    const starts = this.degrees.slice();
    for (let node = 1; node < starts.length; node++) (starts[node] as number) += starts[node - 1] as number;
    const sorted = new Uint32Array(at(starts, starts.length - 1) * ROW);
    const next = starts.slice();
    for (let row = 0; row < filled; row += ROW) {
      for (let end = rows[row] === rows[row + 1] ? 1 : 0; end < 2; end++) {
        const place = (next[rows[row + end] as number] as number)++ * ROW;
        for (let column = 0; column < ROW; column++) sorted[place + column] = rows[row + column] as number;
      }
    }
    return {
      "edges.starts": bytesOf(starts),
      "edges.rows": bytesOf(sorted),
      "edges.types": jsonBytes([...this.types.keys()]),
      "edges.files": jsonBytes([...this.files.keys()]),
      "edges.props": Buffer.from(this.props.join("")),
      "edges.prop-starts": bytesOf(new Uint32Array(this.propStarts)),
    };
  }

  private addProps(json: string): number {
    this.propStarts.push(at(this.propStarts, this.props.length) + Buffer.byteLength(json));
    return this.props.push(json);
  }
}

export class EdgeStore {
  private readonly blocks: Blocks;
  private readonly starts: () => Uint32Array;
  private readonly types: () => string[];
  private readonly files: () => string[];
  private readonly propStarts: () => Uint32Array;

  constructor(blocks: Blocks) {
    this.blocks = blocks;
    this.starts = lazy(() => numbersOf(blocks.read("edges.starts")));
    this.types = lazy(() => jsonOf(blocks.read("edges.types")));
    this.files = lazy(() => jsonOf(blocks.read("edges.files")));
    this.propStarts = lazy(() => numbersOf(blocks.read("edges.prop-starts")));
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
    for (let row = 0; row < rows.length; row += ROW) {
      const edge = this.edgeAt(rows, row);
      edge.props = this.propsAt(rows[row + 5] as number);
      edges.push(edge);
    }
    return edges;
  }

  some(node: number, passes: (edge: BareEdge) => boolean): boolean {
    const rows = this.rowsOf(node);
    for (let row = 0; row < rows.length; row += ROW) if (passes(this.edgeAt(rows, row))) return true;
    return false;
  }

  private rowsOf(node: number): Uint32Array {
    const starts = this.starts();
    return numbersOf(this.blocks.read("edges.rows", at(starts, node) * ROW * 4, at(starts, node + 1) * ROW * 4));
  }

  private edgeAt(rows: Uint32Array, row: number): Edge {
    const type = rows[row + 2] as number;
    return {
      source: rows[row] as number,
      target: rows[row + 1] as number,
      type: this.types()[type >>> 1] as string,
      inferred: type % 2 === 1,
      file: this.files()[rows[row + 3] as number] as string,
      line: rows[row + 4] as number,
      props: undefined,
    };
  }

  private propsAt(number: number): Props | undefined {
    if (number === 0) return undefined;
    const starts = this.propStarts();
    return jsonOf(this.blocks.read("edges.props", starts[number - 1], starts[number]));
  }
}
