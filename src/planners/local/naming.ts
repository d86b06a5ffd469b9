// What it does to a node's score that the question calls it, or another node, by name.
import { at, sum, unique } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../graph/model.js";
import type { Reading } from "../../question/reading.js";
import type { MatchedTerm } from "../../search/lexical.js";

/** What a node gains, where the best match for the question's words has 1. */
const NAMED = 0.6;
const NAMED_BY_CHANCE = 0.15;
/** A name that is less of the question than this is said in passing, and gains less. */
const FULL_NAME_SHARE = 0.3;
/** Questions about code name its main types all the time. */
const FULL_CODE_NAME_SHARE = 1;
/** What a namesake loses of the score that it owes to the name's words. */
const NAMESAKE_LOSS = 0.6;

export class Naming {
  private readonly terms: MatchedTerm[];
  private readonly gains: Map<GraphNode, number> = new Map();
  /** Each name that is spelled out, and the nodes that go by it or are joined to one that does. */
  private readonly spelled: { terms: MatchedTerm[]; around: Set<number> }[] = [];

  constructor(graph: Graph, { intent, anchors, lexical }: Reading) {
    this.terms = lexical.terms;
    const total = sum(this.terms.map(({ value }) => value));
    // A report names the code that it is about, and its answer is a finding.
    for (const { words, nodes, within, deliberate } of intent === "report" ? [] : anchors) {
      const terms = this.terms.filter(({ word }) => words.includes(word));
      const share = sum(terms.map(({ value }) => value)) / total || 1;
      const gain =
        (deliberate ? NAMED : NAMED_BY_CHANCE) *
        Math.min(1, share / (nodes[0]?.location?.end_line ? FULL_CODE_NAME_SHARE : FULL_NAME_SHARE)) ** 2;
      for (const node of nodes) this.gains.set(node, gain / Math.sqrt(nodes.length));
      if (!deliberate || nodes.some(({ stub }) => stub)) continue;
      const ends = within.flatMap((node) => [
        node.index,
        ...graph.edges(node).flatMap(({ source, target }) => [source, target]),
      ]);
      this.spelled.push({ terms, around: new Set(ends) });
    }
  }

  get nodes(): GraphNode[] {
    return [...this.gains.keys()];
  }

  isNamed(node: GraphNode): boolean {
    return (this.gains.get(node) ?? 0) > NAMED_BY_CHANCE;
  }

  /** When the question names "Paris", the words of "Paris, Texas" are only an echo of it. */
  adjust(node: GraphNode, score: number): number {
    const echoed = unique(this.spelled.flatMap(({ terms, around }) => (around.has(node.index) ? [] : terms)));
    const worth = (terms: readonly MatchedTerm[]): number =>
      sum(terms.map(({ value, strengths }) => value * at(strengths, node.index)));
    const echo = echoed.length ? worth(echoed) / (worth(this.terms) || 1) : 0;
    return score * (1 - NAMESAKE_LOSS * echo) + (this.gains.get(node) ?? 0);
  }
}
