// What a change affects. In code that is a closure. A hand-kept graph records few edges, so what is said of the subject
// counts too.
import { groupBy } from "../../../../base/collections.js";
import { plural } from "../../../../base/wording.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import { roleOf } from "../../../../index/graph/roles.js";
import { type ImpactResult, impactTool } from "../../../../query/analysis/impact.js";
import { readSubject, type SubjectReading } from "../../../../query/plans/change.js";
import type { Hit } from "../../../../query/tools/results.js";
import { searchTool } from "../../../../query/tools/search.js";
import { type Claim, call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

const CLOSURE_ROWS = 200;
const SEARCH_ROWS = 20;
const RECORDS_ANSWERED = 10;
/**
 * What a dependent adds to its relevance of 0 to 1, and the shares that are kept: by each further hop, by a finding,
 * which is about the code and is not broken with it, and by each further node of one label. See docs/questions.md.
 */
const CLOSENESS = { code: 1, record: 0.25 };
const KEPT = { hop: 0.5, finding: 0.6, repeat: 0.9 };

const UNSEEN_TESTS = "a test that reaches it only through a fixture is not seen";

type Scored = Claim & { score: number };

export function impactPlans(context: PlannerContext): Plan[] {
  const change = readSubject(context.ontology, context.reading.words, "impact");
  // Code that is only described is ranking's to find.
  if (!change || (!change.subjects.length && context.ontology.source.extracted)) return [];
  const { subjects, topic, evidence, unaccounted } = change;
  const changed = subjects.map(({ name }) => name).join(" and ") || `"${topic}"`;
  const reading = `${change.ofTests ? "the tests that" : "what"} a change to ${changed} affects`;
  return [{ type: "impact", reading, evidence, unaccounted, run: () => affected(context, change) }];
}

async function* affected(
  context: PlannerContext,
  { subjects, topic, ofTests }: SubjectReading,
): Moves<Draft | undefined> {
  const { ontology, mode } = context;
  const subject = subjects.flatMap(({ kind, name, nodes }) =>
    nodes.length && kind !== "key" ? nodes.map(({ id }) => id) : name,
  );
  const why = "the question asks what a change affects";
  const groups = ofTests && ontology.source.extracted ? ["tests" as const] : undefined;
  const reply = subject.length ? yield* call(impactTool, { subject, groups, limit: CLOSURE_ROWS }, why) : undefined;
  if (reply && !reply.ok) return undefined;
  const closure = reply?.output;
  if (closure && ontology.source.extracted)
    return dependentCode(closure, [...(groups ? [UNSEEN_TESTS] : []), ...ontology.losses]);

  const input = { text: topic, mode, boost: {}, limit: SEARCH_ROWS, excerpts: false };
  const found = yield* call(searchTool, input, "what is said of the subject may rest on it");
  const ranked = await rankRecords(context, topic, found.ok ? found.output.results : [], closure);
  if (!ranked.length) return undefined;
  return {
    answer: ranked.slice(0, RECORDS_ANSWERED),
    related: ranked.slice(RECORDS_ANSWERED),
    summary: closure ? totalsOf(closure) : "The question names no node, so these are the records on its subject.",
    confidence: closure ? "MEDIUM" : "LOW",
    confidence_reason: closure
      ? "a hand-kept graph has only the dependencies that somebody recorded"
      : "no edge was followed",
  };
}

const depends = (hop: number): string => (hop === 1 ? "depends on it" : `depends on it, ${hop} hops away`);

function totalsOf({ total, mentions }: ImpactResult): string {
  return (
    `${plural(total, "node")} depend${total === 1 ? "s" : ""} on it and ${mentions.total} ` +
    "more mention it; `impact` lists them all."
  );
}

/** The answer is what must be looked at first: the direct dependents. The rest of the closure is related. */
function dependentCode(closure: ImpactResult, otherDoubts: string[]): Draft {
  const { results, possible } = closure;
  const rows = results.filter(({ stub }) => !stub);
  const claims = rows.map(({ node_id, hop, path }) => ({
    node_id,
    score: 1 / hop,
    why: depends(hop),
    place: path.at(-1)?.source_location,
  }));
  const direct = rows.filter(({ hop }) => hop === rows[0]?.hop).length;
  const unsure = possible.results.map(({ node_id, why, excerpt_cite }) => ({
    node_id,
    why,
    place: excerpt_cite,
    score: 0.5,
  }));
  const doubts = [
    ...(possible.total ? [`no edge accounts for the name in ${plural(possible.total, "place")}`] : []),
    ...(closure.more && direct === rows.length ? ["the list was cut"] : []),
    ...otherDoubts,
  ];
  return {
    answer: [...claims.slice(0, direct), ...unsure],
    related: claims.slice(direct),
    summary: closure.total > direct ? `${totalsOf(closure)} The nearest come first here.` : totalsOf(closure),
    confidence: doubts.length ? "MEDIUM" : "HIGH",
    confidence_reason: doubts.join("; ") || "every edge that leads to it was followed",
  };
}

async function rankRecords(
  { ontology, mode }: PlannerContext,
  topic: string,
  hits: Hit[],
  closure?: ImpactResult,
): Promise<Scored[]> {
  const ranking = await ontology.searcher.rank(topic, { mode });
  const claims = new Map<GraphNode, Scored>();
  const add = ({ node_id, stub }: Hit, why: string, closeness: number = 0): void => {
    const node = ontology.graph.byId(node_id) as GraphNode;
    const score = (ranking.score(node) + closeness) * (roleOf(node) === "finding" ? KEPT.finding : 1);
    if (!stub && !claims.has(node)) claims.set(node, { node_id, why, score });
  };
  for (const hit of closure?.subjects.flatMap(({ nodes }) => nodes) ?? []) add(hit, "is what changes");
  for (const hit of closure?.results ?? []) {
    const closeness = /^(?:CodeNode|Test)$/.test(hit.label) ? CLOSENESS.code : CLOSENESS.record;
    add(hit, depends(hit.hop), closeness * KEPT.hop ** (hit.hop - 1));
  }
  for (const hit of closure?.mentions.results ?? []) add(hit, "rests on it by a mention");
  for (const hit of hits) add(hit, "is about it");

  const byScore = (a: Scored, b: Scored): number => b.score - a.score;
  const ranked = [...claims].sort(([, a], [, b]) => byScore(a, b));
  return [...groupBy(ranked, ([node]) => node.labels[0]).values()]
    .flatMap((alike) => alike.map(([, claim], i) => ({ ...claim, score: claim.score * KEPT.repeat ** i })))
    .sort(byScore);
}
