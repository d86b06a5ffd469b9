import { sum, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { ParsedQuery } from "./parsed-query.js";

export interface Support {
  /** Of the question's terms, weighted by their rarity. */
  share: number;
  /** The words, as typed, that none of the nodes has; the rarest first. */
  missing: string[];
}

/** How much of the question these nodes have between them. */
export function supportOf({ lexical: { terms } }: Pick<ParsedQuery, "lexical">, nodes: readonly GraphNode[]): Support {
  const absent = terms.filter(({ uses }) => !nodes.some((node) => uses.inNode(node.index)));
  const total = sum(terms.map(({ value }) => value));
  return {
    share: total && 1 - sum(absent.map(({ value }) => value)) / total,
    missing: unique(absent.sort((a, b) => b.value - a.value).map(({ word }) => word)),
  };
}
