// stale-finding: an answer makes claims about code that the graph no longer has, or that has since changed.
import { type Graph, type GraphNode, realNodes } from "../../../index/graph/model.js";
import { nameKey } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { textFileOf } from "../files.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector, isCodeOrSidecar, referredName } from "./context.js";

/** The edges from code to what was found in it. */
const FINDING_EDGES = new Set([
  "SURFACES_FINDING",
  "HAS_REFACTOR_SCOPE",
  "HAS_DOC_GAP",
  "HAS_TEST_GAP",
  "HAS_SHOEBOX_THREAD",
  "IMPLIES_ADR",
]);

/** With this many code nodes and none of some kind, a graph does not extract that kind. */
const MIN_REPRESENTATIVE_NODES = 50;

interface Subject {
  code: GraphNode;
  /** Where the finding names it. */
  cite: string;
}

export const staleFindings: Detector = ({ graph, shown, retrieval }) =>
  shown.flatMap((node) => {
    const subjects = graph.edges(node).flatMap((edge): Subject[] => {
      const code = otherEnd(graph, edge, node);
      const isSubject =
        !edge.inferred && edge.target === node.index && FINDING_EDGES.has(edge.type) && isCodeOrSidecar(code);
      return isSubject ? [{ code, cite: citeOf(edge) }] : [];
    });
    return changedCode(graph, node, subjects, retrieval.freshness.stale_files) ?? goneCode(graph, node, subjects) ?? [];
  });

/** Extraction renews a bare code node by itself. What people or models wrote about the file has to be read again. */
function changedCode(
  graph: Graph,
  node: GraphNode,
  subjects: Subject[],
  staleFiles: readonly string[],
): Proposal | undefined {
  const described = [...subjects.map(({ code }) => code), ...(node.labels.includes("Sidecar") ? [node] : [])];
  const path = described.flatMap(({ location }) => location?.path ?? []).find((path) => staleFiles.includes(path));
  if (path === undefined) return undefined;
  return {
    node_id: node.id,
    observed_problem: "stale-finding",
    target: path,
    evidence: `What it says rests on ${path}, which has changed or gone since the substrate was indexed.`,
    suggested_refinement: `Check ${textFileOf(graph, node)} against the present ${path}, then update or close it.`,
    retriever_confidence: "MEDIUM",
  };
}

/** A finding that still has some of its code can be followed up. */
function goneCode(graph: Graph, node: GraphNode, subjects: Subject[]): Proposal | undefined {
  const [first] = subjects;
  if (!first || !subjects.every(({ code }) => isGone(graph, code))) return undefined;
  const others = subjects.length > 1 ? ", nor any other code that it cites" : "";
  return {
    node_id: node.id,
    observed_problem: "stale-finding",
    target: first.code.id,
    evidence: `It is about ${first.code.id} (${first.cite}), and the graph has no such code node${others}.`,
    suggested_refinement:
      `If ${first.code.title} was removed, close the finding in ${node.file}. ` +
      "If it was renamed or never extracted, point the finding at its code node.",
    retriever_confidence: "MEDIUM",
  };
}

function isLive({ labels, stub }: GraphNode): boolean {
  return labels[0] === "CodeNode" && !stub;
}

function isGone(graph: Graph, code: GraphNode): boolean {
  if (isLive(code)) return false;
  const { kind, name } = referredName(code.id);
  // Where the name is still in use, it is the reference that has drifted.
  if (graph.named(nameKey(name)).some(({ node }) => isLive(node))) return false;
  const live = graph.tagged("label", "CodeNode").and(realNodes(graph));
  if (!kind || live.length < MIN_REPRESENTATIVE_NODES) return live.length > 0;
  const alike = [...graph.kinds().keys()].filter((other) => `${kind}-`.startsWith(`${other}-`));
  return alike.some((other) => graph.tagged("kind", other).and(live).length > 0);
}
