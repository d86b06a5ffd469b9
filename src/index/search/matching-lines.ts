// The one place that chooses which lines of code stand for a node: in the terminal, in JSON and for a model.
import { sum } from "../../base/collections.js";
import { countLineEnds } from "../../base/text/passages.js";
import { termsOf } from "../../base/text/terms.js";
import type { Graph, GraphNode } from "../graph/model.js";
import { commentLines } from "./comments.js";
import type { Ranking } from "./ranking.js";

const LINES = 3;
const MAX_LENGTH = 200;
/** Of a longer node, only this many lines around its best passage are looked at. */
const MAX_LINES = 300;
/**
 * Prose has more of any question's words than logic does, so it counts for less: the opening of a comment, and least
 * its parameters and examples. So does a line that only brings a name in.
 */
const WEIGHT = { opening: 0.35, detail: 0.1, import: 0.3 };
const OPENING_LINES = 3;
/** The code under a comment is what the comment is about, so it has the comment's words at this share. */
const LENT = 0.5;
/** A word that has been shown counts for less, so that the next line shows another. */
const SHOWN = 0.25;
const IMPORT = /^(?:(?:import|using|use|#include) |from \S+ import )/;

export interface ScoredLine {
  line: number;
  text: string;
}

interface Candidate extends ScoredLine {
  isComment: boolean;
  /** What each term of the query counts for in it. */
  shares: number[];
}

/** The lines of a node's code that between them have most of the query, the best first. At most one is a comment. */
export function matchingLines(graph: Graph, node: GraphNode, ranking: Ranking, count: number = LINES): ScoredLine[] {
  const sought = ranking.terms.filter(({ uses }) => uses.inNode(node.index));
  const values = sought.map(({ value }) => value);
  const heldBy = (text: string): boolean[] => {
    const terms = new Set(termsOf(text));
    return sought.map(({ variants }) => variants.some(({ term }) => terms.has(term)));
  };
  let left = sought.length ? candidatesOf(graph, node, ranking, heldBy) : [];
  const chosen: ScoredLine[] = [];
  while (chosen.length < count) {
    const worths = left.map(({ shares }) => sum(shares.map((share, i) => share * (values[i] ?? 0))));
    const most = Math.max(0, ...worths);
    const best = most > 0 ? left[worths.indexOf(most)] : undefined;
    if (!best) break;
    chosen.push({ line: best.line, text: best.text });
    for (const [i, share] of best.shares.entries()) if (share) values[i] = (values[i] ?? 0) * SHOWN;
    left = left.filter((other) => other !== best && !(other.isComment && best.isComment));
  }
  return chosen;
}

function candidatesOf(
  graph: Graph,
  node: GraphNode,
  ranking: Ranking,
  heldBy: (text: string) => boolean[],
): Candidate[] {
  const sections = graph.sections(node);
  const lines = sections.flatMap(({ fromSource, file, text, textLine }) => {
    if (!fromSource || !textLine) return [];
    const own = text.split("\n");
    return commentLines(file, own).map((place, i) => ({ line: textLine + i, place, whole: own[i] ?? "" }));
  });
  const span = lines.length > MAX_LINES ? ranking.bestSpan(node) : undefined;
  const { text: matched = "", textLine = 0 } = (span && sections[span.section]) ?? {};
  const bestLine = textLine + countLineEnds(matched, span?.start);
  const first = Math.max(0, lines.findIndex(({ line }) => line >= bestLine) - MAX_LINES / 3);
  let lent: boolean[] = [];
  return lines.slice(first, first + MAX_LINES).map(({ line, place, whole }) => {
    const text = whole.trim().slice(0, MAX_LENGTH);
    const held = heldBy(text);
    const isOpening = place > 0 && place <= OPENING_LINES;
    const weight = place ? WEIGHT[isOpening ? "opening" : "detail"] : IMPORT.test(text) ? WEIGHT.import : 1;
    const shares = held.map((has, i) => weight * (has ? 1 : !place && lent[i] && /\w/.test(text) ? LENT : 0));
    if (isOpening) lent = held.map((has, i) => has || !!lent[i]);
    else if (!place) lent = [];
    return { line, text, isComment: place > 0, shares };
  });
}
