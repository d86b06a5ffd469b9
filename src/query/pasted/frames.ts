// A pasted stack trace's frames, as places in this repository.
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { bareTitle, nameKey } from "../../index/graph/names.js";
import { definitionsAt, memberNameOf, sourceLinesOf } from "../../index/graph/source-lines.js";
import { filesDeployedAs, type PathMatch } from "./deployed-path.js";
import type { PrintedFrame } from "./stack-trace.js";

/** A recursion prints the same frames without end, and no reader gets further than this. */
const MAX_FRAMES = 200;
const MAX_NAMESAKES = 20;

export interface Frame {
  node: GraphNode;
  /** Where the frame is today. Absent when the code has moved, and the trace does not show to where. */
  line?: number;
  /** The line that the trace gives, when that is another. */
  printedLine?: number;
  /** Two things bear it out, of its path, its function's name and its code. */
  isSure: boolean;
}

/** This repository's frames, innermost first, each node once. Those of other code are left out. */
export function resolveFrames(graph: Graph, printed: PrintedFrame[]): Frame[] {
  const distinct = new Map(printed.map((frame) => [`${frame.path}:${frame.line} ${frame.names}`, frame]));
  const frames = new Map<GraphNode, Frame>();
  for (const one of [...distinct.values()].slice(0, MAX_FRAMES)) {
    const frame = one.path ? byPath(graph, one, one.path) : byName(graph, one);
    if (frame && !frames.has(frame.node)) frames.set(frame.node, frame);
  }
  return [...frames.values()];
}

function byPath(graph: Graph, printed: PrintedFrame, path: string): Frame | undefined {
  const files = filesDeployedAs(graph, path).slice(0, MAX_NAMESAKES);
  const found = files.flatMap((file) => inFile(graph, printed, file) ?? []);
  const confirmed = found.filter(({ isConfirmed }) => isConfirmed);
  const [best, next] = confirmed.length ? confirmed : found;
  if (!best) return undefined;
  const { node, line, file, isConfirmed } = best;
  const isTied = next?.file.shared === file.shared && next.file.isWhole === file.isWhole;
  if (isTied && !isConfirmed) return undefined;
  const isSure = !isTied && (isConfirmed ? file.isWhole || file.shared > 1 : file.isWhole && file.shared > 1);
  const printedLine = line === printed.line ? undefined : printed.line;
  return { node, line, printedLine, isSure };
}

interface Found extends Pick<Frame, "node" | "line"> {
  file: PathMatch;
  /** The file has the frame's function, or its line of code. */
  isConfirmed: boolean;
}

/** Lines drift between a deployment and the checkout, so the code counts first, then the name, and then the line. */
function inFile(graph: Graph, { names, code, ...printed }: PrintedFrame, file: PathMatch): Found | undefined {
  const line = file.isCompiled ? undefined : printed.line;
  const nodes = graph.inFile(file.path).filter(({ labels }) => labels[0] !== "Finding");
  const distance = ({ location: at }: GraphNode): number =>
    line && at?.line ? Math.max(0, at.line - line, line - (at.end_line ?? at.line)) : 0;
  const named = nodes
    .filter((node) => isCalled(node, names))
    .sort((a, b) => Number(isQualified(b, names)) - Number(isQualified(a, names)) || distance(a) - distance(b));
  const [quoted] = (code ? (named.length ? named : nodes) : [])
    .flatMap((node) => sourceLinesOf(graph, node).filter(({ text }) => text.trim() === code))
    .sort((a, b) => Math.abs(a.line - (line ?? 0)) - Math.abs(b.line - (line ?? 0)));
  if (quoted) return { node: quoted.node, line: quoted.line, file, isConfirmed: true };
  const [node] = named;
  if (node) return { node, line: distance(node) ? undefined : line, file, isConfirmed: true };

  const owner = nodes.find((node) => node.kind !== "file" && names.includes(node.title));
  // A file of the same name that has neither the function nor its class is likelier to be a library's.
  if (!owner && file.shared === 1 && (!file.isWhole || names.length > 0)) return undefined;
  const whole = graph.fileAt(file.path);
  const isInside = line !== undefined && line <= Number(whole?.props.line_count ?? Infinity);
  const holder = (isInside ? definitionsAt(graph, file.path, line)[0] : undefined) ?? owner ?? whole ?? nodes[0];
  return holder && { node: holder, line: isInside ? line : undefined, file, isConfirmed: false };
}

function isCalled(node: GraphNode, names: string[]): boolean {
  if (node.kind === "file" || !names.length) return false;
  return memberNameOf(node) === names.at(-1) || (node.kind === "constructor" && names.at(-1) === "constructor");
}

function isQualified({ title }: GraphNode, names: string[]): boolean {
  const owner = bareTitle(title)
    .split(/[.:#]+/)
    .at(-2);
  return owner !== undefined && names.slice(0, -1).includes(owner);
}

/** Release builds print no files. A class and its method are then enough, if the repository has one such pair. */
function byName(graph: Graph, { names }: PrintedFrame): Frame | undefined {
  if (names.length < 2) return undefined;
  const nodes = graph
    .named(nameKey(names.slice(-2).join(".")))
    .flatMap(({ node }) => (node.location && !node.stub && isCalled(node, names) ? node : []));
  const shared = ({ location }: GraphNode): number => {
    const folders = (location?.path ?? "").toLowerCase().split(/[/.]/).slice(0, -2);
    return names.slice(0, -2).filter((name) => folders.includes(name.toLowerCase())).length;
  };
  const [node, ...others] = nodes.sort((a, b) => shared(b) - shared(a));
  if (!node || (names.length > 3 && !shared(node))) return undefined;
  const isTied = others.some((other) => other.location?.path !== node.location?.path && shared(other) === shared(node));
  return { node, isSure: !isTied && shared(node) > 0 };
}
