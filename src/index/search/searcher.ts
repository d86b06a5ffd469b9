// One search over one generation: lexical, semantic or both.
import { LRUCache } from "lru-cache";
import { at, lazy } from "../../base/collections.js";
import type { Graph } from "../graph/model.js";
import { type EmbeddingUnit, embeddingUnits } from "./embedding-units.js";
import { addFileContext } from "./file-context.js";
import { scoreLexically } from "./lexical.js";
import type { PostingSource } from "./postings.js";
import type { Boosts } from "./query.js";
import { type Mode, Ranking, type SearchMode } from "./ranking.js";
import { hasEmbeddings } from "./semantic/choice.js";
import type { SemanticIndex } from "./semantic/index.js";
import { dampSideFiles } from "./side-files.js";
import { TextIndex } from "./text-index.js";

/** The best of 0.35, 0.5, 0.65 and 0.8 on paraphrased questions, by about 0.01. */
const SEMANTIC_SHARE = 0.5;
/** The model reads only the start of a long text, and its words say more. It gains 0.015 on whole bug reports. */
const LONG_SEMANTIC_SHARE = 0.3;
const LONG_TERMS = 30;
const CACHED_RANKINGS = 8;

export interface RankOptions {
  mode?: Mode;
  boost?: Boosts;
}

export class Searcher {
  readonly index: TextIndex;
  /** What `build --embeddings` embeds, and the name under which its vectors are kept. */
  readonly embeddable: () => { key: string; texts: EmbeddingUnit[] };
  private readonly graph: Graph;
  private readonly key: string;
  private readonly rankings: LRUCache<string, Ranking> = new LRUCache({ max: CACHED_RANKINGS });
  private semantic: Promise<SemanticIndex | { unavailable: string }> | undefined;

  constructor(graph: Graph & PostingSource, key: string, synonyms: readonly string[][]) {
    this.graph = graph;
    this.key = key;
    this.index = new TextIndex(graph, synonyms);
    this.embeddable = lazy(() => ({ key, texts: embeddingUnits(graph, this.index) }));
  }

  async rank(text: string, { mode: requested, boost }: RankOptions = {}): Promise<Ranking> {
    const { mode, semantic } = await this.chooseMode(requested);
    const key = JSON.stringify([text, boost ?? {}, mode]);
    const known = this.rankings.get(key);
    if (known) return known;
    const lexical = scoreLexically(this.index, text, boost);
    const similarities = semantic && this.byNode(await semantic.similarities(text));
    const scores = normalised(lexical.scores.slice());
    addFileContext(this.graph, lexical.terms, scores);
    normalised(scores);
    const share = lexical.terms.length > LONG_TERMS ? LONG_SEMANTIC_SHARE : SEMANTIC_SHARE;
    if (similarities) fuse(scores, similarities, mode.mode === "semantic" ? 1 : share);
    dampSideFiles(this.graph, text, scores);
    const ranking = new Ranking(this.index, lexical, normalised(scores), mode, similarities);
    this.rankings.set(key, ranking);
    return ranking;
  }

  /** Frees the model. A later search opens the embeddings afresh. */
  async close(): Promise<void> {
    const opening = this.semantic;
    this.semantic = undefined;
    this.rankings.clear();
    const semantic = await opening;
    if (semantic && "close" in semantic) await semantic.close();
  }

  async chooseMode(requested: Mode | undefined): Promise<{ mode: SearchMode; semantic?: SemanticIndex }> {
    const requested_mode = requested ?? "auto";
    const lexical = (fallback_reason?: string): { mode: SearchMode } => ({
      mode: { requested_mode, mode: "lexical", ...(fallback_reason && { fallback_reason }) },
    });
    if (requested === "lexical") return lexical();
    if (process.env.GRAPH_RETRIEVER_EMBEDDINGS?.toLowerCase() === "off")
      return lexical(requested && "GRAPH_RETRIEVER_EMBEDDINGS is off");
    if (!hasEmbeddings(this.key))
      return lexical(requested && "no embeddings are built; run `graph-retriever build --embeddings`");

    this.semantic ??= import("./semantic/index.js").then(({ openSemanticIndex }) =>
      openSemanticIndex(this.embeddable()),
    );
    const semantic = await this.semantic;
    if ("unavailable" in semantic) return lexical(semantic.unavailable);
    const { pending, eligible } = semantic.status;
    const partial = `${pending} of ${eligible} texts are not embedded, and match by their words alone; run \`graph-retriever build --embeddings\``;
    return {
      semantic,
      mode: { requested_mode, mode: requested ?? "hybrid", ...(pending > 0 && { fallback_reason: partial }) },
    };
  }

  /** A node is as near as its nearest unit; NaN when none is embedded yet. */
  private byNode(units: Float32Array): Float32Array {
    const nodes = new Float32Array(this.graph.nodes.length).fill(Number.NaN);
    this.embeddable().texts.forEach(({ node }, unit) => {
      if (!(at(nodes, node) >= at(units, unit)) && !Number.isNaN(units[unit])) nodes[node] = at(units, unit);
    });
    return nodes;
  }
}

function normalised(scores: Float32Array): Float32Array {
  let best = 0;
  for (let node = 0; node < scores.length; node++) best = Math.max(best, scores[node] as number);
  if (best === 0 || best === 1) return scores;
  for (let node = 0; node < scores.length; node++) (scores[node] as number) /= best;
  return scores;
}

/** Cosines are scaled so that the corpus's mean is 0 and its best 1, which makes them comparable with the words' scores. */
function fuse(scores: Float32Array, similarities: Float32Array, share: number): void {
  const known = similarities.filter((cosine) => !Number.isNaN(cosine));
  const mean = known.reduce((total, cosine) => total + cosine, 0) / known.length;
  const spread = known.reduce((most, cosine) => Math.max(most, cosine), -1) - mean || 1;
  similarities.forEach((cosine, node) => {
    if (!Number.isNaN(cosine))
      scores[node] = (1 - share) * at(scores, node) + share * Math.max(0, (cosine - mean) / spread);
  });
  normalised(scores);
}
