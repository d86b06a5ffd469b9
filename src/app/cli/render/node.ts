import type { NodeResult } from "../../../query/tools/node.js";
import type { NeighboursResult } from "../../../query/tools/traverse.js";
import { paint } from "../terminal.js";
import { edgeText, pageFooter, placeOf } from "./hits.js";
import { observedText } from "./observed.js";

export function nodeLines(node: NodeResult): string[] {
  const { node_id: id, labels, kind, cite, aliases } = node;
  // A list, so that a property called `id` or `cite` cannot replace the real one.
  const facts = [
    ...Object.entries({ id, labels, kind, cite, code: placeOf(node), aliases, evidence: observedText(node) }),
    ...Object.entries(node.props),
    ["neighbours", node.neighbour_count],
  ];
  return [
    paint("bold", node.title) + (node.stub ? " (an unresolved reference)" : ""),
    ...facts.flatMap(([key, value]) =>
      String(value ?? "") ? [`${paint("dim", `${key}:`)} ${[value].flat().join(", ")}`] : [],
    ),
    ...node.sections.flatMap(({ section, text, cite, first_line }) => [
      "",
      `${paint("bold", `## ${section}`)}  ${paint("cyan", cite)}`,
      ...(first_line ? numberedLines(text.trimEnd().split("\n"), first_line) : [text.trimEnd()]),
    ]),
  ];
}

function numberedLines(lines: string[], first: number): string[] {
  const width = String(first + lines.length - 1).length;
  return lines.map((line, i) => `${paint("dim", String(first + i).padStart(width))}  ${line}`.trimEnd());
}

export function walkLines(result: NeighboursResult): string[] {
  const rows = result.results.flatMap(({ hop, direction, via, node_id, label, stub }) => {
    const from = hop > 1 ? ` from ${direction === "out" ? via.source : via.target}` : "";
    return [
      `${hop} ${direction === "out" ? "→" : "←"} ${paint("bold", node_id)}  ` +
        `${paint("dim", stub ? `${label}, unresolved` : label)}`,
      `    ${paint("dim", edgeText(via) + from)}`,
    ];
  });
  return [...rows, pageFooter(result)];
}
