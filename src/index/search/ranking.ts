import { at } from "../../base/collections.js";
import type { Span } from "../../base/text/passages.js";
import type { GraphNode } from "../graph/model.js";
import type { LexicalScores, MatchedTerm } from "./lexical.js";
import type { TextIndex } from "./text-index.js";

export type Mode = "lexical" | "semantic" | "hybrid";

export interface SearchMode {
  /** `auto` is hybrid where embeddings have been built, and lexical elsewhere. */
  requested_mode: Mode | "auto";
  mode: Mode;
  fallback_reason?: string;
}

/** Every node's relevance to one query. */
export class Ranking {
  readonly terms: MatchedTerm[];
  /** By node index, from 0 to 1 for the best. */
  readonly scores: Float32Array;
  readonly lexical: LexicalScores;
  /** By node index: the cosine with the query, when embeddings were used. */
  readonly similarities: Float32Array | undefined;
  readonly mode: SearchMode;
  private readonly index: TextIndex;

  constructor(
    index: TextIndex,
    lexical: LexicalScores,
    scores: Float32Array,
    mode: SearchMode,
    similarities?: Float32Array,
  ) {
    this.index = index;
    this.lexical = lexical;
    this.terms = lexical.terms;
    this.scores = scores;
    this.mode = mode;
    this.similarities = similarities;
  }

  score(node: GraphNode): number {
    return this.scores[node.index] as number;
  }

  /** The indices of the best `count` nodes that `accept` passes, and how many passed in all. Ties go to file order. */
  top(count: number, accept: (node: number) => boolean = () => true): { nodes: number[]; total: number } {
    const { scores } = this;
    const byScore = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || a - b;
    let nodes: number[] = [];
    let floor = 0;
    let total = 0;
    for (let node = 0; node < scores.length; node++) {
      if (scores[node] === 0 || !accept(node)) continue;
      total++;
      if ((scores[node] as number) > floor && nodes.push(node) >= 4 * count) {
        nodes = nodes.sort(byScore).slice(0, count);
        floor = at(scores, at(nodes, count - 1));
      }
    }
    return { nodes: nodes.sort(byScore).slice(0, count), total };
  }

  bestSpan(node: GraphNode): (Span & { section: number }) | undefined {
    const passage = at(this.lexical.bestPassages, node.index);
    if (!passage) return undefined;
    const { index } = this;
    return {
      section: index.passage(passage, "section"),
      start: index.passage(passage, "start"),
      end: index.passage(passage, "end"),
    };
  }
}
