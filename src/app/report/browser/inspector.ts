import { plural } from "../../../base/wording.js";
import type { WalkedEdge } from "../../../retrieval/loop/retrieval.js";
import { firstHits, type ReportData, type ReportNode, splitCite } from "../data.js";
import { type Citations, copyable } from "./citations.js";
import { codeBlock } from "./code.js";
import { button, type Child, el, folded, list, prose, tags } from "./dom.js";
import { walkedEdges } from "./scene.js";
import { inWords, typeWords } from "./words.js";

/** The panel that shows one node's text, code, citations and walked edges. */
export interface Inspector {
  element: HTMLDialogElement;
  nodeOf(id: string): ReportNode | undefined;
  titleOf(id: string): string;
  /** The line of the node's code that its excerpt is from. */
  quotedLine(id: string): number | undefined;
  open(id: string): void;
  /** The node's title, as a button that opens it. */
  link(id: string, title?: string): HTMLElement;
}

const OPEN_SECTIONS = 3;

export function createInspector({ nodes, retrieval }: ReportData, citations: Citations): Inspector {
  const byId = new Map(nodes.map((node) => [node.node_id, node]));
  const hits = firstHits(retrieval);
  const edges = walkedEdges(retrieval.trace);
  const element = el("dialog", { "aria-labelledby": "node-title" });
  closeOnBackdrop(element);

  const titleOf = (id: string): string => byId.get(id)?.title || id;
  const link = (id: string, title: string = titleOf(id)): HTMLElement =>
    button({ class: "link" }, () => open(id), ...prose(title));

  function quotedLine(id: string): number | undefined {
    const [hit, code] = [hits.get(id), byId.get(id)?.code];
    if (!hit?.excerpt || !code) return undefined;
    const { excerpt, excerpt_cite = hit.cite } = hit;
    const { file, line = 0 } = splitCite(excerpt_cite);
    if (file === code.path && code.lines[line - code.line] !== undefined) return line;
    // A signature or a comment is cited from the row that repeats it.
    const found = code.lines.findIndex((text) => text.includes(excerpt));
    return found < 0 ? undefined : code.line + found;
  }

  function edgeRow(id: string, { source, target, type, inferred, cite, source_location }: WalkedEdge): Child[] {
    const end = (endId: string): Child => (endId === id ? "this" : link(endId));
    const verb = el(
      "span",
      { class: inferred ? "tag inferred" : "tag" },
      inWords(type) + (inferred ? " (inferred)" : ""),
    );
    return [end(source), " ", verb, " ", end(target), citations.cite(source_location ?? cite, !!source_location)];
  }

  function contentsOf(node: ReportNode): Child[] {
    const { node_id, location, cite, code, sections, props } = node;
    const facts = Object.entries(props).map(([name, value]) => [
      el("span", { class: "muted" }, `${inWords(name)}: `),
      [value].flat().join(", "),
    ]);
    return [
      tags([node.route]),
      location && citations.location(location),
      node.stub && el("p", { class: "notice" }, "A file names this, but the graph has nothing by that name."),
      node.changed && el("p", { class: "notice" }, "Its file has changed since it was indexed."),
      code && codeBlock(code, quotedLine(node_id)),
      !!code?.omitted && el("p", { class: "muted" }, `${plural(code.omitted, "more line")} in the file.`),
      ...sections.map((section, index) =>
        el(
          "details",
          index < OPEN_SECTIONS ? { open: "" } : {},
          el("summary", {}, inWords(section.name)),
          el("div", { class: "text" }, ...prose(section.text)),
          citations.cite(section.cite),
        ),
      ),
      folded("Properties", "rows", facts, !code && sections.length === 0),
      el("h3", { class: "eyebrow" }, "Recorded at"),
      citations.cite(cite),
    ];
  }

  function open(id: string): void {
    const node = byId.get(id);
    const walked = edges.filter(({ source, target }) => source === id || target === id);
    const close = button({ class: "control" }, () => element.close(), "Close");
    element.replaceChildren(
      el(
        "div",
        { class: "sheet" },
        el("div", { class: "bar" }, el("span", { class: "eyebrow" }, node && typeWords(node).join(" · ")), close),
        el("h2", { id: "node-title" }, ...prose(titleOf(id))),
        ...(node ? contentsOf(node) : [el("p", { class: "notice" }, "This page does not hold the node's text.")]),
        walked.length > 0 && el("h3", { class: "eyebrow" }, "Links followed"),
        list(
          "rows",
          walked.map((edge) => edgeRow(id, edge)),
        ),
        el("h3", { class: "eyebrow" }, "Id"),
        copyable(id),
      ),
    );
    if (!element.open) element.showModal();
    element.scrollTop = 0;
    close.focus();
  }

  return { element, nodeOf: (id) => byId.get(id), titleOf, quotedLine, open, link };
}

/** A drag that selects text may end on the backdrop, and is a click there too. So the press must start there. */
function closeOnBackdrop(dialog: HTMLDialogElement): void {
  let isPressed = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    isPressed = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => isPressed && target === dialog && dialog.close());
}
