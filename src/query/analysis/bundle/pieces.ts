// The parts of a node that are worth quoting, each whole, and none twice.
import { append, sum } from "../../../base/collections.js";
import { countLineEnds } from "../../../base/text/passages.js";
import type { GraphNode, NodeSection } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { Ontology } from "../../tools/ontology.js";
import { type LineRange, rangeText } from "../../tools/places.js";
import { linesOfNode, type SourceFile, sourceFile } from "../../tools/source.js";
import type { ChosenNode } from "./choose.js";
import type { Piece } from "./model.js";

/** Longer code is quoted by the part that matches: a class by its own lines, and its members in their own right. */
const MAX_WHOLE_LINES = 80;
/** A longer record is quoted by its first section and the one that matches. */
const MAX_WHOLE_CHARACTERS = 2400;

/** A piece, before it is joined to its node. */
type Quotation = Pick<Piece, "origin" | "section" | "path" | "line" | "end_line" | "cite" | "text">;

/** The passage of a node that best matches the task. */
interface Match {
  section: NodeSection;
  start: number;
  end: number;
}

interface QuoteOptions {
  isFilesView: boolean;
  /** Longer code is quoted by the part that matches. */
  mostBytes: number;
}

export function piecesOf(
  ontology: Ontology,
  ranking: Ranking,
  choices: readonly ChosenNode[],
  options: QuoteOptions,
): Piece[] {
  const quoter = new Quoter(ontology, ranking, options);
  return choices.flatMap(({ node, why }) => {
    const about = { node_id: node.id, title: node.title, kind: node.kind ?? node.labels[0], why };
    return quoter.quote(node).map((quotation) => ({ ...about, ...quotation }));
  });
}

/** Remembers what it has quoted. */
class Quoter {
  private readonly quotedTexts = new Set<string>();
  private readonly quotedLines = new Map<string, LineRange[]>();
  private readonly files = new Map<string, SourceFile | undefined>();

  constructor(
    private readonly ontology: Ontology,
    private readonly ranking: Ranking,
    private readonly options: QuoteOptions,
  ) {}

  quote(node: GraphNode): Quotation[] {
    const { graph, source } = this.ontology;
    const sections = graph.sections(node);
    const span = this.ranking.bestSpan(node);
    const matched = span && sections[span.section];
    const bodies = sections.filter(({ fromSource }) => fromSource);
    const path = bodies[0]?.file ?? node.location?.path ?? "";

    const file = this.fileToQuote(node, path, bodies);
    const match = span && matched?.fromSource ? { ...span, section: matched } : undefined;
    const ranges = file ? rangesOf(node, file, bodies, match, this.options.mostBytes) : [];
    // The row of extracted code only repeats the signature and comment that its lines have.
    const skippedFile = ranges.length && source.has(path) ? node.file : undefined;
    const records = sections.filter(
      ({ fromSource, file, name }) => !fromSource && name !== "fields" && file !== skippedFile,
    );
    const quotations = [...(file ? this.firstUnquoted(file, ranges) : []), ...this.quoteRecords(records, matched)];

    // The text of a PDF, say, is in the index and not in the lines of a file.
    const indexed = file ? undefined : (match?.section ?? bodies[0]);
    if (indexed) quotations.push(quotationOf("source", indexed.file, rangeOf(indexed), indexed.text));
    // Code that cannot be quoted is still a place to look.
    if (!ranges.length && !bodies.length && node.location && (this.options.isFilesView || !records.length)) {
      const { line = 1, end_line = line } = node.location;
      quotations.push(quotationOf("source", path, [line, end_line], ""));
    }
    return quotations;
  }

  /** A node with no body, such as a line that reads a setting, is quoted by its location unless the file changed. */
  private fileToQuote({ location, labels }: GraphNode, path: string, bodies: NodeSection[]): SourceFile | undefined {
    const isCode = this.ontology.source.has(path) ? labels[0] === "CodeNode" : labels[0] !== "Finding";
    if (!bodies.length && !(location && isCode)) return undefined;
    if (!this.files.has(path)) this.files.set(path, sourceFile(this.ontology, path));
    const file = this.files.get(path);
    return bodies.length || !file?.changed ? file : undefined;
  }

  private firstUnquoted({ path, lines }: SourceFile, ranges: LineRange[]): Quotation[] {
    const quoted = this.quotedLines.get(path) ?? [];
    const range = ranges.find(([first, last]) => !quoted.some(([from, to]) => from <= last && first <= to));
    if (!range) return [];
    append(this.quotedLines, path, range);
    return [quotationOf("source", path, range, lines.slice(range[0] - 1, range[1]).join("\n"))];
  }

  private quoteRecords(sections: NodeSection[], matched: NodeSection | undefined): Quotation[] {
    const isShort = sum(sections.map(({ text }) => text.length)) <= MAX_WHOLE_CHARACTERS;
    return sections.flatMap((section, i) => {
      const { file, line, textLine, name } = section;
      const text = section.text.trimEnd();
      if (!(isShort || i === 0 || section === matched) || !text || this.quotedTexts.has(text)) return [];
      this.quotedTexts.add(text);
      const end = textLine === undefined ? line : textLine + countLineEnds(text, text.length);
      return quotationOf("record", file, [line, end], text, name);
    });
  }
}

function quotationOf(
  origin: Piece["origin"],
  path: string,
  range: LineRange,
  text: string,
  section?: string,
): Quotation {
  const [line, end_line] = range;
  return { origin, ...(section && { section }), path, line, end_line, cite: rangeText(path, range), text };
}

function rangeOf(
  { line, textLine = line, text }: NodeSection,
  start: number = 0,
  end: number = text.length,
): LineRange {
  return [textLine + countLineEnds(text, start), textLine + countLineEnds(text, text.slice(0, end).trimEnd().length)];
}

/** The ranges that could stand for a node, the best first. */
function rangesOf(
  node: GraphNode,
  file: SourceFile,
  bodies: NodeSection[],
  matched: Match | undefined,
  mostBytes: number,
): LineRange[] {
  const { location, kind } = node;
  const whole = location && linesOfNode(node, file);
  const own = matched?.section ?? bodies[0];
  const ranges = [...(whole ? [whole] : []), ...(own ? [rangeOf(own)] : [])];
  const fits = ([from, to]: LineRange): boolean =>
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
