// Finds and writes a retrieval's suggestions. Most have none, and then nothing is loaded, read or written.
import { codeOf, InputError, messageOf } from "../../base/errors.js";
import type { Draft } from "../loop/planner.js";
import type { Retrieval } from "../loop/retrieval.js";
import type { Run } from "../loop/run.js";
import { missingNodes } from "./detect/absence.js";
import { type Detector, detectorContext } from "./detect/context.js";
import { missingEdges, unlistedCode } from "./detect/links.js";
import { brokenReferences } from "./detect/references.js";
import { rewordings, unfoundCode } from "./detect/rewording.js";
import { misDescriptions, missingSidecars, thinSidecars } from "./detect/sidecars.js";
import { staleFindings } from "./detect/stale.js";
import { textFileOf } from "./files.js";
import { type Proposal, type Suggestion, suggestionId } from "./suggestion.js";

/** By priority: what left the question unanswered, then what misleads, then what is only hard to find. */
const DETECTORS: Detector[] = [
  missingNodes,
  misDescriptions,
  staleFindings,
  thinSidecars,
  missingSidecars,
  rewordings,
  missingEdges,
  brokenReferences,
  unlistedCode,
  unfoundCode,
];

/** Feedback never costs the answer: whatever goes wrong with the folder is a warning. */
export async function withFeedback(run: Run, retrieval: Retrieval, draft: Draft | undefined): Promise<Retrieval> {
  const warnings = [...retrieval.warnings];
  const unwritten = { ...retrieval, warnings };
  if (retrieval.stop_reason === "cancelled" || retrieval.stop_reason === "error") return unwritten;
  // With no lineage/, nothing is written in the checkout.
  if (run.ontology.substrate.unwritten) return unwritten;
  const context = await detectorContext(run, retrieval);
  const proposals = (await Promise.all(DETECTORS.map((detect) => detect(context)))).flat();
  if (draft?.suggestions?.length) {
    const { checkProposals } = await import("./check.js");
    const { proposals: planned, refusals } = await checkProposals(run, draft.suggestions);
    proposals.unshift(...planned);
    if (refusals.length)
      warnings.push(`${refusals.length} of the planner's suggestions failed a check. ${refusals[0]}`);
  }
  if (!proposals.length) return unwritten;

  const suggestions = proposals.flatMap((proposal) => completed(run, retrieval, proposal));
  const { writeFeedback } = await import("./write.js");
  try {
    return { ...unwritten, feedback_file: writeFeedback(run.ontology.substrate, retrieval, suggestions) };
  } catch (error) {
    if (!(error instanceof InputError || codeOf(error))) throw error;
    const remedy = error instanceof InputError ? "" : ". Make the folder writable, or turn feedback off.";
    warnings.push(`No feedback was written: ${messageOf(error)}${remedy}`);
  }
  return unwritten;
}

function completed({ ledger, trace, ontology }: Run, retrieval: Retrieval, proposal: Proposal): Suggestion[] {
  const { node_id, observed_problem, target } = proposal;
  const node = ontology.graph.byId(node_id);
  if (!node && observed_problem !== "missing-node") return [];
  const iteration = trace[(ledger.entry(node_id)?.iteration ?? 1) - 1];
  return [
    {
      node_id,
      returned_for_query: proposal.returned_for_query ?? iteration?.query ?? retrieval.question,
      observed_problem,
      ...(target !== undefined && { target }),
      evidence: proposal.evidence,
      suggested_refinement: proposal.suggested_refinement,
      file_to_change: proposal.file_to_change ?? (node && textFileOf(ontology.graph, node)),
      retriever_confidence: proposal.retriever_confidence ?? "MEDIUM",
      id: suggestionId(node_id, observed_problem, target),
      ...(node && { node_digest: node.digest }),
    },
  ];
}
