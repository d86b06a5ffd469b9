// What a node gains when the question calls it by name. The best match for the question's words has 1.
import { sum } from "../../base/collections.js";
import type { GraphNode } from "../../graph/model.js";
import type { Reading } from "../../question/reading.js";

const NAMED = 0.6;
/** For words that happen to be a name, and are not written as one. */
export const NAMED_BY_CHANCE = 0.15;
/** A name that is less of the question than this is said in passing, and gains less. */
const FULL_NAME_SHARE = 0.3;
/** Questions about code name its main types all the time. */
const FULL_CODE_NAME_SHARE = 1;

export function namingGains({ intent, anchors, lexical: { terms } }: Reading): Map<GraphNode, number> {
  const gains = new Map<GraphNode, number>();
  const total = sum(terms.map(({ value }) => value));
  // A report names the code that it is about, and its answer is a finding.
  for (const { words, nodes, deliberate } of intent === "report" ? [] : anchors) {
    const share = sum(terms.map(({ word, value }) => (words.includes(word) ? value : 0))) / total || 1;
    const full = nodes[0]?.location?.end_line ? FULL_CODE_NAME_SHARE : FULL_NAME_SHARE;
    const gain = (deliberate ? NAMED : NAMED_BY_CHANCE) * Math.min(1, share / full) ** 2;
    for (const node of nodes) gains.set(node, gain / Math.sqrt(nodes.length));
  }
  return gains;
}
