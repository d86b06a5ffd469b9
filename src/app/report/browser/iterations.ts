import { plural } from "../../../base/wording.js";
import type { Iteration, Retrieval, StopReason } from "../../../retrieval/loop/retrieval.js";
import { button, type Child, el, folded, list, moveByKey, prose } from "./dom.js";
import type { Picture } from "./graph.js";
import type { Inspector } from "./inspector.js";

const STOPS: Record<StopReason, string> = {
  converged: "Converged",
  "no-progress": "Stopped finding new evidence",
  "iteration-limit": "Reached the limit",
  budget: "Ran out of time or tokens",
  cancelled: "Cancelled",
  error: "Stopped by an error",
};

function query(iteration: Iteration): Child[] {
  return [el("div", { class: "query" }, iteration.query), el("div", { class: "muted" }, ...prose(iteration.why))];
}

function overview({ trace, stop_reason, iterations }: Retrieval): Child[] {
  return [
    list("steps", trace.map(query), "ol"),
    el("p", { class: "muted" }, `${STOPS[stop_reason]} after ${plural(iterations, "iteration")}.`),
  ];
}

function detail(iteration: Iteration, inspector: Inspector): Child[] {
  const links = (ids: string[]): Child[][] => [...new Set(ids)].map((id) => [inspector.link(id)]);
  const steps = iteration.steps.map(({ tool, input, why, outcome, failed }) => [
    el("span", { class: failed ? "tag failed" : "tag" }, failed ? `${tool} failed` : tool),
    " ",
    ...prose(outcome),
    el("div", { class: "muted" }, ...prose(why)),
    el("div", { class: "cite" }, JSON.stringify(input)),
  ]);
  return [
    ...query(iteration),
    list("rows", steps, "ol"),
    folded("Read", "rows", links(iteration.read)),
    folded("Walked through", "rows", links(iteration.walked.flatMap(({ source, target }) => [source, target]))),
    folded("New evidence", "rows", links(iteration.added)),
  ];
}

/** A tab for the whole retrieval and one for each iteration; the picture follows the chosen one. */
export function iterationsColumn(retrieval: Retrieval, picture: Picture, inspector: Inspector): HTMLElement {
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
    account.replaceChildren(el("div", {}, ...(iteration ? detail(iteration, inspector) : overview(retrieval))));
    picture.showIteration(iteration && chosen - 1);
  }

  choose(0);
  const tabList = el("div", { role: "tablist", "aria-label": "Iterations" }, ...tabs);
  const bar = el("div", { class: "bar" }, el("h2", { id: "walk", class: "eyebrow" }, "How it was found"), tabList);
  return el("section", { "aria-labelledby": "walk" }, bar, panel);
}
