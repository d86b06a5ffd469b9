// A planner's suggestions are claims. Each is checked against the ledger before it is written.
import { InputError } from "../../base/errors.js";
import { otherEnd } from "../../index/graph/walk.js";
import { findQuotation } from "../../index/search/excerpt.js";
import { parseInput } from "../../query/tools/tool.js";
import type { Run } from "../loop/run.js";
import { type Proposal, suggestionSchema } from "./suggestion.js";

const MAX_QUOTATION_LENGTH = 1000;

export async function checkProposals(
  run: Run,
  claims: readonly unknown[],
): Promise<{ proposals: Proposal[]; refusals: string[] }> {
  const proposals: Proposal[] = [];
  const refusals: string[] = [];
  for (const claim of claims) {
    try {
      proposals.push(checked(run, await parseInput({ name: "a suggestion", input: suggestionSchema }, claim)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error.message);
    }
  }
  return { proposals, refusals };
}

function checked({ ledger, trace, ontology: { graph } }: Run, proposal: Proposal): Proposal {
  const { node_id, observed_problem, target, quote, returned_for_query } = proposal;
  const node = ledger.entry(node_id)?.node;
  const other = target === undefined ? undefined : ledger.entry(target)?.node;
  if (!node) throw new InputError(`No tool in this retrieval returned "${node_id}".`);
  if (node.stub) throw new InputError(`"${node_id}" is an unresolved reference, not a node.`);

  const edges = graph.edges(node);
  const findings = edges.flatMap((edge) => (edge.type === "SURFACES_FINDING" ? otherEnd(graph, edge, node) : []));
  const opening = quote?.slice(0, MAX_QUOTATION_LENGTH);
  if (opening && ![node, ...findings].some((one) => findQuotation(graph, one, opening)))
    throw new InputError(`"${node_id}" does not say "${opening}".`);

  if (observed_problem === "missing-edge" && target !== undefined) {
    if (!other) throw new InputError(`No tool in this retrieval returned "${target}".`);
    const isSound = edges.some(
      (edge) => !edge.inferred && !edge.props?.reference && otherEnd(graph, edge, node) === other,
    );
    if (isSound && !other.stub) throw new InputError(`An edge already joins "${node_id}" and "${target}".`);
  }
  return {
    ...proposal,
    // The target is part of the id, so free text there would let a rejected suggestion back in.
    target: other?.id,
    evidence: opening ? `${proposal.evidence} It says: ${opening}` : proposal.evidence,
    returned_for_query: trace.find(({ query }) => query === returned_for_query)?.query,
  };
}
