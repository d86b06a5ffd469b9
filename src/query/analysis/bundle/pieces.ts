// The parts of a node that are worth quoting, each whole, and none twice.
import { append, sum } from "../../../base/collections.js";
import { countLineEnds } from "../../../base/text/passages.js";
import type { GraphNode, NodeSection } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { Ontology } from "../../tools/ontology.js";
import { linesOfNode, type SourceFile, sourceFile } from "../../tools/source.js";
import type { ChosenNode } from "./choose.js";
import type { Piece } from "./model.js";

/** Longer code is quoted by the part that matches: a class by its own lines, and its members in their own right. */
const MAX_WHOLE_LINES = 80;
/** A longer record is quoted by its first section and the one that matches. */
const MAX_WHOLE_CHARACTERS = 2400;

type Range = [line: number, end_line: number];

export function piecesOf(
  ontology: Ontology,
  ranking: Ranking,
  choices: readonly ChosenNode[],
  isFilesView: boolean,
  mostBytes: number,
): Piece[] {
  const texts = new Set<string>();
  const taken = new Map<string, Range[]>();
  const sources = new Map<string, SourceFile | undefined>();
  const fileAt = (path: string): SourceFile | undefined => {
    if (!sources.has(path)) sources.set(path, sourceFile(ontology, path));
    return sources.get(path);
  };
  return choices.flatMap(({ node, why }) => {
    const about = { node_id: node.id, title: node.title, kind: node.kind ?? node.labels[0], why };
    const quote = (
      origin: Piece["origin"],
      path: string,
      [line, end_line]: Range,
      text: string,
      section?: string,
    ): Piece => {
      const cite = `${path}:${line}${end_line > line ? `-${end_line}` : ""}`;
      return { ...about, origin, ...(section && { section }), path, line, end_line, cite, text };
    };
    const sections = ontology.graph.sections(node);
    const span = ranking.bestSpan(node);
    const matched = span && sections[span.section];
    const path = sections.find(({ fromSource }) => fromSource)?.file ?? node.location?.path ?? "";
    const isFree = ([line, end]: Range): boolean => !taken.get(path)?.some(([from, to]) => from <= end && line <= to);
    const bodies = sections.filter(({ fromSource }) => fromSource);
    const isExtracted = ontology.source.has(path);
    // A line that reads a setting has no body of its own, but can be quoted unless its file has changed.
    const isPlaced = node.location && (isExtracted ? node.labels[0] === "CodeNode" : node.labels[0] !== "Finding");
    const file = bodies.length || (isPlaced && !fileAt(path)?.changed) ? fileAt(path) : undefined;
    const lines = file?.lines;

    const pieces: Piece[] = [];
    const ranges = file
      ? rangesOf(node, file, bodies, matched?.fromSource && span ? { ...span, section: matched } : undefined, mostBytes)
      : [];
    const range = ranges.find(isFree);
    if (lines && range) {
      append(taken, path, range);
      pieces.push(quote("source", path, range, lines.slice(range[0] - 1, range[1]).join("\n")));
    }
    // The row of quoted code only repeats its signature and comment.
    const written = sections.filter(
      ({ fromSource, file, name }) =>
        !fromSource && name !== "fields" && !(ranges.length && isExtracted && file === node.file),
    );
    const isShort = sum(written.map(({ text }) => text.length)) <= MAX_WHOLE_CHARACTERS;
    for (const section of isShort ? written : written.filter((section, i) => i === 0 || section === matched)) {
      const { file, line, textLine, name } = section;
      const text = section.text.trimEnd();
      const end = textLine === undefined ? line : textLine + countLineEnds(text, text.length);
      if (text && !texts.has(text)) pieces.push(quote("record", file, [line, end], text, name));
      texts.add(text);
    }
    if (!lines) {
      const prose = (matched?.fromSource ? matched : bodies[0]) ?? undefined;
      if (prose) pieces.push(quote("source", prose.file, rangeOf(prose), prose.text));
    }
    // Code that cannot be quoted is still a place to look.
    if (!ranges.length && !bodies.length && node.location && (isFilesView || !written.length)) {
      const { line = 1, end_line = line } = node.location;
      pieces.push(quote("source", path, [line, end_line], ""));
    }
    return pieces;
  });
}

function rangeOf({ line, textLine = line, text }: NodeSection, start: number = 0, end: number = text.length): Range {
  return [textLine + countLineEnds(text, start), textLine + countLineEnds(text, text.slice(0, end).trimEnd().length)];
}

/** The ranges that could stand for a node, the best first. */
function rangesOf(
  node: GraphNode,
  file: SourceFile,
  bodies: NodeSection[],
  matched: { section: NodeSection; start: number; end: number } | undefined,
  mostBytes: number,
): Range[] {
  const { location, kind } = node;
  const whole = location && linesOfNode(node, file);
  const own = matched?.section ?? bodies[0];
  const ranges = [...(whole ? [whole] : []), ...(own ? [rangeOf(own)] : [])];
  const fits = ([from, to]: Range): boolean =>
    Buffer.byteLength(file.lines.slice(from - 1, to).join("\n")) <= mostBytes;
  // A function is best read whole, however many lines it has.
  const isFunction = bodies.length === 1 && kind !== "file";
  const wholes = ranges.filter((range) => (isFunction || range[1] - range[0] < MAX_WHOLE_LINES) && fits(range));
  const passage =
    matched && !(isFunction && wholes.length) ? [rangeOf(matched.section, matched.start, matched.end)] : [];
  // With no part that matches, it can at least be named as left out.
  const taken = wholes.length || passage.length || !isFunction ? [...wholes, ...passage] : ranges;
  return taken.filter(([from, to]) => from <= to && to <= file.lines.length);
}
