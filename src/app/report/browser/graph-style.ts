import type cytoscape from "cytoscape";

/** The canvas cannot use CSS, so it takes the current theme's colours from the page. */
export function graphStyle(): cytoscape.StylesheetJson {
  const page = getComputedStyle(document.body);
  const colour = (name: string): string => page.getPropertyValue(`--${name}`).trim();
  const label = {
    "font-family": "system-ui, sans-serif",
    "text-background-color": colour("surface"),
    "text-background-opacity": 0.85,
    "text-background-padding": "1px",
  };
  return [
    {
      selector: "node",
      style: {
        ...label,
        label: "data(label)",
        color: colour("muted"),
        "font-size": 11.5,
        "line-height": 1.15,
        "text-wrap": "wrap",
        "text-max-width": "120px",
        "text-valign": "bottom",
        "text-margin-y": 5,
        width: 10,
        height: 10,
        "background-color": colour("edge"),
      },
    },
    {
      selector: "node.read",
      style: {
        width: 15,
        height: 15,
        color: colour("text"),
        "background-color": colour("surface"),
        "border-width": 2.5,
        "border-color": colour("accent"),
      },
    },
    {
      selector: "node.answer",
      style: {
        width: 22,
        height: 22,
        color: colour("text"),
        "background-color": colour("accent"),
        "font-weight": "bold",
      },
    },
    { selector: "node.stub", style: { shape: "diamond", width: 13, height: 13, "font-style": "italic" } },
    {
      selector: "edge",
      style: {
        width: 1.3,
        "curve-style": "bezier",
        "line-color": colour("edge"),
        "target-arrow-color": colour("edge"),
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.8,
      },
    },
    {
      selector: "edge.inferred",
      style: { "line-style": "dashed", "line-color": colour("inferred"), "target-arrow-color": colour("inferred") },
    },
    { selector: "node.crowded", style: { "text-opacity": 0 } },
    { selector: ".earlier", style: { opacity: 0.35 } },
    { selector: ".later", style: { visibility: "hidden" } },
    {
      selector: "node.pointed",
      style: {
        opacity: 1,
        "text-opacity": 1,
        "z-index": 1,
        "outline-width": 2,
        "outline-offset": 3,
        "outline-color": colour("text"),
      },
    },
    {
      selector: "edge.pointed",
      style: {
        ...label,
        label: "data(label)",
        color: colour("text"),
        "font-size": 9,
        "text-rotation": "autorotate",
        width: 2,
        opacity: 1,
      },
    },
  ];
}
