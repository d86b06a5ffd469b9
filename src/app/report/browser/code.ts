import type { Code } from "../data.js";
import { el } from "./dom.js";

/** Numbered lines, without their common indent. With `most`, only that many, around the marked one. */
export function codeBlock({ line, lines }: Code, marked?: number, most: number = lines.length): HTMLElement {
  const wanted = marked === undefined ? 0 : marked - line - Math.floor(most / 2);
  const from = Math.max(0, Math.min(wanted, lines.length - most));
  const shown = lines.slice(from, from + most);
  const indent = Math.min(...shown.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const rows = shown.map((text, index) => {
    const number = line + from + index;
    const attributes = { class: number === marked ? "line marked" : "line", "data-line": `${number}` };
    return el("div", attributes, el("span", {}, text.slice(indent) || "\n"));
  });
  const block = el("div", { class: "code" }, ...rows);
  block.style.setProperty("--digits", `${String(line + from + shown.length - 1).length}ch`);
  return block;
}
