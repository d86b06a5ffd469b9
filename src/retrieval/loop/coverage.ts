// How well the evidence in the ledger covers the question. No planner's claim enters into it.
import { sum } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { ParsedQuery } from "../../query/plans/parsed-query.js";
import { supportOf } from "../../query/plans/support.js";
import { roundScore } from "../../query/tools/hits.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { ageOf } from "./age.js";
import { overrulingsOf } from "./conflicts.js";
import type { CoverageSettings } from "./coverage-options.js";
import type { Ledger } from "./ledger.js";
import type { Coverage } from "./retrieval.js";

/** The share of the score that each takes away. By default, one contradiction or two failures rule out `act`. */
const RISK = { failure: 0.2, contradiction: 0.35, overruled: 0.15, knownGap: 0.05 };
const GOAL_STATES = { act: "active", learn: "proposed", escalate: "blocked" } as const;

interface Evidence {
  ontology: Ontology;
  reading: ParsedQuery;
  ledger: Ledger;
}

type Measures = CoverageSettings["weights"];

export function reviewCoverage(
  evidence: Evidence,
  answer: readonly string[] | undefined,
  settings: CoverageSettings,
): Coverage {
  const { graph } = evidence.ontology;
  const answers = (answer ?? []).flatMap((id) => evidence.ledger.entry(id)?.node ?? []);
  const { context, gaps, ...measured } = measure(evidence, answers, settings);
  const age = ageOf(evidence.ontology, context, settings.freshness_half_life_hours);
  const measures: Measures = { ...measured, freshness: context.length ? age.freshness : measured.coverage };
  const names = Object.keys(measures) as (keyof Measures)[];
  const { weights, thresholds, outcomes, known_gaps } = settings;
  const score = sum(names.map((name) => weights[name] * measures[name])) / sum(Object.values(weights));

  const overruled = answers
    .slice(0, settings.top_k)
    .filter((node) => overrulingsOf(graph, node).some(({ by }) => !answers.includes(by)));
  const setbacks = outcomes.flatMap(({ status, note }) => (status === "success" ? [] : [{ status, note }]));
  const dangers = [
    ...setbacks.map(({ status }) => RISK[status]),
    ...known_gaps.map(() => RISK.knownGap),
    ...(overruled.length ? [RISK.overruled] : []),
  ];
  const safety = roundScore(dangers.reduce((left, danger) => left * (1 - danger), score));
  const thin =
    context.length < settings.min_context_nodes && !(measured.coverage === 1 && settings.min_context_nodes <= 1);
  const found = `only ${context.length} of the ${settings.min_context_nodes} nodes wanted as context were found`;
  if (thin) gaps.push(context.length ? found : "no relevant node was found");

  const decision = safety >= thresholds.act && !thin ? "act" : safety >= thresholds.learn ? "learn" : "escalate";
  const withheld = thin && safety >= thresholds.act ? " There is too little context to act on." : "";
  const said = names.map((name) => `${name} ${measures[name].toFixed(2)}`).join(", ");
  const lowered = dangers.length ? `, and ${safety.toFixed(2)} after failures, contradictions and known gaps` : "";
  return {
    decision,
    coverage_score: roundScore(score),
    uncertainty_score: roundScore(1 - (measures.coverage + measures.confidence) / 2),
    risk_score: roundScore(1 - safety),
    gaps: [
      ...gaps,
      ...age.gaps,
      ...overruled.map(({ id }) => `${id} is corrected, refuted or superseded`),
      ...setbacks.flatMap(({ status, note }) => (note ? `an earlier ${status}: ${note}` : [])),
      ...known_gaps,
    ],
    rationale: `From ${said}, the score is ${score.toFixed(2)}${lowered}; act needs ${thresholds.act}, and learn ${thresholds.learn}.${withheld}`,
    goal_state: GOAL_STATES[decision],
  };
}

function measure(
  { ontology, reading, ledger }: Evidence,
  answers: GraphNode[],
  settings: CoverageSettings,
): Omit<Measures, "freshness"> & { context: GraphNode[]; gaps: string[] } {
  // A whole set, an exact match or a closure is complete by construction, whatever words it has.
  const enumerated = answers.every(({ id }) => ledger.entry(id)?.enumerated);
  if (ledger.enumerations > 0 && enumerated && (answers.length > 0 || reading.set)) {
    return { coverage: 1, confidence: 1, support: 1, context: answers.slice(0, settings.top_k), gaps: [] };
  }
  const seen = ledger.entries().flatMap(({ node }) => (node.stub || answers.includes(node) ? [] : [node]));
  const relevant = seen.filter((node) => reading.lexical.scores.get(node.index));
  relevant.sort((a, b) => (reading.lexical.scores.get(b.index) ?? 0) - (reading.lexical.scores.get(a.index) ?? 0));
  const context = [...answers, ...relevant].slice(0, settings.top_k);
  // Words count as covered only by the best node, the named ones, and what is joined to them: any word is somewhere in a large graph.
  const named = new Set(reading.anchors.flatMap(({ nodes }) => nodes));
  const leading = context.filter((node, i) => i === 0 || named.has(node));
  const joined = new Set(
    leading.flatMap((node) => ontology.graph.edges(node).map((edge) => otherEnd(ontology.graph, edge, node))),
  );
  const read = context.filter((node) => ledger.entry(node.id)?.read && (leading.includes(node) || joined.has(node)));
  const { share, missing } = supportOf(reading, read);
  const together = supportOf(reading, read.slice(0, 2)).share;
  const links = sum(context.map((node) => linksWithin(ontology.graph, node, context)));
  return {
    coverage: share,
    // Squared, since a lead that has two thirds of a question is often only its first hop.
    confidence: together ** 2,
    support: Math.min(1, links / settings.graph_support_target || Number(!settings.graph_support_target)),
    context,
    gaps: [
      ...reading.unknownNames.map((name) => `the graph has never seen ${name}`),
      ...(missing.length ? [`nothing that was read covers: ${missing.slice(0, 12).join(", ")}`] : []),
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
