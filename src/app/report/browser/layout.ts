// Gives each node a cell of its own in a grid, so that no label can cover another, at any width.

/** The middle of a cell, in columns and rows. */
export interface Point {
  x: number;
  y: number;
}

export type NodePair = [from: number, to: number];

/** Spare cells let edges go round nodes. */
const CELLS_PER_NODE = 1.7;
const MOST_PASSES = 6;
/** A cell is about half as high as it is wide. */
const ASPECT = 0.6;
/** What an edge pays to pass through a node, in squared cell widths of length. */
const THROUGH_NODE = 5;
/** What a node pays for its distance from the middle, against an edge's length. */
const GRAVITY = 0.05;
const NODE_RADIUS_SQUARED = 0.22;

/** The first node starts in the middle. The same graph always gives the same places. */
export function layOutGraph(count: number, links: NodePair[], columns: number): { points: Point[]; rows: number } {
  const cells = cellsFor(count, columns);
  const middle = { x: columns / 2, y: (cells.at(-1)?.y ?? 0) / 2 };
  cells.sort((a, b) => squaredDistance(a, middle) - squaredDistance(b, middle));
  // Node `i` is in `cells[i]`, and the cells from `count` on are free.
  const cell = (node: number): Point => cells[node] as Point;
  const swap = (a: number, b: number): void => {
    [cells[a], cells[b]] = [cell(b), cell(a)];
  };
  /** All of the cost that depends on where these two are. */
  const costOf = (a: number, b: number): number => {
    const moved = b < count ? [a, b] : [a];
    let cost = 0;
    for (const node of moved) cost += GRAVITY * squaredDistance(cell(node), middle);
    for (const [from, to] of links) {
      const isMoved = moved.includes(from) || moved.includes(to);
      if (isMoved) cost += squaredDistance(cell(from), cell(to));
      for (let node = 0; node < count; node++) {
        if (node === from || node === to || !(isMoved || node === a || node === b)) continue;
        if (passesThrough(cell(from), cell(to), cell(node))) cost += THROUGH_NODE;
      }
    }
    return cost;
  };
  for (let pass = 0, improved = true; improved && pass < MOST_PASSES; pass++) {
    improved = false;
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < cells.length; b++) {
        const before = costOf(a, b);
        swap(a, b);
        if (costOf(a, b) < before - 1e-9) improved = true;
        else swap(a, b);
      }
    }
  }
  const points = cells.slice(0, count);
  const rows = points.map(({ y }) => y);
  const top = Math.min(...rows);
  return { points: points.map(({ x, y }) => ({ x, y: y - top })), rows: count ? Math.max(...rows) - top + 1 : 0 };
}

/** Rows are staggered like bricks, so that few cells lie on one line. */
function cellsFor(count: number, columns: number): Point[] {
  const cells: Point[] = [];
  for (let y = 0; cells.length < count * CELLS_PER_NODE; y++)
    for (let x = y % 2 ? 1 : 0.5; x <= columns - 0.5; x++) cells.push({ x, y });
  return cells;
}

function squaredDistance(a: Point, b: Point): number {
  return (a.x - b.x) ** 2 + ((a.y - b.y) * ASPECT) ** 2;
}

/** Whether the edge comes near enough to the node to cross its box. */
function passesThrough(from: Point, to: Point, node: Point): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [x, y] = [node.x - from.x, node.y - from.y];
  const along = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy)));
  return (x - along * dx) ** 2 + (y - along * dy) ** 2 < NODE_RADIUS_SQUARED;
}
