// What the page is given: all that its script and the code that writes it share.
import type { Hit } from "../../query/tools/results.js";
import type { Iteration, Retrieval } from "../../retrieval/loop/retrieval.js";

/** Lines of a source file, with its secrets masked. */
export interface Code {
  path: string;
  /** The number of the first of `lines`. */
  line: number;
  lines: string[];
  /** How many more lines the node has. */
  omitted: number;
}

export interface ReportNode {
  node_id: string;
  label: string;
  title: string;
  cite: string;
  kind?: string;
  route?: string;
  location?: Hit["location"];
  stub?: true;
  props: Record<string, unknown>;
  sections: { name: string; text: string; cite: string }[];
  code?: Code;
  /** Its file is no longer what was indexed. */
  changed?: true;
}

export interface ReportFile {
  /** As it is cited: from the source root when `isSource`, and else from `lineage/{repo}/`. */
  file: string;
  isSource: boolean;
  /** From the repository's root. */
  path: string;
  /** From the page. Absent when there is no such file to open. */
  href?: string;
}

export interface NextStep {
  text: string;
  command?: string;
}

export interface ReportData {
  retrieval: Retrieval;
  nodes: ReportNode[];
  files: ReportFile[];
  /** What to try when there is no answer. */
  next: NextStep[];
}

/** The id of the element that holds the `ReportData`, as JSON. */
export const DATA_ELEMENT = "data";

/** Every hit that the page shows, the answer first. */
export function reportHits({ answer, related, conflicts, flow = [], overview }: Retrieval): Hit[] {
  const { about, entry_points = [], parts = [], features = [] } = overview ?? {};
  const ofOverview = [about ?? [], entry_points, parts.flatMap(({ central }) => central), features].flat();
  return [...answer, ...flow, ...ofOverview, ...related, ...conflicts.map(({ by }) => by)];
}

/** The ids of the nodes that an iteration read, found or walked through, with repeats. */
export function nodesSeenIn({ read, added, walked }: Iteration): string[] {
  return [...read, ...added, ...walked.flatMap(({ source, target }) => [source, target])];
}

/** Every node that the page can show. */
export function reportNodeIds(retrieval: Retrieval): string[] {
  return [
    ...new Set([...reportHits(retrieval).map(({ node_id }) => node_id), ...retrieval.trace.flatMap(nodesSeenIn)]),
  ];
}

/** The first hit on each node, which has the excerpt that the page quotes. */
export function firstHits(retrieval: Retrieval): Map<string, Hit> {
  const lastFirst = reportHits(retrieval).toReversed();
  return new Map(lastFirst.map((hit) => [hit.node_id, hit]));
}

/** `file:line`, taken apart. */
export function splitCite(cite: string): { file: string; line?: number } {
  const [, file, line] = /^(.*):(\d+)$/s.exec(cite) ?? [];
  return file === undefined ? { file: cite } : { file, line: Number(line) };
}
