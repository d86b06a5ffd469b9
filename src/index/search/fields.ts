// The text by which a node is found, besides its sections.

import { remembering } from "../../base/collections.js";
import type { GraphNode } from "../graph/model.js";
import { configKeyOf, fileStemOf, routeOf } from "../graph/names.js";

type Described = Omit<GraphNode, "digest" | "index">;

/** Properties that describe the record and not its subject. */
const BOOKKEEPING =
  /^(?:axis|lang|repo|package|module|signature)$|(?:hash|commit|version|date|url|_at|operation_id|imports)$/;
const isBookkeeping = remembering((key) => BOOKKEEPING.test(key));
const MAX_FACT_LENGTH = 120;
const MAX_FACT_ITEMS = 8;

export function titleText(node: Described): string {
  const key = configKeyOf(node);
  const title = node.title.replace(/@L\d+$/, "");
  return [title, ...(node.aliases ?? []), key !== title && key].filter(Boolean).join("\n");
}

export function factsText(node: Described): string {
  const path = node.location?.path;
  const place = path ? [fileStemOf(path), ...path.split("/").slice(-3, -1)] : [node.id.includes(" ") ? "" : node.id];
  const facts = new Set([node.kind, routeOf(node), ...place]);
  for (const key in node.props) {
    const value = isBookkeeping(key) ? undefined : node.props[key];
    for (const item of Array.isArray(value) ? value.slice(0, MAX_FACT_ITEMS) : [value])
      if (typeof item === "string" && item.length <= MAX_FACT_LENGTH) facts.add(item);
  }
  return [...facts].filter(Boolean).join("\n");
}
