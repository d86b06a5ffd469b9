// Questions that a commit answers.
import { sum, unique } from "../../../../base/collections.js";
import { isTestPath } from "../../../../base/path-kinds.js";
import { termsOf } from "../../../../base/text/terms.js";
import { wordsOf } from "../../../../base/text/words.js";
import { plural } from "../../../../base/wording.js";
import { isExtracted } from "../../../../index/graph/model.js";
import { commitId, shaOf } from "../../../../index/history/commit-nodes.js";
import { tellsOtherwise } from "../../../../query/plans/commit-fit.js";
import { type HistoryReading, readHistoryQuestion } from "../../../../query/plans/history.js";
import { isPasted } from "../../../../query/plans/words.js";
import { type CommitHit, type HistoryResult, historyTool } from "../../../../query/tools/history.js";
import { nodeTool } from "../../../../query/tools/node.js";
import type { Hit } from "../../../../query/tools/results.js";
import { searchTool } from "../../../../query/tools/search.js";
import { neighboursTool } from "../../../../query/tools/traverse.js";
import { type Claim, call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

/** Below an exact reading of the whole question, and above one that leaves much of it out. */
const EVIDENCE = { sure: 0.95, possible: 0.5 };
const CODE_HITS = 20;
const ANSWERS = 3;
const LISTED = 10;
/** The share of the question that a commit must have to be given: at all, for a bare "why", and as MEDIUM. */
const COVERED = { least: 0.2, possible: 0.35, likely: 0.5 };
/** A sure answer has that much in its message alone, and leads the next commit by this factor. */
const SURE_LEAD = 1.2;

/** The symbols, files or folder that a question names, and the words that name them. */
interface Scope {
  of: string[];
  words: string[];
  isAmbiguous?: boolean;
}

export function historyPlans(context: PlannerContext): Plan[] {
  const { question, ontology } = context;
  if (!ontology.history.size || isPasted(question)) return [];
  const plan = (reading: string, evidence: number, run: Plan["run"], unaccounted: string[] = []): Plan[] => [
    { type: "history", reading, evidence, unaccounted, run },
  ];
  const named = wordsOf(question).flatMap((word) => (/\d/.test(word) && ontology.history.commit(word)) || []);
  const [first] = named;
  if (first) return plan(`the commit ${first.sha.slice(0, 7)}`, EVIDENCE.sure, () => show(commitId(first.sha)));

  const reading = readHistoryQuestion(context.reading.words);
  if (!reading) return [];
  const scope = scopeOf(context, reading);
  const topic = wordsOf(reading.topic).filter((word) => !scope?.words.includes(word));
  const what = [scope && `that changed ${scope.words.join(" ")}`, reading.period && `since ${reading.period.since}`];
  const listing = (evidence: number): Plan[] =>
    plan(["the commits", ...what].filter(Boolean).join(" "), evidence, () => list(reading, scope), topic);
  if (reading.sure && !topic.length && (scope || reading.asks === "recent")) return listing(1);
  // Every recent commit is a change, so the words that say so are not searched for.
  const subject = reading.asks === "recent" ? reading.topic : reading.subject;
  const evidence = reading.sure ? EVIDENCE.sure : EVIDENCE.possible;
  return [
    ...(subject ? plan(`the commits about: ${subject}`, evidence, () => rank(context, { ...reading, subject })) : []),
    // When no commit has the other words, those of what is named are still an answer.
    ...(scope && reading.asks === "recent" ? listing(evidence) : []),
  ];
}

function scopeOf({ ontology: { graph }, reading }: PlannerContext, { topic }: HistoryReading): Scope | undefined {
  const words = wordsOf(topic);
  const anchors = reading.anchors.filter(
    ({ deliberate, nodes }) => deliberate && nodes.some(({ location }) => location),
  );
  if (anchors.length) {
    const nodes = anchors.flatMap((anchor) => {
      const located = anchor.nodes.filter(({ location }) => location);
      // A test's double often has the name of what it stands in for.
      const own = located.filter(({ location }) => !isTestPath(location?.path ?? ""));
      return own.length ? own : located;
    });
    const kinds = nodes.flatMap(({ kind }) => kind ?? []);
    const naming = words.filter(
      (word) => kinds.includes(word) || anchors.some((anchor) => anchor.words.includes(word)),
    );
    return { of: nodes.map(({ id }) => id), words: naming, isAmbiguous: nodes.length > anchors.length };
  }
  const names = words.filter((word) => !/^(?:folder|directory|package|module|function|method)$/.test(word));
  const [name] = names;
  if (!name) return undefined;
  // "The admin views" may be views/admin/ or admin/views/.
  const folders = graph.paths().flatMap((path) => {
    const parts = path.split("/").slice(0, -1);
    const places = names.map((one) => parts.indexOf(one));
    return places.includes(-1) ? [] : `${parts.slice(0, Math.max(...places) + 1).join("/")}/`;
  });
  const named = names.length === 1 ? graph.named(name.toLowerCase()) : [];
  const own = named.filter(({ role, node }) => role === "own" && isExtracted(node));
  const of = unique(folders.length ? folders : own.flatMap(({ node }) => (node.kind === "field" ? [] : node.id)));
  return of.length === 1 ? { of, words } : undefined;
}

async function* show(id: string): Moves<Draft | undefined> {
  const reply = yield* call(nodeTool, { id }, "the question names this commit");
  if (!reply.ok) return undefined;
  const changed = yield* call(neighboursTool, { id }, "the files that it changed");
  return {
    answer: [{ node_id: id, score: 1 }],
    related: changed.ok ? changed.output.results.map(({ node_id }) => ({ node_id })) : [],
    summary: `The commit is ${described(reply.output)}.`,
    confidence: "MEDIUM",
    confidence_reason: "the question names it; what it asks of it was not read",
  };
}

async function* list(reading: HistoryReading, scope: Scope | undefined): Moves<Draft | undefined> {
  const { asks, origin, period } = reading;
  const oldest_first = asks !== "recent" && origin;
  const input = { of: scope?.of, since: period?.since, until: period?.until, oldest_first, limit: LISTED };
  const reply = yield* call(historyTool, input, "the question asks what was changed, and when");
  if (!reply.ok) return undefined;
  const { results, total, exact, warnings } = reply.output;
  const [first] = results;
  const what = scope ? ` changed ${scope.words.join(" ")}` : " were made";
  const when = period ? ` from ${period.since}${period.until ? ` and before ${period.until}` : " on"}` : "";
  const which = first ? ` The ${oldest_first ? "first" : "last"} is ${described(first)}.` : "";
  // The newest commits are there however history is cut; the oldest, or all of them, may not be.
  const whole = exact && !scope?.isAmbiguous && (!warnings.length || (!oldest_first && first !== undefined));
  return {
    answer: results.map(claimOf),
    summary: `${plural(total, "commit")}${total === 1 ? what.replace("were", "was") : what}${when}.${which}`,
    confidence: whole && asks !== "why" ? "HIGH" : "MEDIUM",
    confidence_reason: whole
      ? "git records these changes"
      : scope?.isAmbiguous
        ? "several things have that name"
        : "git could not follow all of this history",
    warnings,
  };
}

async function* rank(context: PlannerContext, reading: HistoryReading): Moves<Draft | undefined> {
  const { subject, sure, asks, period } = reading;
  const search = { text: subject, limit: CODE_HITS, mode: context.mode };
  const found = yield* call(searchTool, search, "the code that the question is about");
  const hits = found.ok ? found.output.results : [];
  const input = { text: subject, about: filesOf(hits), since: period?.since, until: period?.until };
  const reply = yield* call(historyTool, input, "the commits that speak of it, or changed that code");
  const [best, next] = reply.ok ? reply.output.results : [];
  const covered = best?.covered ?? 0;
  if (!reply.ok || !best || covered < (sure ? COVERED.least : COVERED.possible)) return undefined;

  const written =
    asks === "why" ? hits.slice(0, ANSWERS).find((hit) => saysMore(context, hit, subject, best)) : undefined;
  // What a bare "why" asks about may be a fault and not a decision, so the code comes before the commits.
  const lead = written ?? (sure ? undefined : hits[0]);
  const commits = ordered(reply.output, reading);
  if (!commits.length) return undefined;
  const shown = asks === "recent" ? LISTED : ANSWERS - Number(lead !== undefined);
  const isClear = (best.said ?? 0) >= COVERED.likely && best.score >= SURE_LEAD * (next?.score ?? 0);
  const isDoubted = !written && tellsOtherwise(context.question, `${best.title} ${best.excerpt ?? ""}`);
  const isSure = isClear && !lead && asks !== "recent";
  const share = `its message and changed lines have ${Math.round(100 * covered)}% of the question's words, by rarity`;
  return {
    answer: [...(lead ? [{ node_id: lead.node_id, score: lead.score }] : []), ...commits.slice(0, shown).map(claimOf)],
    related: [...hits.slice(0, ANSWERS).map(({ node_id }) => ({ node_id })), ...commits.slice(shown).map(claimOf)],
    summary: `${lead ? `See ${lead.title}. ` : ""}The commit that fits best is ${described(best)}.`,
    confidence: isDoubted || covered < COVERED.likely ? "LOW" : isSure ? "HIGH" : "MEDIUM",
    confidence_reason: isDoubted ? `${share}, but it tells of another kind of change` : share,
    warnings: reply.output.warnings,
  };
}

function ordered({ results }: HistoryResult, { asks }: HistoryReading): CommitHit[] {
  if (asks !== "recent") return results;
  const timeOf = ({ date }: Hit): number => Date.parse(date ?? "");
  return results.filter(({ covered = 0 }) => covered >= COVERED.likely).sort((a, b) => timeOf(b) - timeOf(a));
}

function filesOf(hits: readonly Hit[]): Record<string, number> {
  const best = Math.max(...hits.map(({ score }) => score));
  const located = hits.flatMap(({ location, score }) => (location && score > 0 ? [[location.path, score / best]] : []));
  return Object.fromEntries(located.reverse());
}

/** Whether a hit is prose, such as a decision record, whose best sentence has more of the question than the commit. */
function saysMore({ ontology: { history } }: PlannerContext, hit: Hit, subject: string, commit: CommitHit): boolean {
  if (hit.label === "CodeNode" || hit.label === "Test") return false;
  const terms = unique(termsOf(subject));
  const held = new Set(termsOf(`${hit.title} ${hit.excerpt ?? ""}`));
  const value = (some: string[]): number => sum(some.map((term) => history.rarity(term)));
  return value(terms.filter((term) => held.has(term))) / value(terms) > (commit.said ?? 0);
}

function claimOf({ node_id, score, excerpt }: Hit): Claim {
  return { node_id, score, quote: excerpt };
}

function described({ node_id, date, title, author }: Hit): string {
  return `${shaOf(node_id)?.slice(0, 7)} of ${date?.slice(0, 10)}${author ? `, by ${author}` : ""}: "${title}"`;
}
