import { sum } from "../../base/collections.js";
import { fold } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../graph/model.js";
import { prefixesOf } from "./query.js";
import type { Ranking } from "./ranking.js";

const LINES = 3;
const MAX_LENGTH = 200;

/** The lines of a node's code that between them have most of the query, in their order. */
export function matchingLines(graph: Graph, node: GraphNode, { terms }: Ranking): { line: number; text: string }[] {
  const sought = terms
    .filter(({ uses }) => uses.inNode(node.index))
    .map((term) => ({ value: term.value, prefixes: prefixesOf(term) }));
  const lines = graph.sections(node).flatMap(({ fromSource, text, textLine }) =>
    (fromSource && textLine ? text.split("\n") : []).map((whole, i) => {
      const shown = whole.trim().slice(0, MAX_LENGTH);
      const folded = fold(shown);
      return {
        line: (textLine ?? 0) + i,
        text: shown,
        held: sought.filter(({ prefixes }) => prefixes.some((prefix) => folded.includes(prefix))),
      };
    }),
  );
  const chosen = new Set<(typeof lines)[number]>();
  while (chosen.size < LINES) {
    const worth = ({ held }: (typeof lines)[number]): number => sum(held.map(({ value }) => value));
    const [best] = lines
      .filter((line) => line.held.length > 0 && !chosen.has(line))
      .sort((a, b) => worth(b) - worth(a));
    if (!best) break;
    chosen.add(best);
    // A word that has been shown counts for less, so that the next line shows another.
    for (const term of best.held) term.value /= 4;
  }
  return [...chosen].sort((a, b) => a.line - b.line).map(({ line, text }) => ({ line, text }));
}
