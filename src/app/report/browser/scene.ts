// Which part of a retrieval is drawn, and which iterations met each piece.
import type { Retrieval, WalkedEdge } from "../../../retrieval/loop/retrieval.js";
import type { ReportData } from "../data.js";

type Role = "answer" | "read" | "passed" | "stub";

interface SceneNode {
  id: string;
  role: Role;
  /** The positions in the trace of the iterations that met it. */
  met: number[];
}

type SceneEdge = WalkedEdge & { met: number[] };

export interface Scene {
  nodes: SceneNode[];
  edges: SceneEdge[];
  /** How many nodes were left out to keep the picture legible. */
  omitted: number;
}

export const MOST_DRAWN = 30;

/** Each walked edge once. */
export function walkedEdges({ trace }: Retrieval): SceneEdge[] {
  const edges = new Map<string, SceneEdge>();
  for (const [position, { walked }] of trace.entries()) {
    for (const edge of walked) {
      const key = JSON.stringify([edge.source, edge.type, edge.target, edge.inferred]);
      edges.set(key, { ...edge, met: [...(edges.get(key)?.met ?? []), position] });
    }
  }
  return [...edges.values()];
}

export function sceneOf({ retrieval, nodes }: ReportData): Scene {
  const edges = walkedEdges(retrieval);
  const ends = ({ source, target }: WalkedEdge): string[] => [source, target];
  const answers = new Set(retrieval.answer.map(({ node_id }) => node_id));
  const read = new Set(retrieval.trace.flatMap((iteration) => iteration.read));
  const stubs = new Set(nodes.filter(({ stub }) => stub).map(({ node_id }) => node_id));
  const touching = (ids: Set<string>): string[] =>
    edges.filter((edge) => ends(edge).some((id) => ids.has(id))).flatMap(ends);

  // The answer takes at most half of the room at first, so that a long set keeps the node that it hangs on.
  const firstAnswers = [...answers].slice(0, MOST_DRAWN / 2);
  const bridges = touching(answers).filter((id) => read.has(id));
  const byImportance = new Set([
    ...firstAnswers,
    ...bridges,
    ...read,
    ...touching(answers),
    ...answers,
    ...edges.flatMap(ends),
  ]);
  const drawn = new Set([...byImportance].slice(0, MOST_DRAWN));

  const metIn = retrieval.trace.map(({ read, added, walked }) => new Set([...read, ...added, ...walked.flatMap(ends)]));
  function roleOf(id: string): Role {
    if (answers.has(id)) return "answer";
    if (stubs.has(id)) return "stub";
    return read.has(id) ? "read" : "passed";
  }
  return {
    nodes: [...drawn].map((id) => ({
      id,
      role: roleOf(id),
      met: metIn.flatMap((ids, position) => (ids.has(id) ? [position] : [])),
    })),
    edges: edges.filter((edge) => ends(edge).every((id) => drawn.has(id))),
    omitted: byImportance.size - drawn.size,
  };
}
