import { groupBy } from "../../base/collections.js";
import type { EdgeType, NodeRow, Rows } from "./link/rows.js";

/** A first question that this graph can answer, about the best connected thing of the most telling kind. */
export function suggestQuestion({ nodes, edges }: Rows): string | undefined {
  const busiest = (type: EdgeType, end: "src" | "dst", fits: (row: NodeRow) => boolean): NodeRow | undefined => {
    const certain = [...edges.values()].filter((edge) => edge.type === type && !edge.metadata.ambiguous);
    return [...groupBy(certain, (edge) => edge[end])]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([id]) => nodes.get(id))
      .find((row) => row && !row.metadata.test && fits(row));
  };
  const tag = busiest("EXPOSES", "src", ({ kind, title }) => kind === "openapi-tag" && title !== "default");
  if (tag) return `What endpoints does the ${tag.title} API expose?`;
  const callee = busiest(
    "CALLS",
    "dst",
    ({ kind, title }) => /^(function|method)$/.test(kind) && /^[\w.]{6,}$/.test(title),
  );
  if (callee) return `What calls ${callee.title}?`;
  const key = busiest("READS", "dst", () => true);
  if (key) return `Who reads ${key.title}?`;
  const isTelling = ({ title }: NodeRow): boolean => /^[\p{L}\p{N} ._-]{4,}$/u.test(title);
  const part = busiest("CONTAINS", "dst", isTelling) ?? [...nodes.values()].find(isTelling);
  return part && `Where is ${part.title}?`;
}
