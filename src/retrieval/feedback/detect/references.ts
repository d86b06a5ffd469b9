// missing-edge: a reference on the way to the answer fits no node.
import { distance } from "fastest-levenshtein";
import { termsOf } from "../../../base/text/terms.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { codeName, sidecarName, slug } from "../../../index/graph/reference-text.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { nearIds } from "../../../query/tools/lookup.js";
import type { Proposal } from "../suggestion.js";
import { citeOf, type Detector } from "./met.js";

/** The hits that a reader sees with the answer. */
const HITS_SEEN = 8;
/** Of one node. Each costs a look at every title. */
const REFERENCES_EXAMINED = 20;
const MAX_SLIP = 2;
/** A shorter name is a slip away from too many others. */
const MIN_NAME_LENGTH = 8;

export const brokenReferences: Detector = ({ run, graph, retrieval, leading }) => {
  if (retrieval.confidence === "LOW" || !leading.length) return [];
  const hits = [...retrieval.answer, ...retrieval.related].slice(0, HITS_SEEN);
  const seen = hits.flatMap(({ node_id }) => graph.byId(node_id) ?? []);
  const asked = new Set(termsOf(run.text));
  return seen.flatMap((node) => {
    const broken = graph.edges(node).filter((edge) => !edge.inferred && otherEnd(graph, edge, node).stub);
    return broken.slice(0, REFERENCES_EXAMINED).flatMap((edge): Proposal[] => {
      const stub = otherEnd(graph, edge, node);
      const meant = likelyTarget(graph, stub);
      const isAnswer = leading.includes(node);
      const name = termsOf(stub.title);
      const isAsked = isAnswer && name.length > 1 && name.every((term) => asked.has(term));
      const joinsAnswer = meant && (node === leading[0] || (isAnswer ? seen : leading).includes(meant));
      if (meant === node || !(isAsked || joinsAnswer)) return [];
      const written = edge.props?.reference ?? stub.id;
      const why = isAsked ? "The question asks about it." : "It lies on the way to the answer.";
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
    });
  });
};

/** The one node whose id is a slip away, or else the one of that kind and name, which may have moved. */
function likelyTarget(graph: Graph, stub: GraphNode): GraphNode | undefined {
  if (stub.title.length < MIN_NAME_LENGTH) return undefined;
  const written = slug(stub.id.replace(/\.md$/i, ""));
  const near = nearIds(graph, stub.title)
    .flatMap((id) => graph.byId(id) ?? [])
    .filter(({ labels }) => labels[0] === stub.labels[0]);
  // The next number is another record, and no slip.
  const digitsOf = (id: string): string => id.replace(/\D/g, "");
  const isSlip = (own: string): boolean =>
    digitsOf(own) === digitsOf(written) && distance(own.slice(-written.length), written) <= MAX_SLIP;
  const slips = near.filter(({ id }) => isSlip(slug(id)));
  const { kind, name } = stub.id.endsWith(".md") ? sidecarName(stub.id) : codeName(stub.id);
  const fits = slips.length ? slips : near.filter((node) => node.kind === kind && codeName(node.id).name === name);
  return fits.length === 1 ? fits[0] : undefined;
}
