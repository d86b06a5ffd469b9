import { clip, plural } from "../../../base/wording.js";
import type { Iteration, Retrieval, StopReason } from "../../../retrieval/loop/retrieval.js";
import { nodesSeenIn } from "../data.js";
import { button, type Child, el, folded, list, moveByKey, prose } from "./dom.js";
import type { Picture } from "./graph.js";
import type { Inspector } from "./inspector.js";
import { inWords, sentence } from "./words.js";

const LONGEST_QUERY = 240;
const STOPS: Record<StopReason, string> = {
  converged: "Finished",
  "no-progress": "Stopped finding new evidence",
  "iteration-limit": "Reached the limit",
  budget: "Ran out of time or tokens",
  cancelled: "Cancelled",
  error: "Stopped by an error",
};

/** Tools speak of nodes by their ids. A reader knows them by their titles. */
function withTitles(text: string, { trace }: Retrieval, inspector: Inspector): string {
  const ids = [...new Set(trace.flatMap(nodesSeenIn))].filter((id) => id.includes(":") && text.includes(id));
  return ids
    .sort((a, b) => b.length - a.length)
    .reduce((rest, id) => rest.replaceAll(id, () => inspector.titleOf(id)), text);
}

type Reword = (text: string) => string;

function query(iteration: Iteration, reword: Reword): Child[] {
  return [
    el("div", { class: "query" }, clip(reword(iteration.query), LONGEST_QUERY)),
    el("div", { class: "muted" }, ...prose(sentence(reword(iteration.why)))),
  ];
}

function overview({ trace, stop_reason, iterations }: Retrieval, reword: Reword): Child[] {
  const queries = trace.map((iteration) => query(iteration, reword));
  return [
    list("steps", queries, "ol"),
    el("p", { class: "muted" }, `${STOPS[stop_reason]} after ${plural(iterations, "iteration")}.`),
  ];
}

function inputText(value: unknown): string {
  if (Array.isArray(value)) return value.map(inputText).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  const given = Object.entries(value).filter(([, part]) => inputText(part) !== "");
  return given.map(([name, part]) => `${inWords(name)}: ${inputText(part)}`).join(" · ");
}

function detail(iteration: Iteration, inspector: Inspector, reword: Reword): Child[] {
  const links = (ids: string[]): Child[][] => [...new Set(ids)].map((id) => [inspector.link(id)]);
  const steps = iteration.steps.map(({ tool, input, why, outcome, failed }) => [
    el("span", { class: failed ? "tag failed" : "tag" }, failed ? `${tool} failed` : tool),
    " ",
    ...prose(reword(outcome)),
    why !== iteration.why && el("div", { class: "muted" }, ...prose(sentence(reword(why)))),
    el("div", { class: "cite" }, clip(reword(inputText(input)), LONGEST_QUERY)),
  ]);
  return [
    ...query(iteration, reword),
    list("rows", steps, "ol"),
    folded("Newly found", "rows", links(iteration.added)),
    folded("Read", "rows", links(iteration.read)),
    folded("Reached by a link", "rows", links(iteration.walked.flatMap(({ source, target }) => [source, target]))),
  ];
}

/** A tab for the whole retrieval and one for each iteration; the picture follows the chosen one. */
export function iterationsColumn(retrieval: Retrieval, picture: Picture, inspector: Inspector): HTMLElement {
  const reword: Reword = (text) => withTitles(text, retrieval, inspector);
  const account = el("div", { class: "account" });
  const panel = el("div", { id: "iteration", role: "tabpanel" }, picture.element, account);
  const tabs = [undefined, ...retrieval.trace].map((iteration, index) => {
    const name = iteration ? `Iteration ${iteration.number}` : "All iterations";
    const attributes = {
      id: `tab-${index}`,
      class: "control",
      role: "tab",
      "aria-controls": panel.id,
      "aria-label": name,
    };
    const tab = button(attributes, () => choose(index), iteration ? String(iteration.number) : "All");
    tab.addEventListener("keydown", (event) => {
      const next = moveByKey(event.key, index, tabs.length);
      if (next === undefined) return;
      event.preventDefault();
      choose(next);
      tabs[next]?.focus();
    });
    return tab;
  });

  function choose(chosen: number): void {
    for (const [index, tab] of tabs.entries()) {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
    }
    const iteration = retrieval.trace[chosen - 1];
    panel.setAttribute("aria-labelledby", `tab-${chosen}`);
    account.replaceChildren(
      el("div", {}, ...(iteration ? detail(iteration, inspector, reword) : overview(retrieval, reword))),
    );
    picture.show(iteration && chosen - 1);
  }

  choose(0);
  const tabList = el("div", { role: "tablist", "aria-label": "Iterations" }, ...tabs);
  const bar = el("div", { class: "bar" }, el("h2", { id: "walk", class: "eyebrow" }, "How it was found"), tabList);
  return el("section", { "aria-labelledby": "walk" }, bar, panel);
}
