// What the page is given: all that its script and the code that writes it share.
import type { Retrieval } from "../../retrieval/loop/retrieval.js";

export interface ReportNode {
  node_id: string;
  label: string;
  title: string;
  cite: string;
  stub?: true;
  sections: { name: string; text: string; cite: string }[];
}

export interface ReportData {
  retrieval: Retrieval;
  nodes: ReportNode[];
}

/** The id of the element that holds the `ReportData`, as JSON. */
export const DATA_ELEMENT = "data";

/** Every node that the page can show. */
export function reportNodeIds({ answer, related, conflicts, trace }: Retrieval): string[] {
  const hits = [...answer, ...related, ...conflicts.map(({ by }) => by)];
  const met = trace.flatMap(({ read, added, walked }) => [
    ...read,
    ...added,
    ...walked.flatMap(({ source, target }) => [source, target]),
  ]);
  return [...new Set([...hits.map(({ node_id }) => node_id), ...met])];
}
