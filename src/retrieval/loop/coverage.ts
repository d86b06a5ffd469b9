// How well the evidence in the ledger covers the question. No planner's claim enters into it.
import { groupBy, sum, unique } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { ParsedQuery } from "../../query/plans/parsed-query.js";
import type { Candidate } from "../../query/ranking/candidate.js";
import { chanceAmong, probabilitiesOf } from "../../query/ranking/confidence.js";
import { lackedTerms } from "../../query/ranking/missing-terms.js";
import type { Ranker } from "../../query/ranking/ranker.js";
import { roundScore } from "../../query/tools/hits.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { ageOf } from "./age.js";
import { overrulingsOf } from "./conflicts.js";
import type { CoverageSettings } from "./coverage-options.js";
import type { Ledger } from "./ledger.js";
import type { Confidence, Coverage } from "./retrieval.js";

/** The share of the score that each takes away. By default, one contradiction or two failures rule out `act`. */
const RISK = { failure: 0.2, contradiction: 0.35, overruled: 0.15, knownGap: 0.05, losses: 0.35 };
const GOAL_STATES = { act: "active", learn: "proposed", escalate: "blocked" } as const;

/** The coverage of an exact plan's answer, by the confidence that the plan gave it. */
const EXACT_COVERAGE = { HIGH: 1, MEDIUM: 0.6, LOW: 0.3 };
const MAX_GAP_WORDS = 6;
/** An answer that is this likely to be right has synonyms for the words that it lacks, so they are no gap. */
const LIKELY = 0.5;

interface CoverageInput {
  ontology: Ontology;
  reading: ParsedQuery;
  ledger: Ledger;
  ranker(): Ranker;
  /** How sure the exact plan is that gave the answer, if one did. */
  exact?: Confidence;
}

type Measures = CoverageSettings["weights"];

export function reviewCoverage(
  evidence: CoverageInput,
  answer: readonly string[] | undefined,
  settings: CoverageSettings,
): Coverage {
  const { graph } = evidence.ontology;
  const answers = (answer ?? []).flatMap((id) => evidence.ledger.entry(id)?.node ?? []);
  const { context, gaps, ...measured } = measure(evidence, answers, settings);
  const age = ageOf(evidence.ontology, context, settings.freshness_half_life_hours);
  // Evidence that covers nothing earns nothing for being fresh.
  const freshness = measured.coverage === 0 ? 0 : context.length ? age.freshness : 1;
  const measures: Measures = { ...measured, freshness };
  const names = Object.keys(measures) as (keyof Measures)[];
  const { weights, thresholds, outcomes, known_gaps } = settings;
  const score = sum(names.map((name) => weights[name] * measures[name])) / sum(Object.values(weights));

  const overruled = answers
    .slice(0, settings.top_k)
    .filter((node) => overrulingsOf(graph, node).some(({ by }) => !answers.includes(by)));
  const setbacks = outcomes.flatMap(({ status, note }) => (status === "success" ? [] : [{ status, note }]));
  const { losses } = evidence.ontology;
  const risks = [
    ...setbacks.map(({ status }) => RISK[status]),
    ...known_gaps.map(() => RISK.knownGap),
    ...(losses.length ? [RISK.losses] : []),
    ...(overruled.length ? [RISK.overruled] : []),
  ];
  const adjusted = roundScore(risks.reduce((left, risk) => left * (1 - risk), score));
  // An exact answer may rightly be empty, so it needs a context only when the caller asks for more than the default.
  const needsNoContext = measured.coverage === 1 && settings.min_context_nodes <= 1;
  const isThin = context.length < settings.min_context_nodes && !needsNoContext;
  const found = `only ${context.length} of the ${settings.min_context_nodes} nodes wanted as context were found`;
  if (isThin) gaps.push(context.length ? found : "no relevant node was found");

  const decision = adjusted >= thresholds.act && !isThin ? "act" : adjusted >= thresholds.learn ? "learn" : "escalate";
  const withheld = isThin && adjusted >= thresholds.act ? " There is too little context to act on." : "";
  const measuresText = names.map((name) => `${name} ${measures[name].toFixed(2)}`).join(", ");
  const lowered = risks.length ? `, and ${adjusted.toFixed(2)} after failures, contradictions and known gaps` : "";
  return {
    decision,
    coverage_score: roundScore(score),
    uncertainty_score: roundScore(1 - (measures.coverage + measures.confidence) / 2),
    risk_score: roundScore(1 - adjusted),
    gaps: [
      ...gaps,
      ...age.gaps,
      ...overruled.map(({ id }) => `${id} is corrected, refuted or superseded`),
      ...setbacks.flatMap(({ status, note }) => (note ? `an earlier ${status}: ${note}` : [])),
      ...known_gaps,
      ...losses,
    ],
    rationale:
      `From ${measuresText}, the score is ${score.toFixed(2)}${lowered}; act needs ${thresholds.act}, ` +
      `and learn ${thresholds.learn}.${withheld}`,
    goal_state: GOAL_STATES[decision],
  };
}

function measure(
  { ontology, reading, ledger, ranker: openRanker, exact }: CoverageInput,
  answers: GraphNode[],
  settings: CoverageSettings,
): Omit<Measures, "freshness"> & { context: GraphNode[]; gaps: string[] } {
  // A whole set, an exact match or a closure is complete by construction, whatever words it has.
  const isEnumerated = answers.length > 0 && answers.every(({ id }) => ledger.entry(id)?.enumerated);
  if (exact || isEnumerated) {
    const coverage = EXACT_COVERAGE[exact ?? "HIGH"];
    return { coverage, confidence: coverage, support: coverage, context: answers.slice(0, settings.top_k), gaps: [] };
  }
  const ranker = openRanker();
  const candidateOf = (node: GraphNode): Candidate => ranker.candidates.of(node);
  // The context is what the ledger has of the ranker's best, so that more evidence can only add to it.
  const returned = groupBy(ledger.entries(), ({ node }) => (node.stub ? undefined : candidateOf(node)));
  const best = ranker
    .ranked()
    .slice(0, settings.top_k)
    .map(({ subject }) => subject);
  const others = best.flatMap((candidate) =>
    answers.some((node) => candidateOf(node) === candidate) ? [] : (returned.get(candidate)?.[0]?.node ?? []),
  );
  const context = [...answers, ...others].slice(0, settings.top_k);
  const wasRead = (nodes: GraphNode[]): Set<Candidate> =>
    new Set(nodes.map(candidateOf).filter((candidate) => returned.get(candidate)?.some(({ read }) => read)));
  const probabilities = probabilitiesOf(ranker, reading.unknownNames);
  const confidence = chanceAmong(
    ranker,
    probabilities,
    wasRead(answers.length ? answers : best.slice(0, 1).map(({ node }) => node)),
  );
  const links = sum(context.map((node) => linksWithin(ontology.graph, node, context)));
  const missing =
    confidence < LIKELY ? unique(lackedTerms(ranker).map(({ word }) => word)).slice(0, MAX_GAP_WORDS) : [];
  return {
    coverage: chanceAmong(ranker, probabilities, wasRead(context)),
    confidence,
    support: settings.graph_support_target ? Math.min(1, links / settings.graph_support_target) : 1,
    context,
    gaps: [
      ...reading.unknownNames.map((name) => `the graph has never seen ${name}`),
      ...(missing.length ? [`the best hits lack: ${missing.join(", ")}`] : []),
    ],
  };
}

/** An inferred edge counts for half of an asserted one. */
function linksWithin(graph: Graph, node: GraphNode, context: readonly GraphNode[]): number {
  const outgoing = graph.edges(node).filter((edge) => edge.source === node.index && edge.target !== node.index);
  return sum(
    outgoing
      .filter((edge) => context.includes(otherEnd(graph, edge, node)))
      .map(({ inferred }) => (inferred ? 0.5 : 1)),
  );
}
