// Turns a run's ledger and its planner's draft into the result.

import type { Graph, GraphNode } from "../../index/graph/model.js";
import { excerptOf } from "../../index/search/excerpt.js";
import { matchingLines } from "../../index/search/matching-lines.js";
import type { Ranking } from "../../index/search/ranking.js";
import { hitOf, roundScore } from "../../query/tools/hits.js";
import type { Hit } from "../../query/tools/results.js";
import { withCaveats } from "./caveats.js";
import { changedFiles, citedFiles } from "./citations.js";
import { claimedHits, claimOn } from "./claimed-hits.js";
import { overrulingsOf } from "./conflicts.js";
import { fallbackWarnings } from "./outcome.js";
import type { Draft } from "./planner.js";
import type { Conflict, PlannerName, Retrieval } from "./retrieval.js";
import type { Run } from "./run.js";

const FALLBACK_ANSWERS = 3;
const ANSWERS_CHECKED_FOR_CONFLICTS = 10;
const ONLY_INVENTORY = "This answer rests only on inventory: files that are searched as text, and not parsed.";

/** That an empty graph lacks a subject says nothing of the subject. */
const NO_NODES: Draft = {
  answer: [],
  summary: "This graph has no nodes, so it can answer nothing yet.",
  confidence: "LOW",
  confidence_reason: "there was nothing to search",
  exhausted: true,
};

/** A `Retrieval`, but for what the loop does not know. */
type Answer = Omit<Retrieval, "freshness" | "feedback_file">;

export async function assembleAnswer(run: Run, planner: PlannerName, planned: Draft | undefined): Promise<Answer> {
  const { ontology, ledger } = run;
  const { graph } = ontology;
  const stopped = run.stopped ?? { reason: "converged", detail: "" };
  const ranking = await ontology.searcher.rank(run.text, { mode: "lexical" });
  const seen = ledger.entries().flatMap(({ node }) => (node.stub ? [] : [node]));
  seen.sort((a, b) => ranking.score(b) - ranking.score(a));
  const draft = graph.nodeCount ? withCaveats(run, planned ?? unplanned(seen)) : NO_NODES;
  const claimed = claimedHits(run, ranking, draft, seen);

  const cited = [...claimed.answer, ...claimed.related].flatMap((hit) => citedFiles(ontology, hit));
  const changed = await changedFiles(ontology, cited);
  const isCurrent = (hit: Hit): boolean => run.pinned || !citedFiles(ontology, hit).some((file) => changed.has(file));
  const answer = claimed.answer.filter(isCurrent);
  if (!draft.plan) for (const hit of answer) addMatchingLines(graph, ranking, hit);

  const stoppedEarly = stopped.reason !== "converged" && !(draft.exhausted && stopped.reason === "no-progress");
  const mayBeIncomplete = stoppedEarly || ontology.losses.length > 0;
  const isDoubtful = answer.length < claimed.answer.length || (mayBeIncomplete && draft.confidence === "HIGH");
  const isExact = draft.plan !== undefined && (answer.length > 0 || draft.filter !== undefined);
  const answerIds = answer.map(({ node_id }) => node_id);
  const search = run.searchMode ?? (await ontology.searcher.chooseMode(run.mode)).mode;
  const warnings = [
    stoppedEarly && `The loop stopped early, with its best answer so far: ${stopped.detail}.`,
    changed.size > 0 && changedFilesWarning(run, changed),
    ...fallbackWarnings(search),
    answer.length > 0 && answerIds.every((id) => graph.byId(id)?.props.inventory) && ONLY_INVENTORY,
    ...(draft.warnings ?? []),
    ...ontology.warnings,
  ];
  return {
    question: run.question,
    repo: graph.repo,
    generation: graph.generation,
    planner,
    answer,
    related: claimed.related.filter(isCurrent),
    summary: draft.summary,
    confidence: isDoubtful ? (answer.length ? "MEDIUM" : "LOW") : draft.confidence,
    confidence_reason: isDoubtful ? `${draft.confidence_reason}, but see the warnings` : draft.confidence_reason,
    ...(draft.probability !== undefined && { probability: roundScore(draft.probability) }),
    ...(draft.next_steps?.length && { next_steps: draft.next_steps }),
    ...(draft.filter !== undefined && { set: { filter: draft.filter, count: answer.length } }),
    ...(draft.plan && { plan: draft.plan }),
    ...flowOf(draft, answer),
    ...(draft.overview && { overview: draft.overview }),
    ...(draft.evidence_grade && { evidence_grade: draft.evidence_grade }),
    conflicts: conflictsOf(run, ranking, answer),
    coverage: run.review(answerIds, isExact ? draft.confidence : undefined),
    iterations: run.trace.length,
    stop_reason: stopped.reason,
    trace: run.trace,
    search,
    ...(run.usage && { usage: run.usage }),
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

function addMatchingLines(graph: Graph, ranking: Ranking, hit: Hit): void {
  const lines = matchingLines(graph, graph.byId(hit.node_id) as GraphNode, ranking);
  if (lines.length) hit.matching_lines = lines.sort((a, b) => a.line - b.line);
}

function changedFilesWarning({ pinned, ontology }: Run, changed: ReadonlySet<string>): string {
  const files = [...changed].join(", ");
  return pinned
    ? `${files} changed after indexing. The hits are as of generation ${ontology.graph.generation}.`
    : `Hits from ${files} were left out, because it changed after indexing. Ask again.`;
}

function flowOf({ answer: claims }: Draft, answer: Hit[]): Pick<Retrieval, "flow"> {
  const steps = new Map(claims.flatMap(({ node_id, step }) => (step ? [[node_id, step]] : [])));
  return steps.size ? { flow: answer.map((hit) => ({ ...hit, depth: 0, ...steps.get(hit.node_id) })) } : {};
}

/** What a stop returns when the planner had proposed nothing. */
function unplanned(seen: readonly GraphNode[]): Draft {
  return {
    answer: seen.slice(0, FALLBACK_ANSWERS).map(claimOn),
    summary: seen.length
      ? "The best matches found before the loop stopped."
      : "The loop stopped before it found anything.",
    confidence: "LOW",
    confidence_reason: "the planner gave no answer",
  };
}

function conflictsOf({ ontology: { graph } }: Run, ranking: Ranking, answer: readonly Hit[]): Conflict[] {
  return answer.slice(0, ANSWERS_CHECKED_FOR_CONFLICTS).flatMap(({ node_id }) =>
    overrulingsOf(graph, graph.byId(node_id) as GraphNode).map(({ by, relation, excerpt }) => ({
      node_id,
      relation,
      by: hitOf(graph, by, ranking.score(by), excerpt ?? excerptOf(graph, by, ranking)),
    })),
  );
}
