import { groupBy } from "../../base/collections.js";
import type { ExtractedEdgeType, NodeRow, Rows } from "./link/rows.js";

/** A first question that this graph can answer, about the best connected thing of the most telling kind. */
export function suggestQuestion(rows: Rows): string | undefined {
  const busiest = (
    type: ExtractedEdgeType,
    end: "source" | "target",
    fits: (row: NodeRow) => boolean,
  ): NodeRow | undefined => {
    const certain = rows.edgesOf(type).filter((edge) => !edge.metadata.ambiguous);
    return [...groupBy(certain, (edge) => edge[end])]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([row]) => row)
      .find((row) => !row.metadata.test && fits(row));
  };
  const tag = busiest("EXPOSES", "source", ({ kind, title }) => kind === "openapi-tag" && title !== "default");
  if (tag) return `What endpoints does the ${tag.title} API expose?`;
  const callee = busiest(
    "CALLS",
    "target",
    ({ kind, title }) => /^(function|method)$/.test(kind) && /^[\w.]{6,}$/.test(title),
  );
  if (callee) return `What calls ${callee.title}?`;
  const key = busiest("READS", "target", () => true);
  if (key) return `Who reads ${key.title}?`;
  const isTelling = ({ title }: NodeRow): boolean => /^[\p{L}\p{N} ._-]{4,}$/u.test(title);
  const part = busiest("CONTAINS", "target", isTelling) ?? [...rows.nodes.values()].find(isTelling);
  return part && `Where is ${part.title}?`;
}
