// Questions about what really runs, answered from traces and access logs.
import { plural } from "../../../../base/wording.js";
import type { GraphNode } from "../../../../index/graph/model.js";
import { evidenceOf, gradeAt } from "../../../../query/observed/evidence.js";
import { accountFor } from "../../../../query/plans/evidence.js";
import { type RunTimeReading, readRunTimeQuestion } from "../../../../query/plans/run-time.js";
import { nodeTool } from "../../../../query/tools/node.js";
import { type ObservedInput, observedTool } from "../../../../query/tools/observed.js";
import type { Ontology } from "../../../../query/tools/ontology.js";
import type { Hit } from "../../../../query/tools/results.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

const SETS = { never: "were never called", seen: "were called", errors: "had errors" };
/** With more of the requests fitting no route, some of them are likely an endpoint's that seems never called. */
const FEW_UNMATCHED = 0.1;
const MOST_SUBJECTS = 5;
const PROBLEMS_SHOWN = 3;

export function observedPlans({ question, ontology, reading: { anchors, words } }: PlannerContext): Plan[] {
  const reading = readRunTimeQuestion(words);
  if (!reading || reading.asks === "other" || !(reading.sure || ontology.observations.joined)) return [];
  const plan = (said: string, named: string[], run: Plan["run"]): Plan[] => {
    const { evidence, unaccounted } = accountFor(question, [...reading.phrases, ...named]);
    // No reading of the source can answer a question that is surely about run time.
    return [{ type: "observed", reading: said, evidence: reading.sure ? 1 : evidence, unaccounted, run }];
  };
  const { asks, ofEndpoints, period } = reading;
  if (ofEndpoints && asks !== "callers") {
    const method = /\b(?:GET|POST|PUT|PATCH|DELETE)\b/.exec(question)?.[0];
    const under = /(?<=^|\s)\/[\w/-]*\w/.exec(question)?.[0];
    const said = [
      method,
      "endpoints",
      under && `under ${under}`,
      "that",
      SETS[asks],
      period && `since ${period.since}`,
    ];
    const input = { which: asks, method, under, since: period?.since };
    const filter = said.filter(Boolean).join(" ");
    return plan(`the ${filter}`, [method ?? "", under ?? ""], () => endpoints(ontology, input, filter));
  }
  const runs = (node: GraphNode): boolean =>
    Boolean(evidenceOf(ontology.graph, node).evidence_grade) ||
    (reading.sure && /function|method/.test(node.kind ?? ""));
  const anchor = anchors.find(({ deliberate, nodes }) => deliberate && nodes.some(runs));
  if (!anchor) return [];
  const nodes = anchor.nodes.filter(runs).slice(0, MOST_SUBJECTS);
  const named = [...anchor.words, "GET POST PUT PATCH DELETE endpoint route function method"];
  return plan(`what was observed of ${anchor.words.join(" ")}`, named, () => subjects(ontology, nodes, reading));
}

async function* endpoints(ontology: Ontology, input: ObservedInput, filter: string): Moves<Draft | undefined> {
  const { joined } = ontology.observations;
  if (!joined?.overall || !joined.requests) return unobserved(ontology, []);
  const reply = yield* call(observedTool, input, "the question is about run time");
  if (!reply.ok) return undefined;
  const { results, among } = reply.output;
  if (input.since && Date.parse(input.since) > joined.overall.last) return unobserved(ontology, []);
  const verb = results.length === 1 ? SETS[input.which].replace("were", "was") : SETS[input.which];
  const since = input.since ? ` since ${input.since}` : "";
  return {
    answer: results.map(({ node_id }) => ({ node_id, score: 1 })),
    filter,
    summary: `${results.length} of ${plural(among, "endpoint")} ${verb}${since}. ${coverageOf(ontology)}`,
    evidence_grade: gradeAt(joined.overall.last),
    ...trustIn(ontology),
  };
}

async function* subjects(ontology: Ontology, nodes: GraphNode[], { asks }: RunTimeReading): Moves<Draft | undefined> {
  const hits: Hit[] = [];
  for (const { id } of nodes) {
    const reply = yield* call(nodeTool, { id, limit: 1 }, "what was observed of it");
    if (reply.ok) hits.push(reply.output);
  }
  const seen = hits.filter(({ observed }) => (asks === "callers" ? observed?.called_by : observed));
  const [first] = seen;
  if (!first) return hits.length ? unobserved(ontology, hits, asks === "callers") : undefined;
  return {
    answer: seen.map(({ node_id }) => ({ node_id, score: 1 })),
    summary: [...seen.map(described), coverageOf(ontology)].join(" "),
    evidence_grade: first.evidence_grade,
    ...trustIn(ontology),
  };
}

function unobserved(ontology: Ontology, hits: Hit[], isOfCallers: boolean = false): Draft {
  const names = hits.map(({ route, title }) => route ?? title).join(" or ");
  const what = names ? `${isOfCallers ? "a caller" : "a call"} of ${names}` : "that";
  const remedy =
    "Name files of traces or access logs under `observations` in retriever.yaml, or ask the running system.";
  const isWatched = ontology.observations.joined?.overall !== undefined;
  return {
    answer: hits.map(({ node_id }) => ({ node_id })),
    summary: `Nothing that was observed shows ${what}. ${isWatched ? coverageOf(ontology) : remedy}`,
    evidence_grade: "needs_live_probe",
    warnings: trustIn(ontology).warnings,
    confidence: "LOW",
    confidence_reason: "the source says what can run, and not what does",
    exhausted: true,
  };
}

const minuteOf = (time: number | string): string =>
  `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

function described({ route, title, observed }: Hit): string {
  if (!observed) return "";
  const { count, error_count, last_seen, called_by } = observed;
  const callers = called_by ? ` Traces show it called by ${called_by.join(", ")}.` : "";
  return (
    `${route ?? title} ran ${plural(count, "time")}, with ${plural(error_count, "error")}, ` +
    `last at ${minuteOf(last_seen)}.${callers}`
  );
}

function coverageOf({ observations: { joined } }: Ontology): string {
  if (!joined?.overall) return "";
  const { overall, requests, unmatched, environments } = joined;
  const where = environments.length ? ` in ${environments.join(" and ")}` : "";
  const counts = `${plural(requests, "request")}, of which ${unmatched} fit no route`;
  return `The files cover ${minuteOf(overall.first)} to ${minuteOf(overall.last)}${where}: ${counts}.`;
}

function trustIn({
  observations: { joined, problems },
}: Ontology): Pick<Draft, "confidence" | "confidence_reason" | "warnings"> {
  const doubt = [
    problems.length > 0 && "some of the files could not be read whole",
    joined && joined.unmatched > FEW_UNMATCHED * joined.requests && "many requests fit no route",
    joined?.environments.some((name) => !/^(?:prod|prd|live)/i.test(name)) && "not all of the traces are of production",
  ].find(Boolean);
  const reason = "it is counted from the traces and logs, and holds for the period that they cover";
  return {
    confidence: doubt ? "MEDIUM" : "HIGH",
    confidence_reason: doubt ? `${reason}, but ${doubt}` : reason,
    warnings: problems.slice(0, PROBLEMS_SHOWN).map(({ file, line, message }) => `${file}:${line}: ${message}.`),
  };
}
