// What a node gains when the question calls it by name, and loses when it only repeats that name.
// The best match for the question's words has 1.
import { sum } from "../../../base/collections.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { roleOf } from "../../../index/graph/roles.js";
import type { Ranking } from "../../../index/search/ranking.js";
import type { ParsedQuery } from "../../../query/plans/parsed-query.js";

const NAMED = 0.6;
/** For words that happen to be a name, and are not written as one. */
export const NAMED_BY_CHANCE = 0.15;
/**
 * A name that is less of the question than this is said in passing, and gains less.
 * Questions about code name its concepts often, and its main types all the time.
 */
const FULL_NAME_SHARE = { passage: 0.3, concept: 0.6, code: 1 };
/** What a name counts for in any node but the one that the question starts from. */
const NAMESAKE = 0.45;

const isPassage = (node: GraphNode): boolean => roleOf(node) === "document" && !node.location?.end_line;

export function namingGains({ intent, anchors, lexical: { terms } }: ParsedQuery): Map<GraphNode, number> {
  const gains = new Map<GraphNode, number>();
  const total = sum(terms.map(({ value }) => value));
  // A report names the code that it is about, and its answer is a finding.
  for (const { words, nodes, deliberate } of intent === "report" ? [] : anchors) {
    const share = sum(terms.map(({ word, value }) => (words.includes(word) ? value : 0))) / total || 1;
    const full = FULL_NAME_SHARE[nodes.some(isPassage) ? "passage" : nodes[0]?.location?.end_line ? "code" : "concept"];
    const gain = (deliberate ? NAMED : NAMED_BY_CHANCE) * Math.min(1, share / full) ** 2;
    for (const node of nodes) gains.set(node, gain / Math.sqrt(nodes.length));
  }
  return gains;
}

/**
 * A question starts from the nodes that it names, or else from its best hit. The names that those have are then
 * accounted for, and the next hop is more likely a node with the rest of the question than one with the names again.
 */
export function namesakeWeights(
  { intent, anchors }: ParsedQuery,
  ranking: Ranking,
  gains: ReadonlyMap<GraphNode, number>,
): (node: GraphNode) => number {
  if (intent !== "general" && intent !== "locate") return () => 1;
  const named = anchors.filter(({ nodes }) => nodes.some((node) => (gains.get(node) ?? 0) > NAMED_BY_CHANCE));
  const [best] = named.length ? [] : ranking.top(1).nodes;
  const spent = ranking.terms.filter(({ word, uses }) =>
    best === undefined
      ? named.some(({ words }) => words.includes(word))
      : /^\p{Lu}\P{Lu}+$/u.test(word) && uses.inNode(best),
  );
  return (node) => {
    // Code, findings and concepts that have a name are about what it names. Only a passage has it in passing.
    if (!isPassage(node) || node.index === best || gains.has(node)) return 1;
    const held = sum(spent.map(({ value, uses }) => value * uses.inNode(node.index)));
    return held ? 1 - (1 - NAMESAKE) * Math.min(1, held / ranking.lexical.scores.get(node.index)) : 1;
  };
}
