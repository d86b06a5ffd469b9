// The candidates of one query: the best documents by each kind of match, and then whatever the leads bring up.
import { perObject, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { LexicalScores } from "../../index/search/lexical.js";
import { ScoreMap } from "../../index/search/score-map.js";
import { Candidate, documentOf, pathKindOf } from "./candidate.js";
import type { Query } from "./query.js";

/** How many candidates each kind of match gives. */
const TAKEN = 30;
/** So that tests, translations and copies of the docs leave room for the source. */
const TAKEN_OF_A_SIDE_KIND = 4;
/** How far down each match's documents they are sought. */
const LOOKED_AT = 250;

/** By index, since most nodes that match a query are never read. */
export type Accepts = (node: number) => boolean;

/** Kept, since a search and the planner that asked for it start from the same candidates. */
const unfiltered = perObject((query: Query) => firstCandidates(query));

export class Candidates {
  private readonly known: Map<number, Candidate> = new Map();
  private readonly chosen: Set<Candidate> = new Set();

  constructor(
    private readonly query: Query,
    private readonly accepts?: Accepts,
  ) {
    for (const node of accepts ? firstCandidates(query, accepts) : unfiltered(query)) this.add(node);
  }

  all(): Candidate[] {
    return [...this.chosen];
  }

  /** Adds the candidate that a node is, or is part of, to those that are ranked. */
  add(node: GraphNode): Candidate {
    const candidate = this.of(node);
    this.chosen.add(candidate);
    return candidate;
  }

  /** The same candidate, without adding it. */
  of(node: GraphNode): Candidate {
    const document = documentOf(this.query, node);
    let candidate = this.known.get(document.index);
    if (!candidate) {
      candidate = new Candidate(document, this.query.isOfSource, () => this.matchesIn(document));
      this.known.set(document.index, candidate);
    }
    return candidate;
  }

  private matchesIn({ index, kind, location }: GraphNode): number[] {
    const { whole, byRelated, graph } = this.query;
    const isMatch = (node: number): boolean =>
      (whole.scores.get(node) ? whole : byRelated).documentOf(node) === index && (this.accepts?.(node) ?? true);
    const by = ({ scores }: LexicalScores, a: number, b: number): number => scores.get(b) - scores.get(a);
    const nodes = kind === "file" && location ? graph.indicesInFile(location.path) : [index];
    return nodes.filter(isMatch).sort((a, b) => by(whole, a, b) || by(byRelated, a, b) || a - b);
  }
}

function firstCandidates(query: Query, accepts?: Accepts): GraphNode[] {
  const { whole, byHeadline, byRelated, ranking, graph } = query;
  const passes = (node: number): boolean => accepts?.(node) ?? true;
  const byWords = unique([whole, byHeadline, byRelated]).flatMap((match) => [
    ...bestOf(query, bestByDocument(match, passes), !!accepts),
    ...(accepts ? [] : bestOf(query, match.documentScores(), false)),
  ]);
  const near = new ScoreMap();
  const { cosines = [], mean = 0 } = ranking.similarities ?? {};
  for (const [node, cosine] of cosines) near.add(node, cosine - mean);
  const byMeaning = near.top(2 * TAKEN, near.keys.filter(passes)).map((node) => graph.node(node));
  const named = query
    .mentions()
    .flatMap(({ nodes, deliberate, inHeadline }) => (deliberate || inHeadline ? nodes : []));
  const { frames, quoted } = query.pasted();
  const pointedAt = [...frames, ...quoted.keys(), ...named.slice(0, 2 * TAKEN)].filter(({ index }) => passes(index));
  return [...byWords, ...byMeaning, ...pointedAt];
}

function bestByDocument({ scores, documentOf }: LexicalScores, passes: (node: number) => boolean): ScoreMap {
  const best = new ScoreMap();
  for (const node of scores.keys) {
    const document = documentOf(node);
    const gain = scores.get(node) - best.get(document);
    if (gain > 0 && passes(node)) best.add(document, gain);
  }
  return best;
}

function bestOf(query: Query, documents: ScoreMap, isFiltered: boolean): GraphNode[] {
  const best: GraphNode[] = [];
  const taken = new Map<string, number>();
  for (const index of documents.top(LOOKED_AT)) {
    const node = documentOf(query, query.graph.node(index));
    // A setting or a dependency is no document of its own: its file has the same words.
    if (node.index !== index && !isFiltered) continue;
    const kind = pathKindOf(node, query.isOfSource) ?? "product";
    const count = (taken.get(kind) ?? 0) + 1;
    taken.set(kind, count);
    if (kind === "product" || count <= TAKEN_OF_A_SIDE_KIND) best.push(node);
    if (kind === "product" && count === TAKEN) break;
  }
  return best;
}
