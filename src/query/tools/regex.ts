// Every line that matches a regular expression, grouped by the function or record that holds it.
import { setImmediate } from "node:timers/promises";
import { compareText, groupBy, sum, unique } from "../../base/collections.js";
import { kindOfPath } from "../../base/path-kinds.js";
import { characterStart } from "../../base/text/passages.js";
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";
import { hitOf } from "./hits.js";
import type { Ontology } from "./ontology.js";
import { innermostByLine, nodesIn } from "./places.js";
import { boundedMatcher, type LineHit } from "./regex-matcher.js";
import { type Hit, type Page, pageOf, type SearchMode } from "./results.js";
import { changedWarning, unmaskedFile } from "./source.js";

/** Other calls are heard between batches. */
const BATCH_CHARACTERS = 500_000;
/** A node with more matching lines takes several rows, so that any page can fit a reply. */
const LINES_PER_ROW = 20;
const LINE_LENGTH = 200;
const FILES_COUNTED = 20;

export interface MatchedLine {
  /** From the source root for code, and from `lineage/{repo}/` for a record. */
  path: string;
  line: number;
  /** A long line is cut around its match. */
  text: string;
}

export interface RegexHit extends Hit {
  matches: MatchedLine[];
}

export interface RegexCounts {
  /** On every page together. */
  line_count: number;
  /** The files of the later pages that have most lines. */
  more_in?: { path: string; lines: number }[];
}

type RegexResult = Page<RegexHit> & RegexCounts & SearchMode & { match: "regex"; warnings: string[] };

/** Text to search. `lines` may be unmasked; `matchesAt` then tests the masked ones again. */
interface Searched {
  lines: string[];
  size: number;
  matchesAt(found: LineHit[], test: (lines: string[]) => LineHit[]): Match[];
}

interface Match extends MatchedLine {
  node: GraphNode;
}

export async function regexSearch(
  ontology: Ontology,
  text: string,
  passes: (index: number) => boolean,
  { offset, limit }: { offset: number; limit: number },
): Promise<RegexResult> {
  const { graph } = ontology;
  const findIn = boundedMatcher(text);
  const warnings: string[] = [];
  const matches: Match[][] = [];
  for (const batch of batches(everyText(ontology, warnings))) {
    const found = findIn(batch.map(({ lines }) => lines));
    const test = (lines: string[]): LineHit[] => findIn([lines])[0] ?? [];
    for (const [i, { matchesAt }] of batch.entries()) if (found[i]?.length) matches.push(matchesAt(found[i], test));
    await setImmediate();
  }
  const rows = [...groupBy(matches.flat(), ({ node }) => node)]
    .filter(([node]) => passes(node.index))
    .flatMap(([node, own]) => inRows(own).map((lines) => ({ node, lines })));
  const later = groupBy(
    rows.slice(offset + limit).flatMap(({ lines }) => lines),
    ({ path }) => path,
  );
  const more_in = [...later].map(([path, { length }]) => ({ path, lines: length })).sort((a, b) => b.lines - a.lines);
  return {
    ...pageOf(rows, offset, limit, ({ node, lines }) => rowOf(graph, node, lines)),
    line_count: sum(rows.map(({ lines }) => lines.length)),
    ...(more_in.length > 0 && { more_in: more_in.slice(0, FILES_COUNTED) }),
    match: "regex",
    requested_mode: "lexical",
    mode: "lexical",
    warnings: unique([...ontology.warnings, ...warnings]),
  };
}

function rowOf(graph: Graph, node: GraphNode, lines: Match[]): RegexHit {
  const matches = lines.map(({ path, line, text }) => ({ path, line, text }));
  const [first] = matches;
  const excerpt = first && { text: first.text.replace(/^…|…$/g, "").trim(), cite: `${first.path}:${first.line}` };
  return { ...hitOf(graph, node, 1, excerpt), matches };
}

function* batches(texts: Iterable<Searched>): Generator<Searched[]> {
  let batch: Searched[] = [];
  let size = 0;
  for (const text of texts) {
    batch.push(text);
    size += text.size;
    if (size < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}

/** The product's files, the other files, then the ontology's records. */
function* everyText(ontology: Ontology, warnings: string[]): Generator<Searched> {
  const { graph } = ontology;
  const paths = groupBy(graph.paths(), (path) => kindOfPath(path) === "product");
  const read = new Set<string>();
  for (const path of [...(paths.get(true) ?? []), ...(paths.get(false) ?? [])]) {
    const unmasked = unmaskedFile(ontology, path);
    if (!unmasked) {
      for (const node of nodesIn(graph, path).filter(isExtracted)) yield* sectionsOf(graph, node, read);
      continue;
    }
    read.add(path);
    const matchesAt: Searched["matchesAt"] = (_, test) => {
      const { lines, changed } = unmasked.open();
      const nodes = nodesIn(graph, path);
      const holders = innermostByLine(nodes, lines.length);
      const found = test(lines);
      if (changed && found.length) warnings.push(changedWarning(path));
      return found.flatMap(({ index, column }) => {
        const line = index + 1;
        // The nodes of a changed file no longer say what is at a line.
        const node = changed ? graph.fileAt(path) : (holders[line] ?? nearestAbove(nodes, line));
        return node ? { node, path, line, text: clipAround(lines[index] ?? "", column) } : [];
      });
    };
    yield { lines: unmasked.text.replace(/\n$/, "").split("\n"), size: unmasked.text.length, matchesAt };
  }
  for (const node of recordNodes(ontology)) yield* sectionsOf(graph, node, read);
}

/** A hand-kept graph has no node for a file, and does not say where a node ends. */
function nearestAbove(nodes: GraphNode[], line: number): GraphNode | undefined {
  const lineOf = ({ location }: GraphNode): number => location?.line ?? 0;
  const above = nodes.filter((node) => lineOf(node) <= line);
  return above.sort((a, b) => lineOf(b) - lineOf(a) || compareText(a.id, b.id))[0] ?? nodes[0];
}

/** The nodes that have text of their own, besides what is in the checkout. */
function recordNodes({ graph, source }: Ontology): GraphNode[] {
  const labels = [...graph.labels().keys()].filter((label) => !(source.extracted && /^(CodeNode|Test)$/.test(label)));
  return unique(labels.flatMap((label) => graph.withLabel(label)))
    .filter((node) => !node.stub && (!isExtracted(node) || node.labels.includes("Sidecar")))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id));
}

function* sectionsOf(graph: Graph, node: GraphNode, read: ReadonlySet<string>): Generator<Searched> {
  for (const { text, file, line, textLine, fromSource } of graph.sections(node)) {
    if (fromSource && read.has(file)) continue;
    const lines = text.split("\n");
    const matchesAt: Searched["matchesAt"] = (found) =>
      found.map(({ index, column }) => ({
        node,
        path: file,
        line: textLine === undefined ? line : textLine + index,
        text: clipAround(lines[index] ?? "", column),
      }));
    yield { lines, size: text.length, matchesAt };
  }
}

function clipAround(line: string, column: number): string {
  if (line.length <= LINE_LENGTH) return line;
  const start = characterStart(line, Math.max(0, column - LINE_LENGTH / 4));
  const end = characterStart(line, Math.min(line.length, start + LINE_LENGTH));
  return `${start ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`;
}

function inRows<Line>(lines: Line[]): Line[][] {
  const count = Math.ceil(lines.length / LINES_PER_ROW);
  return Array.from({ length: count }, (_, row) => lines.slice(row * LINES_PER_ROW, (row + 1) * LINES_PER_ROW));
}
