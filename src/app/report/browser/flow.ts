import type { FlowStep } from "../../../query/tools/results.js";
import { card, type PageContext } from "./card.js";
import { el } from "./dom.js";

/** Deeper steps stay at this indent, so that a narrow window has room for them. */
const DEEPEST_INDENT = 5;

/** The steps as a chain, each under the one that leads to it. */
export function flowChain(page: PageContext, flow: FlowStep[]): HTMLElement {
  const { inspector, citations } = page;
  const steps = flow.map((step) => {
    const { depth, from, link = "leads to", at, inferred } = step;
    const words = from && `${inspector.titleOf(from)} ${link}${inferred ? " (inferred)" : ""}`;
    const item = el(
      "li",
      inferred ? { class: "inferred" } : {},
      words && el("div", { class: "joint muted" }, el("span", {}, words), at && citations.cite(at, true)),
      // The joint says why a later step is here.
      el("div", { class: "card" }, ...card(page, step, true, from ? "" : step.why)),
    );
    item.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
    return item;
  });
  return el("ol", { class: "flow" }, ...steps);
}
