// Nodes by where they are in the source: `src/cart.ts`, `src/cart.ts:12` and `src/cart.ts:12-40`.

import { compareText } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { someOf } from "../../base/wording.js";
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";

export type LineRange = [first: number, last: number];

export interface Place {
  path: string;
  line?: number;
  /** Present when a range was given. */
  end?: number;
}

/** `:12`, `:12:5` with a column, `:12-40`, and a code host's `#L12-L40`. */
const LINES = /(?::|#L)(\d{1,9})(?::\d+|[-–]L?(\d{1,9}))?:?$/;
const PATHS_NAMED = 10;

/** The indexed files that have this name, or whose paths end with these folders and name. */
export function pathsEndingWith(graph: Graph, ending: string): string[] {
  return graph.paths().filter((path) => path.endsWith(`/${ending}`));
}

/** The one indexed file that has this path, or ends with it. */
export function findPath(graph: Graph, typed: string): string | undefined {
  const path = typed.replaceAll("\\", "/").replace(/^\.\//, "");
  if (path && graph.inFile(path).length) return path;
  if (!/[./]/.test(path)) return undefined;
  const fits = pathsEndingWith(graph, path);
  if (fits.length < 2) return fits[0];
  throw new InputError(`"${typed}" is ambiguous. Give one of: ${someOf(fits, PATHS_NAMED)}.`);
}

/** Nothing unless the text names a file of the graph. */
export function parsePlace(graph: Graph, text: string): Place | undefined {
  const lines = LINES.exec(text);
  const path = findPath(graph, text.slice(0, lines?.index));
  if (!path || !lines) return path ? { path } : undefined;
  const [line, end] = [Number(lines[1]), lines[2] === undefined ? undefined : Number(lines[2])];
  if (line < 1 || (end ?? line) < line)
    throw new InputError(`"${text}" is no range. Lines count from 1, and the first comes first: ${path}:10-20.`);
  return { path, line, end };
}

export function spanOf({ location }: Pick<GraphNode, "location">): LineRange | undefined {
  return location?.line ? [location.line, location.end_line ?? location.line] : undefined;
}

/** Findings are left out: one has the location of the code that it is about, but is not in the file. */
export function nodesIn(graph: Graph, path: string): GraphNode[] {
  return graph.inFile(path).filter(({ labels }) => labels[0] !== "Finding");
}

/** The smallest of a file's nodes that holds these lines, or else the file's own. */
export function innermost(nodes: readonly GraphNode[], [first, last]: LineRange): GraphNode | undefined {
  const holders = extentsOf(nodes).filter((extent) => extent.first <= first && last <= extent.last);
  return holders.sort(smallestFirst)[0]?.node ?? nodes.find(isFileNode);
}

/** `innermost` for each line of a file, by its number, in one pass. */
export function innermostByLine(nodes: readonly GraphNode[], lineCount: number): (GraphNode | undefined)[] {
  const holders = new Array<GraphNode | undefined>(lineCount + 1).fill(nodes.find(isFileNode));
  for (const { node, first, last } of extentsOf(nodes).sort(smallestFirst).reverse())
    holders.fill(node, first, last + 1);
  return holders;
}

/** The lines of a node, with its doc comment. `size` leaves that out. */
interface Extent {
  node: GraphNode;
  first: number;
  last: number;
  size: number;
}

const isFileNode = ({ kind }: GraphNode): boolean => kind === "file";
const smallestFirst = (a: Extent, b: Extent): number => a.size - b.size || compareText(a.node.id, b.node.id);

function extentsOf(nodes: readonly GraphNode[]): Extent[] {
  const file = nodes.find(isFileNode);
  return nodes.flatMap((node) => {
    // In an extracted file, a node with no end is only mentioned on its line, as a setting is.
    const span = node === file || (file && !isExtracted(node)) ? undefined : spanOf(node);
    if (!span) return [];
    const [line, last] = span;
    return { node, first: Math.min(line, Number(node.props.doc_line) || line), last, size: last - line };
  });
}

export function nodeAt(graph: Graph, { path, line, end }: Place): GraphNode | undefined {
  const nodes = nodesIn(graph, path);
  if (line !== undefined) return innermost(nodes, [line, end ?? line]);
  return nodes.find(isFileNode) ?? (nodes.length === 1 ? nodes[0] : undefined);
}

/** `path:12-40`, or as much of that as is known. */
export function placeText(node: Pick<GraphNode, "location" | "kind">): string | undefined {
  const span = node.kind === "file" ? undefined : spanOf(node);
  return node.location && (span ? rangeText(node.location.path, span) : node.location.path);
}

export function rangeText(path: string, [first, last]: LineRange): string {
  return `${path}:${first}${last > first ? `-${last}` : ""}`;
}
