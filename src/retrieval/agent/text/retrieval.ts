// A retrieval's answer, the briefing that starts a model's own, and the confirmation that ends it.

import { clip, plural, someOf } from "../../../base/wording.js";
import { realLabels } from "../../../index/graph/model.js";
import { fewPerFile } from "../../../query/tools/hits.js";
import { placeText } from "../../../query/tools/places.js";
import type { FlowStep, Hit, Overview } from "../../../query/tools/results.js";
import type { Retrieval } from "../../loop/retrieval.js";
import type { DisplayOptions } from "../presenter.js";
import { MAX_GUIDANCE_LENGTH } from "../size.js";
import { addCandidates, CANDIDATES } from "./candidates.js";
import { addExcerpt, addHit, moreLine, PAST_THE_END } from "./hits.js";
import { flatten, lineOfPlace, staleWarnings, type Writer } from "./writer.js";

/** A set's members are one line each, or two with the line that puts them in it. */
const SET_PAGE = 40;
const MEMBERS_WITH_EXCERPTS = 20;
/** With no answer, this many of the nearest. */
const NEAREST = 4;
/** So that one file does not crowd out the next likeliest. */
const HITS_PER_FILE = 3;
/** After a sure answer, this many candidates in all. */
const SURE_CANDIDATES = 3;
/** What has under this share of the best hit's probability is not worth its line. */
const LEAST_SHARE = 0.02;
/** A ranked answer's summary opens by naming the first hit, which the list does too. */
const NAMES_FIRST_HIT = /^(?:The best match|No sure answer\. The likeliest lead) is “.*?”(?: in \S+)?\.(?: |$)/;
const SUMMARY_LENGTH = 1200;
const NAMES_SHOWN = 25;

export type Answer = Omit<Retrieval, "freshness" | "feedback_file"> & Partial<Retrieval>;

export const usualLimit = ({ set, flow }: Answer): number => (set || flow ? SET_PAGE : CANDIDATES);

/** `limit` is the page's size, which the caller may not have chosen. */
export function addAnswer(out: Writer, retrieval: Answer, display: DisplayOptions, limit: number): void {
  const { answer, set, plan, flow, overview } = retrieval;
  const { offset = 0 } = display;
  const page = answer.slice(offset, offset + limit);
  const remaining = answer.length - offset - limit;
  out.add(offset > 0 && !page.length && PAST_THE_END);
  if (!offset) {
    addSummary(out, retrieval, display);
    out.add(retrieval.evidence_grade && `Evidence of run time: ${retrieval.evidence_grade}`);
    const reading = plan?.reading ?? set?.filter;
    if (reading && !retrieval.summary.includes(reading)) out.add(`Read as: ${flatten(reading, 300)}`);
    if (plan?.unaccounted_words.length) out.add(`Not understood: ${someOf(plan.unaccounted_words, 10)}`);
  }
  if (overview) addOverview(out, overview);
  else if (flow) addFlow(out, flow.slice(offset, offset + limit));
  else if (set) {
    const hits = page.map((hit, i) => (i < MEMBERS_WITH_EXCERPTS ? hit : { ...hit, excerpt: undefined }));
    addCandidates(out, { hits, offset, bodies: display.bodies ?? 0 });
  } else {
    const hits = [...page, ...(offset ? [] : nextBest(retrieval, page, display).slice(0, limit - page.length))];
    const bodies = display.bodies ?? (answer.length && !offset && plan?.type !== "history" ? undefined : 0);
    const unsure = retrieval.confidence === "LOW";
    addCandidates(out, { hits, offset, bodies, relatedFrom: page.length, reasons: plan !== undefined, unsure });
  }
  // First findings have no freshness yet, and no second page.
  const rest = retrieval.freshness
    ? moreLine({ more: { remaining, offset: offset + limit } })
    : `${remaining} more, which keep_findings keeps.`;
  out.add(remaining > 0 && !overview && rest);
  if (!offset) addFootnotes(out, retrieval, display);
}

function addSummary(
  out: Writer,
  { summary, confidence, confidence_reason }: Answer,
  { explain }: DisplayOptions,
): void {
  const rest = explain ? summary : summary.replace(NAMES_FIRST_HIT, "");
  out.add(rest !== "" && clip(rest, SUMMARY_LENGTH));
  if (rest === summary) out.add(`Confidence ${confidence}: ${flatten(confidence_reason, 300)}.`);
  else out.add(`Confidence ${confidence}${confidence === "LOW" ? ": these are only leads" : ""}.`);
}

/** The surer the answer, the fewer follow it, unless the caller gave a limit. */
function nextBest({ answer, related, confidence, probability }: Answer, page: Hit[], { limit }: DisplayOptions): Hit[] {
  const next = fewPerFile([...page, ...related], HITS_PER_FILE).filter((hit) => !page.includes(hit));
  if (limit) return next;
  if (!answer.length) return next.slice(0, NEAREST);
  const likely = probability === undefined ? next : next.filter(({ score }) => score >= LEAST_SHARE);
  return confidence === "HIGH" ? likely.slice(0, Math.max(0, SURE_CANDIDATES - page.length)) : likely;
}

/** The answer is the model's own, so only what it cannot know is sent. */
export function confirmation(retrieval: Retrieval, { explain }: DisplayOptions): string {
  const { answer, conflicts, confidence, iterations, freshness, warnings, feedback_file, stop_reason } = retrieval;
  const counts = `${plural(answer.length, "node")}, ${confidence}, ${plural(iterations, "iteration")}`;
  return [
    stop_reason === "error" ? `Ended without your answer: ${counts}.` : `Accepted: ${counts}.`,
    ...conflicts.map(({ node_id, relation, by }) => `Conflict: ${by.node_id} ${relation} ${node_id}.`),
    ...[...warnings, ...staleWarnings(freshness)].map((warning) => `Warning: ${warning}`),
    ...sourceLines(retrieval),
    ...(feedback_file ? [`Feedback: ${feedback_file}`] : []),
    ...(explain ? explanation(retrieval) : []),
  ].join("\n");
}

/** What a model needs to write filters, and the project's guidance. */
export function addVocabulary(out: Writer): void {
  const { graph, settings } = out.home;
  const commonest = (counts: ReadonlyMap<string, number>): string =>
    someOf(
      [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name),
      NAMES_SHOWN,
    );
  out.add(settings.guidance && `Guidance: ${clip(settings.guidance, MAX_GUIDANCE_LENGTH)}`);
  out.add(`Labels: ${commonest(realLabels(graph))}`, graph.kinds().size > 0 && `Kinds: ${commonest(graph.kinds())}`);
}

function sourceLines({ source_places = [] }: Answer): string[] {
  return source_places.map(
    ({ title, path, line }) => `In the source only: ${flatten(`${path}:${line} ${title}`, 300)}`,
  );
}

function addFootnotes(out: Writer, retrieval: Answer, { explain }: DisplayOptions): void {
  for (const { node_id, relation, by } of retrieval.conflicts) addHit(out, by, "Conflict: ", ` ${relation} ${node_id}`);
  out.add(...sourceLines(retrieval));
  out.addWarnings(retrieval);
  if (retrieval.feedback_file) out.add(`Feedback: ${retrieval.feedback_file}`);
  if (explain) out.add(...explanation(retrieval));
}

function explanation({ trace, coverage, stop_reason }: Answer): string[] {
  return [
    ...trace.map(
      ({ number, query, why, added }) =>
        `Iteration ${number}: ${flatten(query, 160)} (${flatten(why, 160)}; ${added.length} new)`,
    ),
    `Stopped: ${stop_reason}. Coverage ${coverage.coverage_score}, ${coverage.decision}.`,
    ...coverage.gaps.slice(0, 5).map((gap) => `Gap: ${flatten(gap, 200)}`),
  ];
}

function addFlow(out: Writer, steps: FlowStep[]): void {
  for (const step of steps) {
    const { depth, link, at, inferred } = step;
    const line = at && lineOfPlace(at);
    const how = [link, line && `at line ${line}`, inferred && "(inferred)"].filter(Boolean).join(" ");
    addHit(out, step, `${" ".repeat(depth)}${how && `${how}: `}`);
  }
}

function addOverview(out: Writer, { about, entry_points, parts, features }: Overview): void {
  if (about) {
    addHit(out, about);
    addExcerpt(out, about);
  }
  out.add(entry_points.length > 0 && "Entry points:");
  for (const hit of entry_points) addHit(out, hit, " ", hit.why ? ` (${flatten(hit.why, 100)})` : "");
  out.add(parts.length > 0 && "Parts:");
  const numberOf = (part: string): number => parts.findIndex(({ name }) => name === part) + 1;
  for (const { name, files, central, depends_on } of parts) {
    const used = depends_on.flatMap(({ part }) => numberOf(part) || []);
    out.hits.push(...central);
    out.add(` ${numberOf(name)}. ${name}: ${plural(files, "file")}${used.length ? `; uses ${used.join(", ")}` : ""}`);
    out.add(files > 1 && `    central: ${central.map((hit) => placeText(hit) ?? hit.node_id).join(", ")}`);
  }
  out.add(features.length > 0 && "Features:");
  for (const hit of features) addHit(out, hit, " ");
}
