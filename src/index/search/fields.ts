// The text by which a node is found, besides its sections.

import type { Scalar } from "../../sources/substrate/records.js";
import type { GraphNode } from "../graph/model.js";
import { configKeyOf, fileStemOf, routeOf } from "../graph/names.js";

type Described = Omit<GraphNode, "digest" | "index">;

/** Properties that describe the record and not its subject. */
const BOOKKEEPING =
  /^(?:axis|lang|repo|package|module|signature)$|(?:hash|commit|version|date|url|_at|operation_id|imports)$/;
const MAX_FACT_LENGTH = 120;
const MAX_FACT_ITEMS = 8;

export function titleText(node: Described): string {
  const key = configKeyOf(node);
  const title = node.title.replace(/@L\d+$/, "");
  return [title, ...(node.aliases ?? []), key !== title && key].filter(Boolean).join("\n");
}

export function factsText(node: Described): string {
  const values = Object.entries(node.props)
    .filter(([key]) => !BOOKKEEPING.test(key))
    .flatMap(([, value]): Scalar[] => (Array.isArray(value) ? value.slice(0, MAX_FACT_ITEMS) : [value]))
    .filter((value) => typeof value === "string" && value.length <= MAX_FACT_LENGTH);
  const path = node.location?.path;
  const place = path ? [fileStemOf(path), ...path.split("/").slice(-3, -1)] : [node.id.includes(" ") ? "" : node.id];
  return [...new Set([node.kind, routeOf(node), ...place, ...values])].filter(Boolean).join("\n");
}
