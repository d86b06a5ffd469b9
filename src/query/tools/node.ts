import { unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { characterStart } from "../../base/text/passages.js";
import { plural } from "../../base/wording.js";
import type { Graph, GraphNode, NodeSection } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { Props } from "../../sources/substrate/records.js";
import { hitOf } from "./hits.js";
import { requireNode } from "./lookup.js";
import type { Hit } from "./results.js";
import type { Tool } from "./tool.js";

export interface NodeInput {
  id: string;
  section?: string;
  /** Characters of text; all of it by default. */
  limit?: number;
  offset?: number;
}

interface SectionText {
  section: string;
  text: string;
  cite: string;
}

export interface NodeResult extends Hit {
  labels: string[];
  aliases: string[];
  props: Props;
  sections: SectionText[];
  neighbour_count: number;
  /** Present when text was cut: how many characters are left, in which sections, and the `offset` that gives them. */
  more?: { remaining: number; offset: number; sections: string[] };
}

export const nodeTool: Tool<NodeInput, NodeResult> = {
  name: "node",
  description: "Reads a node: its properties and its whole text, or one section of it, each with its citation.",
  input: (z) =>
    z.strictObject({
      id: z.string().describe("The exact node_id."),
      section: z.string().optional().describe("Only the section with this name."),
      limit: z.int().min(1).optional().describe("At most this many characters of text."),
      offset: z.int().min(0).optional().describe("Characters to skip. A cut result gives the next offset."),
    }),
  run({ graph }, { id, section, limit = Infinity, offset = 0 }): NodeResult {
    const node = requireNode(graph, id);
    const sections = chosenSections(node, wholeText(graph, node), section).map(
      ({ name, text, file, line }): SectionText => ({ section: name, text, cite: `${file}:${line}` }),
    );
    const neighbours = new Set(graph.edges(node).map((edge) => otherEnd(graph, edge, node)));
    neighbours.delete(node);
    return {
      ...hitOf(graph, node, 1),
      labels: [...node.labels],
      aliases: [...(node.aliases ?? [])],
      props: structuredClone(node.props),
      neighbour_count: neighbours.size,
      ...cutText(sections, offset, limit),
    };
  },
  evidence: ({ labels, aliases, props, sections, neighbour_count, more, ...hit }) => ({
    outcome: `${plural(sections.length, "section")}, ${plural(neighbour_count, "neighbour")}`,
    hits: [hit],
    read: [hit.node_id],
  }),
};

/** A sidecar's findings are nodes of their own, and also part of what the sidecar says. */
export function wholeText(graph: Graph, node: GraphNode): NodeSection[] {
  if (!node.labels.includes("Sidecar")) return graph.sections(node);
  const findings = graph
    .edges(node)
    .filter((edge) => edge.type === "SURFACES_FINDING" && edge.source === node.index)
    .flatMap((edge) => graph.sections(otherEnd(graph, edge, node)));
  return [...graph.sections(node), ...findings.map((section) => ({ ...section, name: `finding:${section.name}` }))];
}

function chosenSections(node: GraphNode, sections: NodeSection[], wanted: string | undefined): NodeSection[] {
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
    if (text) shown.push({ ...section, text });
    position += length;
    if (position > end) left.push(section.section);
  }
  return {
    sections: shown,
    ...(left.length > 0 && { more: { remaining: position - end, offset: end, sections: unique(left) } }),
  };
}
