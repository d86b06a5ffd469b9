// The nodes that the tools have shown so far, and what each is worth.
import { at, sum, unique } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../graph/model.js";
import type { Reading } from "../../question/reading.js";
import type { MatchedTerm } from "../../search/lexical.js";
import type { Ranking } from "../../search/ranking.js";
import { fileContext } from "./file-context.js";

/** What being named in the question adds, where the best match for its words has 1. */
const NAMED = 0.6;
const FULL_NAME_SHARE = 0.3;
const NAME_POWER = 2;
const SURVEY_LINK = 0.15;
const NAMED_BY_CHANCE = 0.15;
/** What a node loses of the score that it owes to a name's words, when the name is another node's and it does not mention that node. */
const NAMESAKE_LOSS = 0.6;
const REWORDED = 0.3;
/** What good neighbours can add to a node's own score, as a share of it. */
const SUPPORT = 0.3;
/** A bridge's worth: for being linked at all, for having what the path so far lacks, and for its own match. */
const BRIDGE_BASE = 0.45;
const BRIDGE_FILL = 0.6;
const BRIDGE_OWN = 0.3;
/** A bridge never outranks the node that it leads from. */
const BRIDGE_CEILING = 0.98;

export interface Link {
  from: Candidate;
  /** From 0 to 1: how much this link says that the two belong together. */
  strength: number;
  /** From 0 to 1: how much it says that the question leads along it. */
  bridge: number;
  /** For `why`: "is named by", "PART_OF_FEATURE". */
  how: string;
}

export interface Candidate {
  node: GraphNode;
  /** Its worth by its own words. */
  direct: number;
  score: number;
  /** The best score that a rewording of the question gave it. */
  reworded: number;
  /** What an analysis of the graph, such as an impact closure, adds. */
  bonus: number;
  because?: string;
  links: Link[];
  /** Present when it owes its score to a bridge. */
  via?: Link;
  /** Its score when its own links were followed; they keep that weight, so that two nodes cannot lift each other. */
  weight?: number;
  /** The nodes on the way to it then, itself last. */
  path?: GraphNode[];
}

export class Board {
  private readonly candidates: Map<GraphNode, Candidate> = new Map();
  private readonly reading: Reading;
  private readonly ranking: Ranking;
  private readonly prior: (node: GraphNode) => number;
  private readonly inFile: (node: GraphNode, score: number) => number;
  private readonly named: Map<GraphNode, number> = new Map();

  /** The names that the question spells out, and the nodes that go by them or are joined to one that does. */
  private readonly proper: { terms: MatchedTerm[]; around: Set<number> }[];

  constructor(graph: Graph, reading: Reading, ranking: Ranking, prior: (node: GraphNode) => number) {
    this.reading = reading;
    this.ranking = ranking;
    this.prior = prior;
    this.inFile = fileContext(graph, ranking);
    this.proper = reading.anchors
      .filter(({ deliberate, nodes }) => deliberate && reading.intent !== "report" && nodes.every(({ stub }) => !stub))
      .map(({ words, within }) => ({
        terms: reading.lexical.terms.filter(({ word }) => words.includes(word)),
        around: new Set(
          within.flatMap((node) => [
            node.index,
            ...graph.edges(node).flatMap(({ source, target }) => [source, target]),
          ]),
        ),
      }));
    const { terms } = reading.lexical;
    for (const { words, nodes, deliberate } of reading.intent === "report" ? [] : reading.anchors) {
      // A common name in a long question is said in passing.
      const share =
        sum(terms.map(({ word, value }) => (words.includes(word) ? value : 0))) / sum(terms.map(({ value }) => value));
      const worth = (deliberate ? NAMED : NAMED_BY_CHANCE) * Math.min(1, (share || 1) / FULL_NAME_SHARE) ** NAME_POWER;
      for (const node of nodes) this.named.set(node, worth / Math.sqrt(nodes.length));
    }
  }

  isNamed(node: GraphNode): boolean {
    return (this.named.get(node) ?? 0) > NAMED_BY_CHANCE;
  }

  add(node: GraphNode): Candidate {
    const known = this.candidates.get(node);
    if (known) return known;
    const words = this.inFile(node, this.ranking.score(node)) * (1 - NAMESAKE_LOSS * this.namesakeShare(node));
    const direct = (words + (this.named.get(node) ?? 0)) * this.prior(node);
    const candidate = { node, direct, score: direct, reworded: 0, bonus: 0, links: [] };
    this.candidates.set(node, candidate);
    return candidate;
  }

  /** The share of its match that only echoes a name: "Paris, Texas" does, when the question names "Paris". */
  private namesakeShare(node: GraphNode): number {
    const echoed = this.proper.filter(({ around }) => !around.has(node.index)).flatMap(({ terms }) => terms);
    const worth = (terms: readonly MatchedTerm[]): number =>
      sum(terms.map(({ value, strengths }) => value * at(strengths, node.index)));
    return echoed.length ? worth(unique(echoed)) / (worth(this.reading.lexical.terms) || 1) : 0;
  }

  /** Fixes the weight that a candidate's links carry. */
  expand(candidate: Candidate): void {
    candidate.weight ??= candidate.score;
    candidate.path ??= [...(candidate.via?.from.path ?? []), candidate.node];
  }

  /** Best first. Stubs are among them, to be walked through. */
  ranked(): Candidate[] {
    const all = [...this.candidates.values()];
    const top = Math.max(...all.map(({ direct }) => direct)) || 1;
    const support = new Map(all.map((candidate) => [candidate, 0]));
    for (const candidate of all) {
      for (const { from, strength } of candidate.links) {
        support.set(candidate, (support.get(candidate) ?? 0) + strength * (from.direct / top) ** 2);
        if (candidate.weight === undefined)
          support.set(from, (support.get(from) ?? 0) + strength * (candidate.direct / top) ** 2);
      }
    }
    const survey = this.reading.intent === "discuss" || this.reading.intent === "impact";
    for (const candidate of all) {
      const own = candidate.direct + (REWORDED * candidate.reworded + candidate.bonus) * this.prior(candidate.node);
      const backing = support.get(candidate) ?? 0;
      const backed = backing / (1 + backing);
      candidate.score = own * (1 + SUPPORT * backed) + (survey ? SURVEY_LINK * backed * this.prior(candidate.node) : 0);
      candidate.via = undefined;
      for (const link of candidate.links) {
        const score = this.bridged(candidate, link, top);
        if (score > candidate.score) Object.assign(candidate, { score, via: link });
      }
    }
    return all.sort((a, b) => b.score - a.score || a.node.index - b.node.index);
  }

  /** The share of the question's weight that the path lacks, and the share of that which the node has. */
  private fill(node: GraphNode, path: readonly GraphNode[]): { gap: number; filled: number } {
    let [total, gap, filled] = [0, 0, 0];
    for (const { value, strengths } of this.reading.lexical.terms) {
      const lacking = value * (1 - Math.min(1, Math.max(...path.map(({ index }) => at(strengths, index)))));
      total += value;
      gap += lacking;
      filled += lacking * Math.min(1, at(strengths, node.index));
    }
    return { gap: gap / total, filled: gap && filled / gap };
  }

  private bridged({ node, direct }: Candidate, { from, bridge }: Link, top: number): number {
    if (!bridge || !from.path || from.path.includes(node)) return 0;
    const { filled } = this.fill(node, from.path);
    const worth = bridge * (BRIDGE_BASE + BRIDGE_FILL * filled + (BRIDGE_OWN * direct) / top) * this.prior(node);
    return (from.weight ?? 0) * BRIDGE_CEILING * Math.tanh(worth * BRIDGE_GAIN);
  }
}

const BRIDGE_GAIN = 1.5;
