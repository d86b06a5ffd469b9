import { plural } from "../../../base/wording.js";
import type { Hit, Overview, OverviewPart } from "../../../query/tools/results.js";
import { card, type PageContext } from "./card.js";
import { type Child, el, list, prose } from "./dom.js";

/** The element that the picture leads to. */
export function partId(index: number): string {
  return `part-${index}`;
}

export function overviewSections(page: PageContext, { about, entry_points, parts, features }: Overview): Child[] {
  const { inspector, citations } = page;
  const row = ({ node_id, title, why, location, cite }: Hit): Child[] => [
    inspector.link(node_id, title),
    why && el("span", { class: "muted" }, " ", ...prose(why)),
    location ? citations.location(location) : citations.cite(cite),
  ];
  const largest = Math.max(...parts.map(({ files }) => files));
  const part = ({ name, files, central, depends_on }: OverviewPart, index: number): Child[] => {
    const bar = el("div", { class: "share" });
    bar.style.width = `${(100 * files) / largest}%`;
    const uses = depends_on.map(({ part, edges }) => `${part} (${plural(edges, "link")})`);
    return [
      el(
        "div",
        { class: "bar" },
        el("h4", { id: partId(index), tabindex: "-1" }, name),
        el("span", { class: "muted count" }, plural(files, "file")),
      ),
      bar,
      list("rows", central.map(row)),
      uses.length > 0 && el("p", { class: "muted" }, `Depends on ${uses.join("; ")}.`),
    ];
  };
  const titled = (title: string, className: string, items: Child[][]): Child[] =>
    items.length > 0 ? [el("h3", { class: "group" }, title), list(className, items)] : [];
  return [
    about && list("cards", [card(page, about, true, "")]),
    ...titled("Where it starts", "card rows", entry_points.map(row)),
    ...titled("Its parts", "cards", parts.map(part)),
    ...titled("Its features", "card rows", features.map(row)),
  ];
}
