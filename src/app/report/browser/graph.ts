import cytoscape from "cytoscape";
import { plural } from "../../../base/wording.js";
import { button, el, list, moveByKey } from "./dom.js";
import { graphStyle } from "./graph-style.js";
import type { Inspector } from "./inspector.js";
import type { Scene } from "./scene.js";
import { fit, hideCrowdedLabels, layOut, zoom } from "./view.js";

export interface Picture {
  element: HTMLElement;
  /** Call once the element is in the page: the layout needs its size. */
  draw(): void;
  /** Shows the graph as it stood at a position in the trace, or whole. */
  showIteration(position: number | undefined): void;
}

const LABEL_LENGTH = 32;
const ZOOM_STEP = 1.4;
const LEGEND = {
  answer: "answer",
  read: "read",
  passed: "reached",
  stub: "unresolved",
  asserted: "asserted edge",
  inferred: "inferred edge",
};

function shortLabel(title: string): string {
  const characters = [
    ...title
      .slice(0, LABEL_LENGTH * 4)
      .replace(/`/g, "")
      .replace(/\s+/g, " "),
  ];
  return characters.length > LABEL_LENGTH
    ? `${characters
        .slice(0, LABEL_LENGTH - 1)
        .join("")
        .trimEnd()}…`
    : characters.join("");
}

/** The library's ids are positions, so that a node's own id, which can be any text, is never a key or a selector. */
function elementsOf({ nodes, edges }: Scene, inspector: Inspector): cytoscape.ElementDefinition[] {
  const keys = new Map(nodes.map(({ id }, position) => [id, `n${position}`]));
  return [
    ...nodes.map(({ id, role, met }) => ({
      data: { id: keys.get(id), nodeId: id, label: shortLabel(inspector.titleOf(id)), met },
      classes: role,
    })),
    ...edges.map(({ source, target, type, inferred, met }) => ({
      data: { source: keys.get(source), target: keys.get(target), label: shortLabel(type), met },
      classes: inferred ? "inferred" : "asserted",
    })),
  ];
}

export function createPicture(scene: Scene, inspector: Inspector): Picture {
  const canvas = el("div", {
    class: "canvas",
    tabindex: "0",
    role: "application",
    "aria-label": "The walked graph. Arrow keys choose a node, and Enter opens it.",
  });
  const cy = cytoscape({
    container: canvas,
    layout: { name: "null" },
    userZoomingEnabled: false,
    autounselectify: true,
  });
  const hint = `Choose a node to read it.${scene.omitted ? ` ${plural(scene.omitted, "more node")} not drawn: see each iteration.` : ""}`;
  const status = el("p", { class: "status muted", "aria-live": "polite" }, hint);

  function point(node?: cytoscape.NodeSingular): void {
    cy.elements().removeClass("pointed");
    node?.addClass("pointed").connectedEdges().addClass("pointed");
    status.textContent = node ? inspector.titleOf(node.data("nodeId")) : hint;
  }

  canvas.addEventListener("keydown", (event) => {
    const shown = cy.nodes().not(".later").nodes().toArray();
    const current = shown.findIndex((node) => node.hasClass("pointed"));
    const opens = event.key === "Enter" || event.key === " ";
    const node = shown[opens ? current : (moveByKey(event.key, current, shown.length) ?? -1)];
    if (!node) return;
    event.preventDefault();
    if (opens) return inspector.open(node.data("nodeId"));
    point(node);
    const { x, y } = node.renderedPosition();
    if (x < 0 || y < 0 || x > cy.width() || y > cy.height()) cy.center(node);
  });

  function draw(): void {
    if (scene.nodes.length === 0) return;
    cy.style(graphStyle());
    cy.add(elementsOf(scene, inspector));
    layOut(cy);
    cy.on("tap", "node", ({ target }) => inspector.open(target.data("nodeId")));
    cy.on("mouseover", "node", ({ target }) => point(target));
    cy.on("mouseout", "node", () => point());
    new ResizeObserver(() => fit(cy)).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => cy.style(graphStyle()));
  }

  function showIteration(position: number | undefined): void {
    point();
    for (const piece of cy.elements().toArray()) {
      const met: number[] = piece.data("met");
      const absent = position !== undefined && !met.includes(position);
      const before = met.some((other) => other < (position ?? 0));
      piece.toggleClass("earlier", absent && before).toggleClass("later", absent && !before);
    }
    hideCrowdedLabels(cy);
  }

  const controls = el(
    "div",
    { class: "zoom" },
    button({ class: "control", "aria-label": "Zoom in" }, () => zoom(cy, ZOOM_STEP), "+"),
    button({ class: "control", "aria-label": "Zoom out" }, () => zoom(cy, 1 / ZOOM_STEP), "−"),
    button({ class: "control" }, () => fit(cy), "Fit"),
  );
  const legend = list(
    "legend muted",
    Object.entries(LEGEND).map(([key, name]) => [el("span", { class: `key ${key}` }), name]),
  );
  const element =
    scene.nodes.length > 0
      ? el("figure", {}, canvas, el("div", { class: "bar" }, status, controls), el("figcaption", {}, legend))
      : el("p", { class: "empty" }, "Nothing was read or walked.");
  return { element, draw, showIteration };
}
