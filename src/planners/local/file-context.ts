// A piece of code is read as part of its file: what the file as a whole covers, and what it is called.
import { at, groupBy, perObject, sum } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../graph/model.js";
import { fileStemOf } from "../../graph/names.js";
import type { Ranking } from "../../search/ranking.js";
import { partsOf, stemOf } from "../../text/terms.js";

/** The shares of a score that come from the file's contents and from its name; the rest is the node's own match. */
const CONTENTS = 0.25;
const NAME = 0.25;
/** How many of a file's parts must have a term for the file to be half about it. */
const HALF_SATURATION = 2;
const SIZE_NORMALISATION = 0.3;
const TYPICAL_PARTS = 10;

const partsByFile = perObject((graph: Graph) =>
  groupBy(
    graph.nodes.filter((node) => node.location?.end_line),
    (node) => node.location?.path,
  ),
);

export function fileContext(graph: Graph, { terms }: Ranking): (node: GraphNode, score: number) => number {
  const total = sum(terms.map(({ value }) => value)) || 1;
  const worths = new Map<string, number>();
  const worthOf = (path: string): number => {
    const parts = partsByFile(graph).get(path) ?? [];
    const half = HALF_SATURATION * (parts.length / TYPICAL_PARTS) ** SIZE_NORMALISATION;
    const contents = terms.map(({ value, strengths }) => {
      const held = sum(parts.map(({ index }) => at(strengths, index)));
      return (value * held) / (held + half);
    });
    const name = partsOf(fileStemOf(path)).map(stemOf);
    const inName = terms.map(({ value, variants }) => ({
      value,
      weight: Math.max(0, ...variants.map(({ term, weight }) => (name.includes(term) ? weight : 0))),
    }));
    const ofQuestion = sum(inName.map(({ value, weight }) => value * weight)) / total;
    const ofName = Math.min(1, sum(inName.map(({ weight }) => weight)) / name.length || 0);
    return (2 * CONTENTS * sum(contents)) / total + 2 * NAME * Math.sqrt(ofQuestion * ofName);
  };
  return ({ location }, score) => {
    if (!location?.end_line || !score) return score;
    if (!worths.has(location.path)) worths.set(location.path, worthOf(location.path));
    return (1 - CONTENTS - NAME) * score + (worths.get(location.path) as number);
  };
}
