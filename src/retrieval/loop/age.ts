// How old some nodes are. It is measured against the substrate's newest date and not the clock, so that answers repeat.
import { sum } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import { textProp } from "../../index/graph/names.js";
import type { Ontology } from "../../query/tools/ontology.js";

const HOUR_MS = 3_600_000;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*) ?(Z|[+-]\d\d:?\d\d)?)?/;

/** A node's freshness halves with every half-life, and is 1 if it has no date. This gives the mean. */
export function ageOf(
  { graph, settings }: Ontology,
  nodes: readonly GraphNode[],
  halfLifeHours: number,
): { freshness: number; gaps: string[] } {
  if (halfLifeHours === Infinity) return { freshness: 1, gaps: [] };
  const dateOf = (node: GraphNode): string | undefined => textProp(node, "date");
  const newest = graph
    .withProp("date")
    .reduce((latest, node) => Math.max(latest, timeOf(dateOf(node)) ?? 0), timeOf(settings.manifest.date) ?? 0);
  const hoursOld = (node: GraphNode): number => (newest - (timeOf(dateOf(node)) ?? newest)) / HOUR_MS;
  const misdated = nodes.filter((node) => dateOf(node) && timeOf(dateOf(node)) === undefined);
  return {
    freshness: sum(nodes.map((node) => 0.5 ** (hoursOld(node) / halfLifeHours))) / nodes.length,
    gaps: misdated.map((node) => `the age of ${node.id} is not known: write its date, ${dateOf(node)}, as YYYY-MM-DD`),
  };
}

/** Left to itself, `Date.parse` guesses at 01/02/2024, and takes a time with no zone for a local one. */
function timeOf(text: string = ""): number | undefined {
  const [, day, time = "00:00", zone = "Z"] = ISO_DATE.exec(text) ?? [];
  return (day && Date.parse(`${day}T${time}${zone}`)) || undefined;
}
