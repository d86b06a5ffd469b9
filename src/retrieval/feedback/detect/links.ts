// missing-edge: an answer was reached over a link that only a mention or a broken reference supplied.
import { unique } from "../../../base/collections.js";
import { isIdentifier } from "../../../base/text/words.js";
import type { Edge, Graph, GraphNode, Named } from "../../../index/graph/model.js";
import { nameKey } from "../../../index/graph/names.js";
import { cleaned } from "../../../index/graph/reference-text.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector, type DetectorContext, describesCode, isCodeOrSidecar, listedCode } from "./context.js";

/** The records that can assert a link to code: by which edge, and where they list it. */
const ASSERTIONS: ReadonlyMap<string, [type: string, place: string]> = new Map([
  ["Feature", ["PART_OF_FEATURE", "contributing_nodes"]],
  ["Concept", ["MENTIONS_CONCEPT", "nodes"]],
  ["TestGap", ["HAS_TEST_GAP", "node_ids"]],
  ["RefactoringScope", ["HAS_REFACTOR_SCOPE", "Surfaced by"]],
  ["DocGap", ["HAS_DOC_GAP", "Surfaced by"]],
  ["ImplicitADR", ["IMPLIES_ADR", "Surfaced by"]],
  ["ADR", ["REALISES", "realises"]],
  ["Test", ["COVERS", "covers_refs"]],
]);

/** With this share of the best match's score, a node is an answer by its own text, and needed no link. */
const SELF_SUFFICIENT_SCORE = 0.5;

export const missingEdges: Detector = (context) => {
  if (context.retrieval.confidence === "LOW") return [];
  const { graph, retrieval, ranking, answers, leading } = context;
  const starts = walkStarts(context);
  const reached = retrieval.set ? answers : leading.filter((node) => ranking.score(node) < SELF_SUFFICIENT_SCORE);
  return reached.flatMap((node) => {
    const from = starts(node).filter((start) => start !== node);
    const weak = from.map((start) => weakLink(graph, node, start));
    return weak.includes("sound") ? [] : (weak.find((link) => typeof link === "object") ?? []);
  });
};

/** A concept or feature names code and does not list it, and the question needed the two together. */
export const unlistedCode: Detector = ({ graph, answers, leading, shown, named, anchors, codeAskedOf }) =>
  unique([...anchors, ...shown])
    .filter(describesCode)
    .flatMap((record) => {
      const isWanted = (code: GraphNode): boolean =>
        record === codeAskedOf ||
        named.includes(code) ||
        (record === leading[0] && shown.includes(code)) ||
        (anchors.includes(record) && answers.some(({ kind }) => kind === code.kind));
      return codeNamedBy(graph, record)
        .filter(isWanted)
        .map((code) => weakLink(graph, code, record))
        .filter((link) => typeof link === "object");
    });

/** A mention of a file or a key is an edge to all that is in it, and a class is listed with any of its methods. */
function codeNamedBy(graph: Graph, record: GraphNode): GraphNode[] {
  const listed = listedCode(graph, record);
  const isListed = (code: GraphNode): boolean =>
    listed.some((one) => one === code || (one.kind !== code.kind && one.location?.path === code.location?.path));
  const isNamed = ({ title }: GraphNode): boolean =>
    isIdentifier(title) && graph.sections(record).some(({ text }) => text.includes(title));
  const mentioned = graph.edges(record).flatMap((edge) => (edge.inferred ? otherEnd(graph, edge, record) : []));
  return mentioned.filter((node) => isCodeOrSidecar(node) && !isListed(node) && isNamed(node));
}

/** For each node, the real nodes from which a walk or a filter on edges came to it. */
function walkStarts({ run, graph, retrieval, anchors }: DetectorContext): (node: GraphNode) => GraphNode[] {
  // Most references drift, and a set by asserted edges is whole all the same.
  const walked = retrieval.set ? [] : run.ledger.edges();
  const beside = (id: string): GraphNode[] =>
    walked.flatMap(({ source, target }) =>
      source === id || target === id ? (graph.byId(source === id ? target : source) ?? []) : [],
    );
  return ({ id }) => [...anchors, ...beside(id).flatMap((next) => (next.stub ? beside(next.id) : next))];
}

/** What joins the two: a sound edge, a weak link that a maintainer could assert, or nothing to speak of. */
function weakLink(graph: Graph, node: GraphNode, start: GraphNode): Proposal | "sound" | undefined {
  const joining = graph.edges(node).filter((edge) => otherEnd(graph, edge, node) === start);
  const [code, record] = isCodeOrSidecar(node) ? [node, start] : [start, node];
  const asserted = joining.filter(({ inferred }) => !inferred);
  if (asserted.some((edge) => !hasDrifted(edge, code))) return "sound";
  const [type, place] = ASSERTIONS.get(record.labels[0]) ?? [];
  if (!type || !isCodeOrSidecar(code) || code.stub || record.stub) return undefined;

  const propose = (how: string, change: string, retriever_confidence: Proposal["retriever_confidence"]): Proposal => ({
    node_id: record.id,
    observed_problem: "missing-edge",
    target: code.id,
    evidence: `The answer needed its link to ${code.id}, which ${how}.`,
    suggested_refinement: `${change} under \`${place}\` in ${record.file}, to assert ${type}.`,
    file_to_change: record.file,
    retriever_confidence,
  });
  const replace = (reference: unknown): string => `Replace ${reference} with ${code.id}`;
  const [drifted] = asserted;
  if (drifted) {
    const reference = drifted.props?.reference;
    return propose(
      `only a guess at the reference ${reference} (${citeOf(drifted)}) supplied`,
      replace(reference),
      "HIGH",
    );
  }
  const broken = brokenReference(graph, record, code);
  if (broken) {
    const { id } = otherEnd(graph, broken, record);
    return propose(`it gives as ${id} (${citeOf(broken)}), a reference that fits no one node`, replace(id), "HIGH");
  }
  const mention = joining.find(({ source }) => source === record.index) ?? joining[0];
  return mention && propose(`only a mention (${citeOf(mention)}) supplied`, `If it belongs, list ${code.id}`, "MEDIUM");
}

/** Whether the edge rests on an out-of-date id. A sidecar's file name, or an id with a remark or no repo, is fine. */
function hasDrifted({ props }: Edge, code: GraphNode): boolean {
  if (typeof props?.reference !== "string") return false;
  const text = cleaned({ style: "code", text: props.reference });
  return / [\w-]+:/.test(text) && !text.includes(".md") && !code.id.endsWith(text);
}

/** The record's edge to a stub that bears the code's name. */
function brokenReference(graph: Graph, record: GraphNode, code: GraphNode): Edge | undefined {
  return graph.edges(record).find((edge) => {
    const { stub, title } = otherEnd(graph, edge, record);
    const names = ({ node, role }: Named): boolean => node === code && role !== "in-file";
    return !edge.inferred && stub && graph.named(nameKey(title)).some(names);
  });
}
