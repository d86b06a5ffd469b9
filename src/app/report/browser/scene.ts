// Which part of a retrieval, or of one of its iterations, is drawn.
import type { OverviewPart } from "../../../query/tools/results.js";
import type { Retrieval, WalkedEdge } from "../../../retrieval/loop/retrieval.js";
import { nodesSeenIn, type ReportData } from "../data.js";

type Role = "answer" | "read" | "passed" | "stub";

interface SceneNode {
  id: string;
  role: Role;
  /** An earlier iteration had found it already. */
  isEarlier: boolean;
}

export interface Scene {
  /** The most important first. */
  nodes: SceneNode[];
  edges: WalkedEdge[];
  /** How many nodes were met, drawn or not. */
  total: number;
}

/** With all of them, every part would be joined to every other. */
const DEPENDENCIES_DRAWN = 2;

const ends = ({ source, target }: WalkedEdge): string[] => [source, target];

/** Each walked edge once. */
export function walkedEdges(trace: Retrieval["trace"]): WalkedEdge[] {
  const keyOf = ({ source, type, target, inferred }: WalkedEdge): string =>
    JSON.stringify([source, type, target, inferred]);
  return [...new Map(trace.flatMap(({ walked }) => walked).map((edge) => [keyOf(edge), edge])).values()];
}

/** The whole retrieval, or with `position` that iteration of its trace. At most `room` nodes are drawn. */
export function sceneOf({ retrieval, nodes }: ReportData, room: number, position?: number): Scene {
  const isWhole = position === undefined;
  const trace = isWhole ? retrieval.trace : retrieval.trace.slice(position, position + 1);
  const answerIds = retrieval.answer.map(({ node_id }) => node_id);
  const met = new Set([...(isWhole ? answerIds : []), ...trace.flatMap(nodesSeenIn)]);
  const earlier = new Set(retrieval.trace.slice(0, position ?? 0).flatMap(nodesSeenIn));
  const edges = walkedEdges(trace);
  const answers = new Set(answerIds.filter((id) => met.has(id)));
  const read = new Set(trace.flatMap((iteration) => iteration.read));
  const stubs = new Set(nodes.filter(({ stub }) => stub).map(({ node_id }) => node_id));
  const beside = edges.filter((edge) => ends(edge).some((id) => answers.has(id))).flatMap(ends);
  const added = isWhole ? [] : trace.flatMap((iteration) => iteration.added);

  // The answer takes only some of the room at first, so that a long set keeps the node that it hangs on.
  const byImportance = new Set([
    ...[...answers].slice(0, room / (isWhole ? 2 : 3)),
    ...added.slice(0, room / 3),
    ...beside.filter((id) => read.has(id)),
    ...beside.slice(0, room),
    ...read,
    ...answers,
    ...edges.flatMap(ends),
    ...added,
  ]);
  const drawn = new Set([...byImportance].slice(0, room));

  function roleOf(id: string): Role {
    if (answers.has(id)) return "answer";
    if (stubs.has(id)) return "stub";
    return read.has(id) ? "read" : "passed";
  }
  return {
    nodes: [...drawn].map((id) => ({ id, role: roleOf(id), isEarlier: earlier.has(id) })),
    edges: edges.filter((edge) => edge.source !== edge.target && ends(edge).every((id) => drawn.has(id))),
    total: met.size,
  };
}

/** An overview walks no edges. Its picture is of its parts, by their names, and of what each depends on most. */
export function partsScene(parts: OverviewPart[], room: number): Scene {
  const drawn = parts.slice(0, room);
  const edges = drawn.flatMap(({ name, depends_on }) =>
    depends_on
      .filter(({ part }) => part !== name && drawn.some((other) => other.name === part))
      .slice(0, DEPENDENCIES_DRAWN)
      .map(({ part }) => ({ source: name, target: part, type: "DEPENDS_ON", inferred: false, cite: "" })),
  );
  return { nodes: drawn.map(({ name }) => ({ id: name, role: "read", isEarlier: false })), edges, total: parts.length };
}
