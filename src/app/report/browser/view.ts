// Zooming moves nodes apart and leaves their size alone, so labels stay readable at any width.
import type cytoscape from "cytoscape";

/** Room for the labels of the outermost nodes, in pixels. */
const MARGIN = { side: 66, top: 20, bottom: 52 };
/** Keeps a small graph from being pulled across a large canvas. */
const MOST_STRETCH = 1.6;

function overlap(a: cytoscape.BoundingBox12, b: cytoscape.BoundingBox12): boolean {
  return a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2;
}

/** Nodes come in order of importance. A label that would cover an earlier one waits until it is pointed at. */
export function hideCrowdedLabels(cy: cytoscape.Core): void {
  const shown = cy.nodes().removeClass("crowded").not(".later").nodes();
  const taken: cytoscape.BoundingBox12[] = [];
  for (const node of [...shown.not(".earlier").toArray(), ...shown.filter(".earlier").toArray()]) {
    const box = node.boundingBox({ includeNodes: false, includeOverlays: false });
    if (taken.some((other) => overlap(box, other))) node.addClass("crowded");
    else taken.push(box);
  }
}

/** Spreads the nodes about the middle of the canvas. */
export function zoom(cy: cytoscape.Core, factor: number): void {
  const { x1, y1, w, h } = cy.extent();
  const [x, y] = [x1 + w / 2, y1 + h / 2];
  cy.nodes().positions((node) => ({
    x: x + (node.position("x") - x) * factor,
    y: y + (node.position("y") - y) * factor,
  }));
  hideCrowdedLabels(cy);
}

/** Stretches the layout's positions over the canvas. */
export function fit(cy: cytoscape.Core): void {
  cy.resize().viewport({ zoom: 1, pan: { x: 0, y: 0 } });
  function along(axis: "x" | "y", from: number, to: number): (node: cytoscape.NodeSingular) => number {
    const laidOut = (node: cytoscape.NodeSingular): number => node.data("laidOut")[axis];
    const all = cy.nodes().map(laidOut);
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const stretch = Math.min((to - from) / (most - least), MOST_STRETCH);
    return (node) => (from + to) / 2 + (laidOut(node) - (least + most) / 2) * stretch;
  }
  const x = along("x", MARGIN.side, cy.width() - MARGIN.side);
  const y = along("y", MARGIN.top, cy.height() - MARGIN.bottom);
  cy.nodes().positions((node) => ({ x: x(node), y: y(node) }));
  hideCrowdedLabels(cy);
}

export function layOut(cy: cytoscape.Core): void {
  // Forces start from a circle, not at random, so the same answer always gives the same picture.
  cy.layout({ name: "circle", fit: false, boundingBox: { x1: 0, y1: 0, w: 300, h: 300 } }).run();
  cy.layout({
    name: "cose",
    fit: false,
    animate: false,
    nodeDimensionsIncludeLabels: true,
    idealEdgeLength: () => 50,
  }).run();
  for (const node of cy.nodes().toArray()) node.data("laidOut", { ...node.position() });
}
