import { plural } from "../../../base/wording.js";
import type { Hit } from "../../../query/tools/results.js";
import type { Conflict, Retrieval } from "../../../retrieval/loop/retrieval.js";
import { type Child, el, folded, list, prose } from "./dom.js";
import type { Inspector } from "./inspector.js";

const RELATIONS: Record<Conflict["relation"], string> = {
  corrects: "Corrected by ",
  refutes: "Refuted by ",
  supersedes: "Superseded by ",
};

export function heading({ repo, question, summary, confidence, confidence_reason }: Retrieval): HTMLElement {
  const level = el("span", { class: "confidence", "data-level": confidence }, `${confidence.toLowerCase()} confidence`);
  return el(
    "header",
    {},
    el("p", { class: "eyebrow" }, `graph-retriever · ${repo}`),
    el("h1", {}, question),
    el("p", { class: "summary" }, ...prose(summary)),
    el("p", { class: "muted" }, level, " ", ...prose(confidence_reason)),
  );
}

function card(hit: Hit, conflicts: Conflict[], inspector: Inspector): Child[] {
  const { location, excerpt, excerpt_cite, duplicates = [] } = hit;
  const tags = [hit.label, hit.kind, hit.route, hit.severity && `severity ${hit.severity}`];
  return [
    el("h3", {}, inspector.link(hit.node_id, hit.title)),
    el("div", { class: "tags" }, ...tags.map((tag) => tag && el("span", { class: "tag" }, tag))),
    excerpt && excerpt !== hit.title && el("blockquote", {}, ...prose(excerpt.replace(/^- /, ""))),
    ...conflicts
      .filter(({ node_id }) => node_id === hit.node_id)
      .map(({ relation, by }) =>
        el("p", { class: "notice" }, RELATIONS[relation], inspector.link(by.node_id, by.title)),
      ),
    location && el("div", { class: "cite" }, `code: ${location.path}${location.line ? `:${location.line}` : ""}`),
    el("div", { class: "cite" }, hit.cite),
    excerpt_cite && el("div", { class: "cite" }, `excerpt: ${excerpt_cite.replace(`${hit.source_file}:`, "line ")}`),
    duplicates.length > 0 && el("div", { class: "cite" }, `same text: ${duplicates.join(", ")}`),
  ];
}

/** An empty answer means "absent" only when the loop ran its course. */
function emptyAnswer({ stop_reason }: Retrieval): HTMLElement {
  const cutShort = ["budget", "cancelled", "error"].includes(stop_reason);
  return el("p", { class: "empty" }, cutShort ? "Stopped before an answer was found." : "Not in this graph.");
}

export function answerColumn(retrieval: Retrieval, inspector: Inspector): HTMLElement {
  const { answer, related, conflicts, set, planner, coverage, warnings } = retrieval;
  const cards = (hits: Hit[]): Child[][] => hits.map((hit) => card(hit, conflicts, inspector));
  return el(
    "section",
    { "aria-labelledby": "answer" },
    el("h2", { id: "answer", class: "eyebrow" }, "Answer"),
    // The local planner's summary has the filter already.
    planner !== "local" && set && el("p", { class: "muted" }, `${plural(set.count, "node")}: ${set.filter}`),
    answer.length > 0 ? list("cards", cards(answer), "ol") : emptyAnswer(retrieval),
    ...warnings.map((warning) => el("p", { class: "notice" }, warning)),
    folded("Still missing", "rows", coverage.gaps.map(prose)),
    folded("Related", "cards", cards(related)),
  );
}

export function footer({ planner, search, freshness, generation, feedback_file }: Retrieval): HTMLElement {
  const facts = [
    `${planner} planner`,
    `${search.mode} search${search.fallback_reason ? ` (${search.fallback_reason})` : ""}`,
    `generation ${generation}`,
    ...(feedback_file ? [`feedback in ${feedback_file}`] : []),
  ];
  return el(
    "footer",
    { class: "muted" },
    el("p", {}, `Freshness: ${freshness.decision}. ${freshness.reason}`),
    el("p", {}, facts.join(" · ")),
  );
}
