// Lists the suggestions for a maintainer, and records the decision on one.
import { at, compareText, groupBy, unique } from "../../base/collections.js";
import { codeOf, InputError, messageOf, OperationError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import type { Graph } from "../../index/graph/model.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Problem } from "../../sources/substrate/records.js";
import {
  appendDecision,
  type FeedbackDecision,
  RESOLUTIONS,
  type Resolution,
  readDecisions,
  settles,
} from "./decisions.js";
import { textFileOf } from "./files.js";
import { type Occurrence, readOccurrences } from "./read.js";
import { questionKey } from "./render.js";
import { subjectAmong } from "./subject.js";

type FeedbackStatus = "open" | Resolution;

export interface FeedbackOptions {
  /** `open` by default. */
  status?: FeedbackStatus | "all";
}

export interface FeedbackSuggestion {
  id: string;
  node_id: string;
  observed_problem: string;
  target: string | null;
  status: FeedbackStatus;
  /** Whether the node is as it was when the suggestion was made; `unknown` when no file has its digest. */
  node_state: "unchanged" | "changed" | "missing" | "unknown";
  /** As it was last made. */
  evidence: string;
  suggested_refinement: string;
  /** Relative to `lineage/{repo}/`. Null when the suggestion names none, and the graph lacks its node. */
  file_to_change: string | null;
  retriever_confidence: string | null;
  /** Each time that it was made, oldest first. */
  raised: { question: string | null; returned_for_query: string | null; evidence: string; cite: string }[];
  decision: FeedbackDecision | null;
}

export interface FeedbackGroup {
  node_id: string;
  observed_problem: string;
  /** The node's own citation; null when the graph lacks it. */
  cite: string | null;
  /** How many different questions raised it. */
  questions: number;
  suggestions: FeedbackSuggestion[];
}

export interface FeedbackList {
  repo: string;
  /** Those that the most questions raised come first. */
  groups: FeedbackGroup[];
  /** Of all the suggestions, shown or not. */
  counts: Record<FeedbackStatus, number>;
  warnings: string[];
}

export function listFeedback({ substrate, graph }: Ontology, { status = "open" }: FeedbackOptions = {}): FeedbackList {
  if (!["open", ...RESOLUTIONS, "all"].includes(status))
    throw new InputError(`Unknown status "${status}". Use open, applied, rejected or all.`);
  const problems: Problem[] = [];
  const decisions = readDecisions(substrate, problems);
  const byId = groupBy(readOccurrences(substrate, problems), ({ id }) => id);
  const all = [...byId].map(([id, occurrences]) => summarised(graph, occurrences, decisions.get(id)));
  const shown = all.filter((suggestion) => status === "all" || suggestion.status === status);

  // A file that records no question, such as a scan's, counts as one.
  const questionOf = ({ question, file }: Occurrence): string => (question ? questionKey(question) : file);
  // Files from two branches may word one subject in two ways.
  const subjects = shown.map(({ node_id }) => node_id);
  const alike = groupBy(shown, (one) => `${one.observed_problem}\n${subjectAmong(one.node_id, subjects)}`);
  const groups = [...alike.values()].map((suggestions): FeedbackGroup => {
    const { node_id, observed_problem, node_state } = at(suggestions, 0);
    const node = node_state === "missing" ? undefined : graph.byId(node_id);
    const questions = unique(suggestions.flatMap(({ id }) => byId.get(id)?.map(questionOf) ?? [])).length;
    return { node_id, observed_problem, cite: node ? `${node.file}:${node.line}` : null, questions, suggestions };
  });
  groups.sort((a, b) => b.questions - a.questions || compareText(a.node_id, b.node_id));
  const counts = { open: 0, applied: 0, rejected: 0 };
  for (const suggestion of all) counts[suggestion.status]++;
  const warnings = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  return { repo: graph.repo, groups, counts, warnings };
}

export function showFeedback({ substrate, graph }: Ontology, id: string): FeedbackSuggestion {
  const occurrences = occurrencesOf(readOccurrences(substrate, []), id);
  return summarised(graph, occurrences, readDecisions(substrate, []).get(at(occurrences, 0).id));
}

export function resolveFeedback(
  ontology: Ontology,
  id: string,
  resolution: Resolution,
  note?: string,
): FeedbackSuggestion {
  if (!RESOLUTIONS.includes(resolution))
    throw new InputError(`Unknown decision "${resolution}". Use applied or rejected.`);
  const { substrate, graph } = ontology;
  const occurrences = occurrencesOf(readOccurrences(substrate, []), id);
  const about = at(occurrences, 0);
  const node = graph.byId(about.node_id);
  const decision: FeedbackDecision = {
    id: about.id,
    decision: resolution,
    node_digest: node && !node.stub ? node.digest : null,
    files: unique(occurrences.map(({ file }) => file)),
    decided_at: new Date().toISOString(),
    ...(note && { note }),
  };
  try {
    // Reading refuses a log in a newer format, which must not be added to either.
    readDecisions(substrate, []);
    appendDecision(substrate, decision, about);
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new OperationError(`The decision was not recorded: ${messageOf(error)}. Make the folder writable.`);
  }
  return summarised(graph, occurrences, decision);
}

function occurrencesOf(all: readonly Occurrence[], wanted: string): Occurrence[] {
  const id = String(wanted).trim().slice(0, 100);
  const occurrences = all.filter((occurrence) => occurrence.id.toLowerCase() === id.toLowerCase());
  if (occurrences.length) return occurrences;
  const ofNode = all.flatMap((occurrence) => (occurrence.node_id === wanted ? occurrence.id : []));
  const ids = all.map((occurrence) => occurrence.id);
  const near = unique([...ofNode, ...nearNames(id, ids)]);
  const remedy = near.length ? `Did you mean ${near.join(" or ")}?` : "`feedback list --status all` shows the ids.";
  throw new InputError(`No suggestion has the id "${id}". ${remedy}`);
}

function summarised(
  graph: Graph,
  occurrences: Occurrence[],
  decision: FeedbackDecision | undefined,
): FeedbackSuggestion {
  const latest = at(occurrences, occurrences.length - 1);
  const { id, node_id, observed_problem, evidence, suggested_refinement } = latest;
  const node = graph.byId(node_id);
  return {
    id,
    node_id,
    observed_problem,
    target: latest.target ?? null,
    status: decision && occurrences.every((occurrence) => settles(decision, occurrence)) ? decision.decision : "open",
    node_state: nodeState(graph, occurrences),
    evidence,
    suggested_refinement,
    file_to_change: latest.file_to_change ?? (node && !node.stub ? textFileOf(graph, node) : null),
    retriever_confidence: latest.retriever_confidence ?? null,
    raised: occurrences.map(({ question = null, returned_for_query = null, evidence, file, line }) => ({
      question,
      returned_for_query,
      evidence,
      cite: `${file}:${line}`,
    })),
    decision: decision ?? null,
  };
}

function nodeState(graph: Graph, occurrences: Occurrence[]): FeedbackSuggestion["node_state"] {
  const node = graph.byId(at(occurrences, 0).node_id);
  if (!node || node.stub) return "missing";
  const digests = occurrences.flatMap(({ node_digest }) => node_digest ?? []);
  if (!digests.length) return "unknown";
  return digests.includes(node.digest) ? "unchanged" : "changed";
}
