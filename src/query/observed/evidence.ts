// How well it is known that something runs. Observations are laid over a graph, as facts of its nodes and as edges.
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import type { Observations } from "./observations.js";

export type EvidenceGrade =
  "configured_in_repo" | "observed_in_logs" | "observed_live_recently" | "needs_live_probe" | "unknown";

export interface Observed {
  count: number;
  /** Those with a status of 500 or more, or a span that failed. */
  error_count: number;
  /** In ISO 8601. */
  last_seen: string;
  /** The line of the last one, relative to `lineage/{repo}/`. */
  cite: string;
  /** The other services that a trace shows calling it. */
  called_by?: string[];
}

export interface RunTimeEvidence {
  /** Every endpoint has one, and any function that was observed. */
  evidence_grade?: EvidenceGrade;
  observed?: Observed;
}

const DAY_MS = 86_400_000;
/** Two machines' clocks may differ by this much. A later time is a mistake, and shows nothing about today. */
const SKEW_MS = 600_000;
const OBSERVATIONS = Symbol("observations");

export function withObservations<Base extends Graph>(graph: Base, observations: Observations): Base {
  const observed = ({ id }: GraphNode): Edge[] => observations.joined?.edges.get(id) ?? [];
  const overlay: Partial<Graph> = {
    edges: (node) => (observed(node).length ? [...observed(node), ...graph.edges(node)] : graph.edges(node)),
    hasEdge: (node, passes) => observed(node).some(passes) || graph.hasEdge(node, passes),
    degree: (node) => observed(node).length + graph.degree(node),
  };
  return Object.assign(Object.create(graph), overlay, { [OBSERVATIONS]: observations });
}

export function gradeAt(time: number): EvidenceGrade {
  const age = Date.now() - time;
  return age <= DAY_MS && age >= -SKEW_MS ? "observed_live_recently" : "observed_in_logs";
}

export function bestGrade(hits: readonly RunTimeEvidence[]): EvidenceGrade {
  const grades = ["observed_live_recently", "observed_in_logs", "configured_in_repo"] as const;
  return grades.find((grade) => hits.some(({ evidence_grade }) => evidence_grade === grade)) ?? "unknown";
}

export function evidenceOf(graph: Graph, { id, props, stub }: GraphNode): RunTimeEvidence {
  const joined = (graph as { [OBSERVATIONS]?: Observations })[OBSERVATIONS]?.joined;
  const seen = joined?.seen.get(id);
  if (!seen) return props.route ? { evidence_grade: stub ? "unknown" : "configured_in_repo" } : {};
  const called_by = joined?.callers.get(id);
  const observed = {
    count: seen.count,
    error_count: seen.errors,
    last_seen: new Date(seen.last).toISOString(),
    cite: `${seen.file}:${seen.line}`,
    ...(called_by && { called_by }),
  };
  return { evidence_grade: gradeAt(seen.last), observed };
}
