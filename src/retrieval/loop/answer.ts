// Turns a run's ledger and its planner's draft into the result. Every citation is built here, from the ledger.
import type { GraphNode } from "../../index/graph/model.js";
import { excerptAtLine, excerptOf, findQuotation } from "../../index/search/excerpt.js";
import { matchingLines } from "../../index/search/matching-lines.js";
import type { Ranking } from "../../index/search/ranking.js";
import { foldDuplicates, hitOf, roundScore } from "../../query/tools/hits.js";
import type { Hit } from "../../query/tools/results.js";
import { withCaveats } from "./caveats.js";
import { changedFiles, citedFiles } from "./citations.js";
import { overrulingsOf } from "./conflicts.js";
import type { Claim, Draft } from "./planner.js";
import type { Conflict, PlannerName, Retrieval } from "./retrieval.js";
import type { Run } from "./run.js";

const RANKED_HITS = 24;
const FALLBACK_ANSWERS = 3;
const ANSWERS_CHECKED_FOR_CONFLICTS = 10;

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
  const byRelevance = seen.sort((a, b) => ranking.score(b) - ranking.score(a)).map(({ id }) => ({ node_id: id }));
  const draft = graph.nodeCount ? withCaveats(run, planned ?? unplanned(byRelevance)) : NO_NODES;

  const isSet = draft.filter !== undefined;
  // A caller is in a set of callers for the line that makes the call.
  const places = new Map(isSet ? ledger.edges().map((edge) => [edge.source, edge.source_location]) : []);

  const taken = new Set<GraphNode>();
  const hitsOf = (claims: readonly Claim[], fold: boolean, limit: number): Hit[] => {
    const claimed = new Map<GraphNode, Claim>();
    for (const claim of claims) {
      const node = ledger.entry(claim.node_id)?.node;
      if (node && !node.stub && !taken.has(node) && !claimed.has(node)) claimed.set(node, claim);
    }
    const nodes = [...claimed.keys()];
    const groups = fold
      ? foldDuplicates(graph, [...nodes, ...seen.filter((node) => !taken.has(node) && !claimed.has(node))])
      : nodes.map((node): [GraphNode] => [node]);
    return groups.slice(0, limit).flatMap((group) => {
      const claim = claimed.get(group[0]);
      if (!claim) return [];
      for (const node of group) taken.add(node);
      return [claimedHit(run, ranking, claim, group, claim.place ?? places.get(claim.node_id))];
    });
  };
  const claimedAnswer = hitsOf(draft.answer, !isSet, Infinity);
  const room = Math.max(RANKED_HITS - claimedAnswer.length, RANKED_HITS / 2);
  const claimedRelated = hitsOf([...(draft.related ?? []), ...byRelevance], true, room);

  const changed = await changedFiles(
    ontology,
    [...claimedAnswer, ...claimedRelated].flatMap((hit) => citedFiles(ontology, hit)),
  );
  const holds = (hit: Hit): boolean => run.pinned || !citedFiles(ontology, hit).some((file) => changed.has(file));
  const answer = claimedAnswer.filter(holds);
  for (const hit of draft.plan ? [] : answer) {
    const lines = matchingLines(graph, graph.byId(hit.node_id) as GraphNode, ranking);
    if (lines.length) hit.matching_lines = lines.sort((a, b) => a.line - b.line);
  }
  const cutShort = stopped.reason !== "converged" && !(draft.exhausted && stopped.reason === "no-progress");
  const doubtful =
    answer.length < claimedAnswer.length || ((cutShort || ontology.losses.length > 0) && draft.confidence === "HIGH");
  const search = run.searchMode ?? (await ontology.searcher.chooseMode(run.mode)).mode;
  const warnings = [
    cutShort && `The loop stopped early, with its best answer so far: ${stopped.detail}.`,
    changed.size > 0 &&
      (run.pinned
        ? `${[...changed].join(", ")} changed after indexing. The hits are as of generation ${graph.generation}.`
        : `Hits from ${[...changed].join(", ")} were left out, because it changed after indexing. Ask again.`),
    search.fallback_reason && `Search was ${search.mode}: ${search.fallback_reason}.`,
    answer.length > 0 &&
      answer.every(({ node_id }) => graph.byId(node_id)?.props.inventory) &&
      "This answer rests only on inventory: files that are searched as text, and not parsed.",
    ...(draft.warnings ?? []),
    ...ontology.warnings,
  ];
  return {
    question: run.question,
    repo: graph.repo,
    generation: graph.generation,
    planner,
    answer,
    related: claimedRelated.filter(holds),
    summary: draft.summary,
    confidence: doubtful ? (answer.length ? "MEDIUM" : "LOW") : draft.confidence,
    confidence_reason: doubtful ? `${draft.confidence_reason}, but see the warnings` : draft.confidence_reason,
    ...(draft.probability !== undefined && { probability: roundScore(draft.probability) }),
    ...(draft.next_steps?.length && { next_steps: draft.next_steps }),
    ...(draft.filter !== undefined && { set: { filter: draft.filter, count: answer.length } }),
    ...(draft.plan && { plan: draft.plan }),
    ...flowOf(draft, answer),
    ...(draft.overview && { overview: draft.overview }),
    ...(draft.evidence_grade && { evidence_grade: draft.evidence_grade }),
    conflicts: conflictsOf(run, ranking, answer),
    coverage: run.review(
      answer.map(({ node_id }) => node_id),
      draft.plan && (answer.length > 0 || isSet) ? draft.confidence : undefined,
    ),
    iterations: run.trace.length,
    stop_reason: stopped.reason,
    trace: run.trace,
    search,
    ...(run.usage && { usage: run.usage }),
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

function flowOf({ answer: claims }: Draft, answer: Hit[]): Pick<Retrieval, "flow"> {
  const steps = new Map(claims.flatMap(({ node_id, step }) => (step ? [[node_id, step]] : [])));
  return steps.size ? { flow: answer.map((hit) => ({ ...hit, depth: 0, ...steps.get(hit.node_id) })) } : {};
}

/** What a stop returns when the planner had proposed nothing. */
function unplanned(byRelevance: Claim[]): Draft {
  return {
    answer: byRelevance.slice(0, FALLBACK_ANSWERS),
    summary: byRelevance.length
      ? "The best matches found before the loop stopped."
      : "The loop stopped before it found anything.",
    confidence: "LOW",
    confidence_reason: "the planner gave no answer",
  };
}

function claimedHit(
  run: Run,
  ranking: Ranking,
  { score, why, quote, explanation }: Claim,
  [node, ...twins]: [GraphNode, ...GraphNode[]],
  place: string | undefined,
): Hit {
  const { graph } = run.ontology;
  const excerpt =
    (quote && findQuotation(graph, node, quote)) ||
    (place && excerptAtLine(graph, node, place)) ||
    excerptOf(graph, node, ranking);
  const hit = hitOf(graph, node, score ?? ranking.score(node), excerpt);
  if (twins.length) hit.duplicates = twins.map(({ id }) => id);
  if (why) hit.why = why;
  if (explanation) hit.explanation = explanation;
  return hit;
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
