// One search over one generation: lexical, semantic or both.
import { LRUCache } from "lru-cache";
import { at, lazy, sum } from "../../base/collections.js";
import type { Graph } from "../graph/model.js";
import type { Corpus } from "./corpus.js";
import { type EmbeddingUnit, embeddingUnits } from "./embedding-units.js";
import { scoreLexically } from "./lexical.js";
import type { Boosts } from "./query.js";
import { type Mode, Ranking, type SearchMode, type Similarities } from "./ranking.js";
import { hasEmbeddings } from "./semantic/choice.js";
import type { SemanticIndex } from "./semantic/index.js";
import { TextIndex } from "./text-index.js";

const CACHED_RANKINGS = 8;

export interface RankOptions {
  mode?: Mode;
  boost?: Boosts;
}

export class Searcher {
  readonly index: TextIndex;
  /** What `build --embeddings` embeds, and the name under which its vectors are kept. */
  readonly embeddable: () => { key: string; texts: EmbeddingUnit[] };
  private readonly graph: Graph & Corpus;
  private readonly key: string;
  private readonly rankings: LRUCache<string, Ranking> = new LRUCache({ max: CACHED_RANKINGS });
  private semantic: Promise<SemanticIndex | { unavailable: string }> | undefined;

  constructor(graph: Graph & Corpus, key: string, synonyms: readonly string[][]) {
    this.graph = graph;
    this.key = key;
    this.index = new TextIndex(graph, synonyms);
    this.embeddable = lazy(() => ({ key, texts: embeddingUnits(graph) }));
  }

  async rank(text: string, { mode: requested, boost }: RankOptions = {}): Promise<Ranking> {
    const { mode, semantic } = await this.chooseMode(requested);
    const key = JSON.stringify([text, boost ?? {}, mode]);
    const known = this.rankings.get(key);
    if (known) return known;
    const lexical = scoreLexically(this.index, text, boost);
    const similarities = semantic && this.byNode(await semantic.similarities(text));
    const ranking = new Ranking(this.graph, lexical, mode, similarities);
    this.rankings.set(key, ranking);
    return ranking;
  }

  rankLexically(text: string): Ranking {
    return new Ranking(this.graph, scoreLexically(this.index, text), { requested_mode: "lexical", mode: "lexical" });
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
    const partial =
      `${pending} of ${eligible} texts are not embedded, and match by their words alone; ` +
      "run `graph-retriever build --embeddings`";
    return {
      semantic,
      mode: { requested_mode, mode: requested ?? "hybrid", ...(pending > 0 && { fallback_reason: partial }) },
    };
  }

  /** A node is as near as its nearest unit. One that is not embedded yet is left out. */
  private byNode(units: Float32Array): Similarities {
    const cosines = new Map<number, number>();
    this.embeddable().texts.forEach(({ node }, unit) => {
      if (at(units, unit) > (cosines.get(node) ?? -Infinity)) cosines.set(node, at(units, unit));
    });
    const all = [...cosines.values()];
    const mean = sum(all) / all.length;
    const deviation = Math.sqrt(sum(all.map((cosine) => (cosine - mean) ** 2)) / all.length) || 1;
    return { cosines, mean, deviation, best: all.reduce((most, cosine) => Math.max(most, cosine), -1) };
  }
}
