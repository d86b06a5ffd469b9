// What the host tells a model: where it starts from, and after each call where the loop stands.
import { clip } from "../../../base/wording.js";
import { type GraphNode, realLabels } from "../../../index/graph/model.js";
import { excerptOf } from "../../../index/search/excerpt.js";
import { hitOf } from "../../../query/tools/hits.js";
import { nodeTool } from "../../../query/tools/node.js";
import { MAX_CALLS } from "../../loop/bounds.js";
import type { Claim, Draft } from "../../loop/planner.js";
import type { Run } from "../../loop/run.js";
import { largestPage, MAX_GUIDANCE_LENGTH, sizeOf } from "../size.js";
import { ANSWERS_WITH_EXCERPTS, viewOf } from "./view.js";

const ANSWERS_SHOWN = 50;
const RELATED_SHOWN = 8;
/** The best nodes come with their text, so that an easy question needs no further call. */
const TEXTS_SHOWN = 3;
const TEXT_LENGTH = 2000;
const NAMES_SHOWN = 40;
const GAPS_SHOWN = 5;

export function loopStatus(run: Run, answer?: readonly string[]): object {
  const { decision, coverage_score, gaps } = run.review(answer);
  return {
    iteration: run.trace.length,
    iterations_left: run.bounds.maxIterations - run.trace.length,
    calls_left_in_iteration: MAX_CALLS - (run.trace.at(-1)?.steps.length ?? 0),
    coverage: { decision, coverage_score, gaps: gaps.slice(0, GAPS_SHOWN).map((gap) => clip(gap, 300)) },
  };
}

export async function briefing(run: Run, findings: Draft): Promise<object> {
  const { graph, settings, searcher, warnings } = run.ontology;
  const ranking = await searcher.rank(run.text, { mode: "lexical" });
  const nodesOf = (claims: Claim[]): GraphNode[] =>
    claims.flatMap(({ node_id }) => run.ledger.entry(node_id)?.node ?? []);
  const [answer, related] = [nodesOf(findings.answer), nodesOf(findings.related ?? []).slice(0, RELATED_SHOWN)];
  const withText = [...answer, ...related].filter(({ id }) => run.ledger.entry(id)?.read).slice(0, TEXTS_SHOWN);
  const show = async (node: GraphNode, place: number): Promise<object> => {
    const excerpt = place < ANSWERS_WITH_EXCERPTS ? excerptOf(graph, node, ranking) : undefined;
    const hit = hitOf(graph, node, ranking.score(node), excerpt);
    if (!withText.includes(node)) return hit;
    const { sections, more } = await nodeTool.run(run.ontology, { id: node.id, limit: TEXT_LENGTH });
    return { ...hit, sections, more };
  };
  const answerIds = answer.map(({ id }) => id);
  const context = {
    repo: graph.repo,
    guidance: settings.guidance && clip(settings.guidance, MAX_GUIDANCE_LENGTH),
    labels: commonest(realLabels(graph)),
    kinds: commonest(graph.kinds()),
    loop: loopStatus(run, answerIds),
    warnings,
  };
  const pageAt = async (count: number): Promise<object> => {
    const first_findings = {
      queries: run.trace.map(({ query }) => clip(query, 300)),
      summary: findings.summary,
      confidence: findings.confidence,
      filter: findings.filter,
      answer: await Promise.all(answer.slice(0, count).map(show)),
      ...(answer.length > count && { answers_not_shown: answer.length - count }),
      related: await Promise.all(related.map(show)),
    };
    return { ...context, first_findings: viewOf(first_findings, "compact", graph.repo) };
  };
  return largestPage(Math.min(ANSWERS_SHOWN, answer.length), pageAt, sizeOf);
}

function commonest(counts: ReadonlyMap<string, number>): Record<string, number> {
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]).slice(0, NAMES_SHOWN));
}
