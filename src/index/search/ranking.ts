import type { Span } from "../../base/text/passages.js";
import type { GraphNode } from "../graph/model.js";
import type { Corpus } from "./corpus.js";
import type { LexicalScores, MatchedTerm } from "./lexical.js";
import { ScoreMap } from "./score-map.js";

export type Mode = "lexical" | "semantic" | "hybrid";

export interface SearchMode {
  /** `auto` is hybrid where embeddings have been built, and lexical elsewhere. */
  requested_mode: Mode | "auto";
  mode: Mode;
  fallback_reason?: string;
}

/** The cosine of each embedded node with a query, by node index. */
export interface Similarities {
  cosines: ReadonlyMap<number, number>;
  mean: number;
  deviation: number;
  best: number;
}

/** Every node's match with one query, by its words and its meaning alone. The ranker starts from this. */
export class Ranking {
  readonly terms: MatchedTerm[];
  readonly lexical: LexicalScores;
  readonly similarities: Similarities | undefined;
  readonly mode: SearchMode;
  private readonly corpus: Corpus;
  private readonly scores: ScoreMap;
  private readonly best: number;

  constructor(corpus: Corpus, lexical: LexicalScores, mode: SearchMode, similarities?: Similarities) {
    this.corpus = corpus;
    this.lexical = lexical;
    this.terms = lexical.terms;
    this.mode = mode;
    this.similarities = similarities;
    this.scores = similarities ? fused(lexical.scores, similarities, mode.mode === "hybrid") : lexical.scores;
    this.best = this.scores.max() || 1;
  }

  /** From 0 to 1 for the best. */
  score({ index }: Pick<GraphNode, "index">): number {
    return this.scores.get(index) / this.best;
  }

  /** The indices of the best `count` nodes that `accept` passes, and how many passed in all. Ties go to file order. */
  top(count: number, accept?: (node: number) => boolean): { nodes: number[]; total: number } {
    const passing = accept ? this.scores.keys.filter((node) => accept(node)) : this.scores.keys;
    return { nodes: this.scores.top(count, passing), total: passing.length };
  }

  bestSpan(node: GraphNode): (Span & { section: number }) | undefined {
    const [passage] = this.lexical.passagesOf(node.index);
    return passage === undefined ? undefined : this.corpus.span(passage);
  }
}

/** Cosines are scaled so that their mean is 0 and their best 1, which makes them comparable with the words' scores. */
function fused(words: ScoreMap, { cosines, mean, best }: Similarities, withWords: boolean): ScoreMap {
  const scores = new ScoreMap();
  const most = words.max();
  for (const node of words.keys)
    scores.add(node, (words.get(node) / most) * (!cosines.has(node) ? 1 + Number(withWords) : Number(withWords)));
  for (const [node, cosine] of cosines) scores.add(node, (cosine - mean) / (best - mean || 1));
  return scores;
}
