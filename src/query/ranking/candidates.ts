// The candidates of one query: the best documents by each kind of match, and then whatever the leads bring up.
import { append, lazy } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { LexicalScores } from "../../index/search/lexical.js";
import { ScoreMap } from "../../index/search/score-map.js";
import { Candidate, documentOf } from "./candidate.js";
import type { Query } from "./query.js";

/** From each kind of match. */
const TAKEN = 30;
/** So that tests, translations and copies of the docs leave room for the source. */
const TAKEN_OF_A_SIDE_KIND = 4;
const LOOKED_AT = 250;

export type Accepts = (node: GraphNode) => boolean;

export class Candidates {
  private readonly query: Query;
  private readonly accepts: Accepts | undefined;
  private readonly known: Map<number, Candidate> = new Map();
  private readonly chosen: Set<Candidate> = new Set();
  private readonly matchesByDocument: () => Map<number, number[]>;

  constructor(query: Query, accepts?: Accepts) {
    this.query = query;
    this.accepts = accepts;
    const { whole, byHeadline, byRelated, ranking, graph } = query;
    this.matchesByDocument = lazy(() => {
      const matches = new Map<number, number[]>();
      for (const node of whole.scores.keys) append(matches, whole.documentOf(node), node);
      for (const node of byRelated.scores.keys)
        if (!whole.scores.get(node)) append(matches, byRelated.documentOf(node), node);
      return matches;
    });
    for (const match of new Set([whole, byHeadline, byRelated])) {
      this.take(this.bestByDocument(match));
      if (!accepts) this.take(match.documentScores());
    }
    if (ranking.similarities) {
      const near = new ScoreMap();
      for (const [node, cosine] of ranking.similarities.cosines) near.add(node, cosine - ranking.similarities.mean);
      const passing = accepts && near.keys.filter((node) => accepts(graph.node(node)));
      for (const node of near.top(2 * TAKEN, passing)) this.add(graph.node(node));
    }
    const named = query
      .mentions()
      .flatMap(({ nodes, deliberate, inHeadline }) => (deliberate || inHeadline ? nodes : []));
    const { frames, quoted } = query.pasted();
    for (const node of [...frames, ...quoted.keys(), ...named.slice(0, 2 * TAKEN)])
      if (accepts?.(node) ?? true) this.add(node);
  }

  all(): Candidate[] {
    return [...this.chosen];
  }

  /** The candidate that a node is, or is part of. */
  add(node: GraphNode): Candidate {
    const candidate = this.of(node);
    this.chosen.add(candidate);
    return candidate;
  }

  /** Looks at it without taking it in. */
  of(node: GraphNode): Candidate {
    const document = documentOf(this.query, node);
    let candidate = this.known.get(document.index);
    if (!candidate) {
      candidate = new Candidate(document, this.query.isOfSource, () => this.matchesIn(document.index));
      this.known.set(document.index, candidate);
    }
    return candidate;
  }

  private matchesIn(document: number): number[] {
    const { whole, byRelated, graph } = this.query;
    const matches = this.matchesByDocument().get(document) ?? [];
    const passing = matches.filter((node) => this.accepts?.(graph.node(node)) ?? true);
    const by = ({ scores }: LexicalScores, a: number, b: number): number => scores.get(b) - scores.get(a);
    return passing.sort((a, b) => by(whole, a, b) || by(byRelated, a, b) || a - b);
  }

  private bestByDocument({ scores, documentOf }: LexicalScores): ScoreMap {
    const best = new ScoreMap();
    for (const node of scores.keys) {
      const gain = scores.get(node) - best.get(documentOf(node));
      if (gain > 0 && (this.accepts?.(this.query.graph.node(node)) ?? true)) best.add(documentOf(node), gain);
    }
    return best;
  }

  private take(documents: ScoreMap): void {
    const { graph } = this.query;
    const taken = new Map<string, number>();
    for (const index of documents.top(LOOKED_AT)) {
      const { kind = "product", node } = this.of(graph.node(index));
      // A setting or a dependency is no document of its own: its file has the same words.
      if (node.index !== index && !this.accepts) continue;
      const count = (taken.get(kind) ?? 0) + 1;
      taken.set(kind, count);
      if (kind === "product" || count <= TAKEN_OF_A_SIDE_KIND) this.add(node);
      if (kind === "product" && count === TAKEN) return;
    }
  }
}
