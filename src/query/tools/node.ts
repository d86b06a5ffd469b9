import { sep } from "node:path";
import { unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { characterStart, countLineEnds } from "../../base/text/passages.js";
import { plural } from "../../base/wording.js";
import type { Graph, GraphNode, NodeSection } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { Props } from "../../sources/substrate/records.js";
import { successorsOf } from "./edges.js";
import { hitOf } from "./hits.js";
import { requireNode } from "./lookup.js";
import type { Ontology } from "./ontology.js";
import { type LineRange, nodeAt, nodesIn, parsePlace } from "./places.js";
import type { Hit } from "./results.js";
import { changedWarning, type SourceFile, sourceFile } from "./source.js";
import type { Tool } from "./tool.js";

export interface NodeInput {
  id: string;
  section?: string;
  /** Characters of text; all of it by default. */
  limit?: number;
  offset?: number;
}

export interface SectionText {
  section: string;
  text: string;
  cite: string;
  /** For code: the number of the first line of `text`. */
  first_line?: number;
}

export interface NodeResult extends Hit {
  labels: string[];
  aliases: string[];
  props: Props;
  sections: SectionText[];
  neighbour_count: number;
  /** Present when text was cut: how many characters are left, in which sections, and the `offset` that gives them. */
  more?: { remaining: number; offset: number; sections: string[] };
  /** Present when its source file changed after it was indexed. */
  warnings?: string[];
}

export const nodeTool: Tool<NodeInput, NodeResult> = {
  name: "node",
  description: "Reads a node: its properties and its whole text, or one section of it, each with its citation.",
  input: (z) =>
    z.strictObject({
      id: z.string().describe("A node_id, a name, a path, path:line, or path:first-last for just those lines."),
      section: z.string().optional().describe("Only the section with this name."),
      limit: z.int().min(1).optional().describe("At most this many characters of text."),
      offset: z.int().min(0).optional().describe("Characters to skip. A cut result gives the next offset."),
    }),
  run(ontology, { id, section, limit = Infinity, offset = 0 }): NodeResult {
    const { graph } = ontology;
    const { node, file, range } = resolveTarget(ontology, id);
    const sections =
      file && range
        ? [linesSection(file, range)]
        : chosenSections(node, wholeText(graph, node), section).map(sectionTextOf);
    const neighbours = new Set(graph.edges(node).map((edge) => otherEnd(graph, edge, node)));
    neighbours.delete(node);
    return {
      ...hitOf(graph, node, 1),
      labels: [...node.labels],
      aliases: [...(node.aliases ?? [])],
      props: structuredClone(node.props),
      neighbour_count: neighbours.size,
      ...cutText(sections, offset, limit),
      ...(file?.changed && { warnings: [changedWarning(file.path)] }),
    };
  },
  evidence: ({ labels, aliases, props, sections, neighbour_count, more, warnings, ...hit }) => ({
    outcome: `${plural(sections.length, "section")}, ${plural(neighbour_count, "neighbour")}`,
    hits: [hit],
    read: [hit.node_id],
  }),
};

/** What a reference asks to be read. */
interface NodeTarget {
  node: GraphNode;
  /** The node's source file, where it can be read. */
  file?: SourceFile;
  /** The one line that was named. */
  line?: number;
  /** The lines that were named, as far as the file has them. */
  range?: LineRange;
}

export function resolveTarget(ontology: Ontology, typed: string): NodeTarget {
  const { graph, sourceRoot } = ontology;
  const id = sourceRoot && typed.startsWith(sourceRoot + sep) ? typed.slice(sourceRoot.length + 1) : typed;
  const place = graph.byId(id) ? undefined : parsePlace(graph, id.trim());
  // A range gives its lines whichever node holds them, so it is never ambiguous.
  const ofRange = place?.end ? (nodeAt(graph, place) ?? nodesIn(graph, place.path)[0]) : undefined;
  const node = ofRange ?? requireNode(graph, id);
  const file = node.location && sourceFile(ontology, node.location.path);
  if (!place?.line || !file) return { node, file };
  if (place.line > file.lines.length) throw new InputError(`${file.path} has ${plural(file.lines.length, "line")}.`);
  // The nodes of a changed file no longer say what is at a line.
  const holder = (file.changed && nodeAt(graph, { path: file.path })) || node;
  if (place.end === undefined) return { node: holder, file, line: place.line };
  return { node: holder, file, range: [place.line, Math.min(place.end, file.lines.length)] };
}

function linesSection({ path, lines }: SourceFile, [first, last]: LineRange): SectionText {
  const text = lines.slice(first - 1, last).join("\n");
  return { section: "lines", text, cite: `${path}:${first}`, first_line: first };
}

function sectionTextOf({ name, text, file, line, textLine, fromSource }: NodeSection): SectionText {
  return { section: name, text, cite: `${file}:${line}`, ...(fromSource && textLine && { first_line: textLine }) };
}

/** A sidecar's findings are nodes of their own, and also part of what the sidecar says. */
export function wholeText(graph: Graph, node: GraphNode): NodeSection[] {
  if (!node.labels.includes("Sidecar")) return graph.sections(node);
  const findings = successorsOf(graph, node, "SURFACES_FINDING").flatMap((finding) => graph.sections(finding));
  return [...graph.sections(node), ...findings.map((section) => ({ ...section, name: `finding:${section.name}` }))];
}

export function chosenSections(node: GraphNode, sections: NodeSection[], wanted: string | undefined): NodeSection[] {
  if (wanted === undefined) return sections;
  const names = [wanted.toLowerCase(), `finding:${wanted.toLowerCase()}`];
  const chosen = sections.filter(({ name }) => names.includes(name.toLowerCase()));
  if (chosen.length) return chosen;
  const known = unique(sections.map(({ name }) => name)).join(", ");
  throw new InputError(
    `${node.id} has no section "${wanted}". ${known ? `Its sections are: ${known}.` : "It has no text."}`,
  );
}

/** Cuts fall on whole lines, unless one line is longer than the limit. */
function cutText(sections: SectionText[], offset: number, limit: number): Pick<NodeResult, "sections" | "more"> {
  const shown: SectionText[] = [];
  const left: string[] = [];
  let end = offset + limit;
  let position = 0;
  for (const section of sections) {
    const { length } = section.text;
    const from = Math.max(0, offset - position);
    if (!left.length && position + length > end) {
      const lineEnd = section.text.slice(0, end - position).lastIndexOf("\n") + 1;
      const whole = characterStart(section.text, end - position);
      if (lineEnd > from || shown.length) end = position + Math.max(lineEnd, from);
      else if (whole > from) end = position + whole;
    }
    const text = section.text.slice(from, Math.max(0, end - position));
    const first_line = section.first_line && section.first_line + countLineEnds(section.text, from);
    if (text) shown.push({ ...section, text, ...(first_line && { first_line }) });
    position += length;
    if (position > end) left.push(section.section);
  }
  return {
    sections: shown,
    ...(left.length > 0 && { more: { remaining: position - end, offset: end, sections: unique(left) } }),
  };
}
