// search and retrieve over every repo of a workspace. Each repo answers for itself, and the answers are merged.
import { at, sum, unique } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { InputError, OperationError } from "../../base/errors.js";
import { roundScore } from "../../query/tools/hits.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { checkedText } from "../../query/tools/question-text.js";
import { type Hit, type Page, pageOf } from "../../query/tools/results.js";
import type { Paging, Tool } from "../../query/tools/tool.js";
import { ALL_REPOS } from "../../sources/substrate/workspace.js";
import { refuseRevision } from "../freshness/revision.js";
import type { Confidence, Freshness, Retrieval } from "../loop/retrieval.js";
import { fitsOf } from "./repo-fit.js";
import { type RetrieveOptions, retrieve } from "./retrieve.js";

/** A repo that fits less well than this, against the best, has only related hits to offer. */
const ANSWERING_FIT = 0.8;
const RELATED_HITS = 20;
const CONFIDENCES: Confidence[] = ["HIGH", "MEDIUM", "LOW"];
const WORST_FIRST: Freshness["decision"][] = ["rebuild", "refresh", "use-with-warning", "unknown", "use"];

type Listing = Page<Hit> & { warnings: string[]; match?: string; freshness: Freshness };

const scaled = (hits: Hit[], fit: number): Hit[] => hits.map((hit) => ({ ...hit, score: roundScore(hit.score * fit) }));
const byScore = (hits: Hit[]): Hit[] => hits.sort((a, b) => b.score - a.score);
const fromRepo = (repo: string, warnings: string[]): string[] => warnings.map((warning) => `${repo}: ${warning}`);

/** Of one result or more. */
function leastFresh(results: { freshness: Freshness }[]): Freshness {
  const all = results.map(({ freshness }) => freshness);
  return at(
    all.sort((a, b) => WORST_FIRST.indexOf(a.decision) - WORST_FIRST.indexOf(b.decision)),
    0,
  );
}

export function generationOf(repos: Ontology[]): string {
  return digest(repos.map(({ graph }) => `${graph.repo} ${graph.generation}`).join("\n"));
}

/** Fails, with the reasons, when no repo would open. */
export function firstOf([first]: Ontology[], warnings: string[]): Ontology {
  if (first) return first;
  throw new OperationError(["No repo of this workspace could be opened.", ...warnings].join("\n"));
}

/** Runs a search or a listing in every repo. Where one has exact matches, the others' mere likenesses are dropped. */
export async function searchAll<Input extends Paging & { text?: string }, Output extends Listing>(
  repos: Ontology[],
  warnings: string[],
  tool: Tool<Input, Output>,
  input: Input,
): Promise<Output> {
  firstOf(repos, warnings);
  const { offset = 0, limit = 10, text } = input;
  const fits = text === undefined ? [] : await fitsOf(repos, checkedText(text, "search text"));
  const settled = await Promise.allSettled(
    repos.map(async (repo) => tool.run(repo, { ...input, offset: 0, limit: offset + limit })),
  );
  // A property to filter by need not be in every repo.
  const failures = settled.flatMap((outcome) => (outcome.status === "rejected" ? outcome.reason : []));
  const fault = failures.find((error) => !(error instanceof InputError) || failures.length === repos.length);
  if (fault) throw fault;

  const found = settled.flatMap((outcome, i) =>
    outcome.status === "fulfilled" ? { result: outcome.value, repo: at(repos, i), fit: fits[i] ?? 1 } : [],
  );
  const exact = found.filter(({ result }) => result.match !== "ranked" && result.total > 0);
  const taken = exact.length ? exact : found;
  const hits = byScore(taken.flatMap(({ result, fit }) => scaled(result.results, exact.length ? 1 : fit)));
  const total = sum(taken.map(({ result }) => result.total));
  const best = at(
    taken.toSorted((a, b) => b.fit - a.fit),
    0,
  ).result;
  const own = taken.flatMap(({ repo, result }) => fromRepo(repo.graph.repo, total ? repo.warnings : result.warnings));
  return {
    ...best,
    more: undefined,
    ...pageOf(hits, offset, limit, (hit) => hit, total),
    freshness: leastFresh(taken.map(({ result }) => result)),
    warnings: [...warnings, ...own],
  };
}

/** Every repo has a bounded loop of its own. The chosen planner, events and feedback are for the one that fits best. */
export async function retrieveAll(
  repos: Ontology[],
  warnings: string[],
  question: string,
  options: RetrieveOptions = {},
): Promise<Retrieval> {
  firstOf(repos, warnings);
  refuseRevision(options.revision);
  const fits = await fitsOf(repos, checkedText(question, "question"));
  const quietly: RetrieveOptions = { ...options, planner: "local", feedback: false, onEvent: undefined };
  const all = await Promise.all(
    repos.map(async (repo, i) => ({
      fit: at(fits, i),
      result: await retrieve(repo, question, i === fits.indexOf(1) ? options : quietly),
    })),
  );
  // With no answer anywhere, the least sure repo speaks for all.
  const standing = ({ answer, confidence }: Retrieval): number =>
    answer.length ? CONFIDENCES.indexOf(confidence) : 2 * CONFIDENCES.length - CONFIDENCES.indexOf(confidence);
  const fitting = all.filter(({ fit, result }) => fit >= ANSWERING_FIT || (result.set && result.answer.length));
  const lead = at(
    fitting.sort((a, b) => standing(a.result) - standing(b.result) || b.fit - a.fit),
    0,
  ).result;
  const answering = fitting.filter(
    ({ result }) => result.answer.length && (lead.set ? result.set : result.confidence === lead.confidence),
  );
  const speaking = answering.length ? answering.map(({ result }) => result) : [lead];
  const answer = answering.flatMap(({ result, fit }) => scaled(result.answer, lead.set ? 1 : fit));
  const related = all.flatMap(({ result, fit }) =>
    scaled([...(speaking.includes(result) ? [] : result.answer), ...result.related], fit),
  );
  const results = all.map(({ result }) => result);
  const usage = results.find((result) => result.usage)?.usage;
  return {
    ...lead,
    repo: ALL_REPOS,
    generation: generationOf(repos),
    answer,
    related: byScore(related).slice(0, RELATED_HITS),
    summary: answering.length
      ? speaking.map(({ repo, summary }) => `${repo}: ${summary}`).join("\n")
      : `No repo has an answer (${results.map(({ repo }) => repo).join(", ")}). ${lead.repo}: ${lead.summary}`,
    ...(lead.set && { set: { ...lead.set, count: answer.length } }),
    conflicts: speaking.flatMap(({ conflicts }) => conflicts),
    freshness: leastFresh(speaking),
    ...(usage && { usage }),
    repos: results.map(({ repo, generation, confidence, iterations, stop_reason, freshness }) => ({
      repo,
      generation,
      confidence,
      iterations,
      stop_reason,
      freshness,
    })),
    warnings: unique([...warnings, ...results.flatMap((result) => fromRepo(result.repo, result.warnings))]),
    feedback_file: results.find(({ feedback_file }) => feedback_file)?.feedback_file ?? null,
  };
}
