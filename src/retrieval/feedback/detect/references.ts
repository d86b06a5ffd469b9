// missing-edge: a reference on the way to the answer fits no node.
import { distance } from "fastest-levenshtein";
import { unique } from "../../../base/collections.js";
import { termsOf } from "../../../base/text/terms.js";
import { type Edge, type Graph, type GraphNode, nodesAt } from "../../../index/graph/model.js";
import { codeName, slug } from "../../../index/graph/reference-text.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { nearIds } from "../../../query/tools/lookup.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector, isCodeOrSidecar, referredName } from "./context.js";

/** The hits that a reader sees with the answer. */
const HITS_SEEN = 8;
/** For each node. There is a limit, since each reference is compared with the names that are like it. */
const REFERENCES_EXAMINED = 20;
const MAX_TYPO_EDITS = 2;
/** A shorter name is within a typo of too many others. */
const MIN_NAME_LENGTH = 8;

export const brokenReferences: Detector = ({ run, graph, retrieval, answers, leading, named, anchors }) => {
  if (retrieval.confidence === "LOW" || !retrieval.answer.length) return [];
  const hits = [...retrieval.answer, ...retrieval.related].slice(0, HITS_SEEN);
  const seen = hits.flatMap(({ node_id }) => graph.byId(node_id) ?? []);
  const asked = new Set(termsOf(run.text));
  const outward = unique([...anchors, ...leading]).flatMap((node) => {
    const broken = graph.edges(node).filter((edge) => !edge.inferred && otherEnd(graph, edge, node).stub);
    return broken.slice(0, REFERENCES_EXAMINED).flatMap((edge) => {
      const stub = otherEnd(graph, edge, node);
      const meant = likelyTarget(graph, stub);
      const name = termsOf(stub.title);
      const isAsked = name.length > 1 && name.every((term) => asked.has(term));
      const isOnTheWay = meant && (node === leading[0] || anchors.includes(node) || seen.includes(meant));
      return isAsked || isOnTheWay ? proposalFor(graph, edge, stub, meant) : [];
    });
  });
  const subjects = unique([...named, ...answers.slice(0, HITS_SEEN)]).filter(
    (node) => isCodeOrSidecar(node) && !node.stub,
  );
  return [...outward, ...referencesMeantFor(graph, subjects)];
};

/** Whatever refers to a node by a broken name is missing from what the answer says of it. */
function referencesMeantFor(graph: Graph, nodes: GraphNode[]): Proposal[] {
  const isNear = ({ title }: GraphNode): boolean => nodes.some((node) => isLike(title, node.title));
  return (nodes.length ? graph.stubs().filter(isNear) : []).slice(0, REFERENCES_EXAMINED).flatMap((stub) => {
    const meant = likelyTarget(graph, stub);
    const edges = meant && nodes.includes(meant) ? graph.edges(stub).filter(({ inferred }) => !inferred) : [];
    return edges.flatMap((edge) => proposalFor(graph, edge, stub, meant));
  });
}

function proposalFor(graph: Graph, edge: Edge, stub: GraphNode, meant: GraphNode | undefined): Proposal[] {
  const node = otherEnd(graph, edge, stub);
  if (meant === node || node.stub) return [];
  const written = edge.props?.reference ?? stub.id;
  const why = meant ? "It lies on the way to the answer." : "The question asks about it.";
  return [
    {
      node_id: node.id,
      observed_problem: "missing-edge",
      target: (meant ?? stub).id,
      evidence: `It refers to ${written} (${citeOf(edge)}), which fits no node. ${why}`,
      suggested_refinement: meant
        ? `Replace ${written} with ${meant.id} in ${edge.file}.`
        : `Add a node for ${written}, or correct the reference in ${edge.file}. No node has a name like it.`,
      file_to_change: edge.file,
      retriever_confidence: "MEDIUM",
    },
  ];
}

const isLike = (a: string, b: string): boolean => differsByEnding(a, b) || distance(a, b) <= MAX_TYPO_EDITS;

/** The one node whose id differs by a typo, or that has moved, or whose name has gained or lost an ending. */
function likelyTarget(graph: Graph, stub: GraphNode): GraphNode | undefined {
  if (stub.title.length < MIN_NAME_LENGTH) return undefined;
  const written = slug(stub.id.replace(/\.md$/i, ""));
  const near = nearIds(graph, stub.title)
    .flatMap((id) => graph.byId(id) ?? [])
    .filter(({ labels }) => labels[0] === stub.labels[0]);
  // The next number is another record, and no typo.
  const digitsOf = (id: string): string => id.replace(/\D/g, "");
  const isTypo = (own: string): boolean =>
    digitsOf(own) === digitsOf(written) && distance(own.slice(-written.length), written) <= MAX_TYPO_EDITS;
  const { kind, name } = referredName(stub.id);
  const typos = near.filter(({ id }) => isTypo(slug(id)));
  const moved = near.filter((node) => node.kind === kind && codeName(node.id).name === name);
  const longer = nodesAt(graph, graph.mayContain(stub.id).and(graph.tagged("kind", kind)));
  const shorter = Array.from(stub.id, (_, end) => graph.byId(stub.id.slice(0, end)) ?? []).flat();
  const renamed = unique([...longer, ...shorter]).filter(
    (one) => one.kind === kind && !one.stub && differsByEnding(one.id, stub.id),
  );
  const fits = [typos, moved, renamed].find(({ length }) => length) ?? [];
  return fits.length === 1 ? fits[0] : undefined;
}

/** By whole words, as `createSource` and `createSourceEntity` do. */
function differsByEnding(a: string, b: string): boolean {
  if (a.length > b.length) return differsByEnding(b, a);
  return b.startsWith(a) && /^[\p{Lu}_]/u.test(b.slice(a.length));
}
