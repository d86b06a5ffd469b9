// The picture. Nodes are buttons over a drawing of the edges, so the browser handles the mouse, touch and focus.
import { plural } from "../../../base/wording.js";
import type { WalkedEdge } from "../../../retrieval/loop/retrieval.js";
import type { ReportData } from "../data.js";
import { button, el, list, moveByKey, svg } from "./dom.js";
import type { Inspector } from "./inspector.js";
import { layOutGraph, type NodePair, type Point } from "./layout.js";
import { partId } from "./overview.js";
import { partsScene, type Scene, sceneOf } from "./scene.js";
import { inWords } from "./words.js";

export interface Picture {
  element: HTMLElement;
  /** Shows the iteration at a position in the trace, or the whole retrieval. */
  show(position: number | undefined): void;
}

/** In pixels. A node's box leaves the rest of its cell to the edges. */
const CELL = { leastWidth: 100, width: 135, height: 84 };
const BOX = { share: 0.82, height: 50 };
const NODES_PER_COLUMN = 4;
const LEGEND = {
  answer: "in the answer",
  read: "read",
  passed: "found",
  stub: "unresolved name",
  earlier: "found earlier",
  asserted: "stated link",
  inferred: "inferred link",
};

export function createPicture(data: ReportData, inspector: Inspector): Picture {
  const canvas = el("div", {
    class: "canvas",
    role: "group",
    "aria-label": "The graph. Arrow keys move between nodes.",
  });
  const caption = el("figcaption", {});
  let position: number | undefined;
  let width = 0;

  function draw(): void {
    if (width === 0) return;
    const columns = Math.max(2, Math.min(3, Math.floor(width / CELL.leastWidth)), Math.floor(width / CELL.width));
    const room = columns * NODES_PER_COLUMN;
    const parts = position === undefined ? (data.retrieval.overview?.parts ?? []) : [];
    const scene = parts.length > 0 ? partsScene(parts, room) : sceneOf(data, room, position);
    const open = (id: string): void =>
      parts.length > 0 ? document.getElementById(partId(indexOf(id)))?.focus() : inspector.open(id);
    const indexOf = (id: string): number => scene.nodes.findIndex((node) => node.id === id);
    const links = scene.edges.map(({ source, target }): NodePair => [indexOf(source), indexOf(target)]);
    const { points, rows } = layOutGraph(scene.nodes.length, links, columns);
    const centre = (id: string): Point => {
      const { x, y } = points[indexOf(id)] as Point;
      return { x: (x * width) / columns, y: y * CELL.height + BOX.height / 2 };
    };
    const boxWidth = (width / columns) * BOX.share;
    const lines = scene.edges.map((edge) => lineOf(edge, centre(edge.source), centre(edge.target), boxWidth));
    const point = (id?: string): void => {
      for (const [index, { source, target }] of scene.edges.entries())
        lines[index]?.classList.toggle("pointed", id === source || id === target);
    };
    const inReadingOrder = scene.nodes.toSorted(
      (a, b) => centre(a.id).y - centre(b.id).y || centre(a.id).x - centre(b.id).x,
    );
    const buttons = inReadingOrder.map(({ id, role, isEarlier }) => {
      const title = inspector.titleOf(id).replaceAll("`", "");
      const attributes = { class: `node ${isEarlier ? "earlier" : role}`, title, tabindex: "-1" };
      const node = button(attributes, () => open(id), labelOf(title));
      const { x, y } = centre(id);
      node.style.cssText = `left: ${x}px; top: ${y}px; width: ${boxWidth}px; height: ${BOX.height}px`;
      for (const event of ["pointerenter", "focus"]) node.addEventListener(event, () => point(id));
      for (const event of ["pointerleave", "blur"]) node.addEventListener(event, () => point());
      return node;
    });
    asOneTabStop(buttons);
    canvas.style.height = `${Math.max(0, (rows - 1) * CELL.height + BOX.height)}px`;
    canvas.replaceChildren(svg("svg", { "aria-hidden": "true" }, ...lines), ...buttons);
    const status = (text: string): HTMLElement => el("p", { class: "status muted" }, text);
    if (parts.length > 0)
      caption.replaceChildren(status("The main parts. Each points at those that it depends on most."));
    else caption.replaceChildren(status(countOf(scene, position)), legendOf(scene));
  }

  new ResizeObserver(() => {
    if (canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    // Drawing changes the height, which must not happen while sizes are being reported.
    requestAnimationFrame(draw);
  }).observe(canvas);

  function show(chosen: number | undefined): void {
    position = chosen;
    width = canvas.clientWidth;
    draw();
  }
  return { element: el("figure", {}, canvas, caption), show };
}

/** A long name may break between its words, and not only where it runs out of room. */
function labelOf(title: string): HTMLElement {
  const pieces = title.slice(0, 120).split(/(?<=[a-z])(?=[A-Z])|(?<=[./_])/);
  return el("span", { class: "label" }, ...pieces.flatMap((piece) => [piece, el("wbr", {})]));
}

function lineOf({ type, inferred }: WalkedEdge, from: Point, to: Point, boxWidth: number): SVGElement {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  // The arrow ends where the line meets the box.
  const tip = length * (1 - Math.min(boxWidth / Math.abs(to.x - from.x), BOX.height / Math.abs(to.y - from.y)) / 2) - 1;
  return svg(
    "g",
    {
      class: `edge ${inferred ? "inferred" : "asserted"}`,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    },
    svg("line", { x2: `${tip - 5}` }),
    svg("path", { d: `M${tip} 0l-8 -3.5v7z` }),
    svg("title", {}, inWords(type)),
  );
}

function asOneTabStop(buttons: HTMLElement[]): void {
  for (const [index, node] of buttons.entries()) {
    node.tabIndex = index === 0 ? 0 : -1;
    node.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === node ? 0 : -1;
    });
    node.addEventListener("keydown", (event) => {
      const next = buttons[moveByKey(event.key, index, buttons.length) ?? -1];
      if (next) event.preventDefault();
      next?.focus();
    });
  }
}

function countOf({ nodes, total }: Scene, position: number | undefined): string {
  if (total === 0) return position === undefined ? "Nothing was found." : "This iteration found nothing new.";
  if (nodes.length === total && nodes.every(({ isEarlier }) => isEarlier)) return "This iteration found nothing new.";
  const omitted = total - nodes.length;
  if (omitted === 0) return `${plural(total, "node")}. Choose one to read it.`;
  const where = position === undefined ? "Each iteration lists its own." : "All are listed below.";
  return `${nodes.length} of ${plural(total, "node")} drawn, ${omitted} left out. ${where}`;
}

/** Only what the picture has. */
function legendOf({ nodes, edges }: Scene): HTMLElement {
  const used = new Set<string>([
    ...nodes.flatMap(({ role, isEarlier }) => (isEarlier ? "earlier" : role)),
    ...edges.map(({ inferred }) => (inferred ? "inferred" : "asserted")),
  ]);
  const keys = Object.entries(LEGEND).filter(([key]) => used.has(key));
  return list(
    "legend muted",
    keys.map(([key, name]) => [el("span", { class: `key ${key}` }), name]),
  );
}
