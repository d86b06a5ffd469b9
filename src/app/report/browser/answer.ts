import type { Hit } from "../../../query/tools/results.js";
import { isStale, wasInterrupted } from "../../../retrieval/loop/outcome.js";
import type { Freshness, Retrieval } from "../../../retrieval/loop/retrieval.js";
import type { NextStep } from "../data.js";
import { card, type PageContext } from "./card.js";
import { copyable } from "./citations.js";
import { type Child, el, folded, list, prose } from "./dom.js";
import { flowChain } from "./flow.js";
import { overviewSections } from "./overview.js";
import { walkedEdges } from "./scene.js";
import { inWords, sentence } from "./words.js";

const FULL_CARDS = 5;
const NEAREST_SHOWN = 3;
/** A longer question is a pasted report or log, and no headline. */
const LONGEST_HEADLINE = 200;

const NEEDS_PROBE = "No trace or log shows this. Only the running system can confirm it.";

const FRESHNESS: Record<Freshness["decision"], string> = {
  use: "Up to date",
  "use-with-warning": "Partly out of date",
  refresh: "Out of date",
  rebuild: "Out of date",
  unknown: "Not compared with the source",
};

export function pageHeading({ retrieval, citations }: PageContext): HTMLElement {
  const { repo, question, answer, summary, confidence, confidence_reason } = retrieval;
  const level = `${confidence.toLowerCase()} confidence`;
  const badge =
    answer.length > 0
      ? el("span", { class: "confidence", "data-level": confidence }, level)
      : el(
          "span",
          { class: "confidence absent" },
          wasInterrupted(retrieval) ? "no answer yet" : `not found · ${level}`,
        );
  const isLong = question.length > LONGEST_HEADLINE || question.includes("\n");
  const [firstLine = ""] = question.trim().split("\n");
  const headline = isLong ? `${firstLine.slice(0, LONGEST_HEADLINE / 2)}…` : question;
  return el(
    "header",
    {},
    el("div", { class: "bar top" }, el("p", { class: "eyebrow" }, `graph-retriever · ${repo}`), citations.chooser),
    el("h1", {}, headline),
    isLong && el("details", {}, el("summary", {}, "The whole question"), el("div", { class: "text code" }, question)),
    el("p", { class: "summary" }, ...prose(summary)),
    el("p", { class: "muted" }, badge, " ", ...prose(sentence(confidence_reason))),
  );
}

function absence(retrieval: Retrieval, next: NextStep[]): HTMLElement {
  const verdict = retrieval.set ? "Nothing in this graph matches." : "Not in this graph.";
  const steps = next.map(({ text, command }) => [text, command && copyable(command)]);
  return el(
    "div",
    { class: "card" },
    el("h3", { class: "empty" }, wasInterrupted(retrieval) ? "Stopped before an answer was found." : verdict),
    steps.length > 0 && el("p", { class: "muted" }, "What to try next:"),
    list("steps", steps, "ol"),
  );
}

/** A member of a set has no reason of its own. The link that joins it to the question's subject is one. */
function reasons({ retrieval, inspector }: PageContext): (hit: Hit) => string | undefined {
  const edges = walkedEdges(retrieval.trace);
  return ({ node_id, why }) => {
    if (why || !retrieval.set) return why;
    const edge = edges.find(({ source, target }) => source === node_id || target === node_id);
    if (!edge) return "it meets every condition of the question";
    const [source, target] = [edge.source, edge.target].map((id) => (id === node_id ? "it" : inspector.titleOf(id)));
    return `${source} ${inWords(edge.type)} ${target}`;
  };
}

function answerBody(page: PageContext, next: NextStep[]): Child[] {
  const { answer, flow, overview, set } = page.retrieval;
  if (answer.length === 0) return [absence(page.retrieval, next)];
  if (flow?.length) return [flowChain(page, flow)];
  if (overview) return overviewSections(page, overview);
  const reasonFor = reasons(page);
  const isBrief = (index: number): boolean => (set ? answer.length > FULL_CARDS : index >= FULL_CARDS);
  const cards = answer.map((hit, index) => card(page, hit, isBrief(index), reasonFor(hit)));
  return [list("cards", cards, "ol")];
}

export function answerColumn(page: PageContext, next: NextStep[]): HTMLElement {
  const { answer, related, set, plan, planner, coverage, warnings, freshness } = page.retrieval;
  const cards = related.map((hit) => card(page, hit, true));
  const nearest = answer.length === 0 ? cards.splice(0, NEAREST_SHOWN) : [];
  const unread = plan?.unaccounted_words ?? [];
  const notices = [
    ...(isStale(freshness) ? [freshnessText(freshness)] : []),
    ...(unread.length > 0 ? [`The answer takes no account of “${unread.join("”, “")}”.`] : []),
    ...(page.retrieval.evidence_grade === "needs_live_probe" ? [NEEDS_PROBE] : []),
    ...warnings,
  ];
  return el(
    "section",
    { "aria-labelledby": "answer" },
    el("h2", { id: "answer", class: "eyebrow" }, "Answer"),
    // The local planner's summary says this already.
    planner !== "local" && set && el("p", { class: "muted" }, `${set.count} found: ${set.filter}`),
    ...notices.map((notice) => el("p", { class: "notice" }, ...prose(notice))),
    ...answerBody(page, next),
    nearest.length > 0 && el("h3", { class: "group" }, "The nearest, which do not answer it"),
    nearest.length > 0 && list("cards", nearest),
    answer.length > 0 && folded("Still missing", "rows", coverage.gaps.map(sentence).map(prose)),
    folded("Related", "cards", cards),
  );
}

function freshnessText({ decision, reason }: Freshness): string {
  return `${FRESHNESS[decision]}. ${sentence(reason)}`;
}

export function footer({ retrieval, citations }: PageContext): HTMLElement {
  const { planner, search, freshness, generation, feedback_file } = retrieval;
  const by = search.mode === "lexical" ? "words" : search.mode === "hybrid" ? "words and meaning" : "meaning";
  const facts = [
    planner === "local" ? "Answered on this machine" : "Answered with Claude",
    `searched by ${by}${search.fallback_reason ? ` (${search.fallback_reason})` : ""}`,
    `index ${generation}`,
  ];
  return el(
    "footer",
    { class: "muted" },
    el("p", {}, ...prose(freshnessText(freshness))),
    el("p", {}, facts.join(" · ")),
    !!feedback_file &&
      el("div", {}, "A suggestion was left for the ontology's maintainers:", citations.cite(feedback_file)),
  );
}
