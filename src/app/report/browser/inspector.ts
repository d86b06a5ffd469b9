import type { WalkedEdge } from "../../../retrieval/loop/retrieval.js";
import type { ReportNode } from "../data.js";
import { button, type Child, el, list, prose } from "./dom.js";

/** The sheet that shows one node's text, citations and walked edges. */
export interface Inspector {
  element: HTMLDialogElement;
  titleOf(id: string): string;
  open(id: string): void;
  /** The node's title, as a button that opens it. */
  link(id: string, title?: string): HTMLElement;
}

const OPEN_SECTIONS = 3;

export function createInspector(nodes: ReportNode[], edges: WalkedEdge[]): Inspector {
  const byId = new Map(nodes.map((node) => [node.node_id, node]));
  const element = el("dialog", { "aria-labelledby": "node-title" });
  element.addEventListener("click", ({ target }) => target === element && element.close());

  const titleOf = (id: string): string => byId.get(id)?.title || id;
  const link = (id: string, title: string = titleOf(id)): HTMLElement =>
    button({ class: "link" }, () => open(id), ...prose(title));

  function edgeRow(id: string, { source, target, type, inferred, cite }: WalkedEdge): Child[] {
    const end = (endId: string): Child => (endId === id ? "this" : link(endId));
    const origin = el("div", { class: "cite" }, `${inferred ? "inferred from" : "asserted at"} ${cite}`);
    return [end(source), " ", el("span", { class: inferred ? "tag inferred" : "tag" }, type), " ", end(target), origin];
  }

  function open(id: string): void {
    const node = byId.get(id);
    const walked = edges.filter(({ source, target }) => source === id || target === id);
    const sections = (node?.sections ?? []).map(({ name, text, cite }, index) =>
      el(
        "details",
        index < OPEN_SECTIONS ? { open: "" } : {},
        el("summary", {}, name),
        el("div", { class: "text" }, ...prose(text)),
        el("div", { class: "cite" }, cite),
      ),
    );
    const close = button({ class: "control" }, () => element.close(), "Close");
    element.replaceChildren(
      el(
        "div",
        { class: "sheet" },
        el("div", { class: "bar" }, el("span", { class: "eyebrow" }, node?.label), close),
        el("h2", { id: "node-title" }, ...prose(titleOf(id))),
        el("div", { class: "cite" }, id),
        el("div", { class: "cite" }, node?.cite),
        node?.stub && el("p", { class: "notice" }, "An unresolved reference: a file names it, but no node fits."),
        !node && el("p", { class: "notice" }, "This page does not hold the node's text."),
        ...sections,
        walked.length > 0 && el("h3", { class: "eyebrow" }, "Edges walked"),
        list(
          "rows",
          walked.map((edge) => edgeRow(id, edge)),
        ),
      ),
    );
    if (!element.open) element.showModal();
    element.scrollTop = 0;
    close.focus();
  }

  return { element, titleOf, open, link };
}
