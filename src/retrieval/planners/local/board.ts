// The nodes that the tools have shown so far, and what each is worth. The best match for the question's words has 1.
import type { GraphNode } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { isSurvey } from "../../../query/plans/intent.js";
import type { ParsedQuery } from "../../../query/plans/parsed-query.js";
import { NAMED_BY_CHANCE, namesakeWeights, namingGains } from "./naming.js";
import type { Priors } from "./priors.js";

/** What the best hit of a reworded question gains. More than this lets the added words outvote the asker's. */
const REWORDED = 0.5;
/** What good neighbours can add: a share of a node's own score, and in a survey an amount besides. */
const SUPPORT = 0.7;
const SURVEY_SUPPORT = 0.5;
/** A report's answer is one finding, however few others bear it out. */
const REPORT_SUPPORT = 0.3;
/** A bridge's pull: for being linked at all, and for having what the path so far lacks. */
const BRIDGE_BASE = 0.675;
const BRIDGE_FILL = 1.05;
/** The share of a node's own worth that a bridge builds on, so that words and a link together beat either alone. */
const BRIDGE_OWN = 0.7;
/** A long question takes several hops, and one hop need fill no more than this many of its rarest word's worth. */
const WORDS_PER_HOP = 2.5;
/** However strong its pull, a bridge scores less than the node that it leads from. */
const BRIDGE_CEILING = 0.98;
/** Each further part of one source file keeps this share, so that other files are seen too. */
const SAME_FILE_DECAY = 0.8;
/** Likewise each further node of one label in a survey, so that it shows features, code and findings. */
const SAME_LABEL_DECAY = 0.9;

export interface Link {
  from: Candidate;
  /** How much it says that the two belong together. */
  strength: number;
  /** How much it says that the question leads along it. */
  bridge: number;
  /** For people: "is named by". */
  how: string;
}

export interface Candidate {
  node: GraphNode;
  /** What its kind is worth to this kind of question. */
  prior: number;
  /** Its worth by its own words. */
  direct: number;
  score: number;
  /** Its score for the reworded question. */
  reworded: number;
  /** What a closer look, such as an impact closure, adds; and for people, why. */
  bonus: number;
  because?: string;
  links: Link[];
  /** Present when it owes its score to a bridge. */
  via?: Link;
  /** Its score when its links were followed. They keep that weight, so that two nodes cannot lift each other. */
  weight?: number;
  /** The nodes on the way to it at that time, itself last. */
  path?: GraphNode[];
}

export class Board {
  private readonly candidates: Map<GraphNode, Candidate> = new Map();
  /** As last ranked. A step changes few places, so sorting it again is quick. */
  private readonly order: Candidate[] = [];
  private readonly ranking: Ranking;
  private readonly priors: Priors;
  private readonly gains: Map<GraphNode, number>;
  private readonly namesake: (node: GraphNode) => number;
  private readonly hopValue: number;
  private readonly survey: boolean;
  private readonly support: number;

  constructor(reading: ParsedQuery, ranking: Ranking, priors: Priors) {
    this.ranking = ranking;
    this.priors = priors;
    this.gains = namingGains(reading);
    this.namesake = namesakeWeights(reading, ranking, this.gains);
    this.hopValue = WORDS_PER_HOP * Math.max(...ranking.terms.map(({ value }) => value));
    this.survey = isSurvey(reading.intent);
    this.support = reading.intent === "report" ? REPORT_SUPPORT : SUPPORT;
    for (const node of this.gains.keys()) this.add(node);
  }

  isNamed(node: GraphNode): boolean {
    return (this.gains.get(node) ?? 0) > NAMED_BY_CHANCE;
  }

  add(node: GraphNode): Candidate {
    const known = this.candidates.get(node);
    if (known) return known;
    const { role, side } = this.priors;
    // The search has weighed side files already; what the graph adds is weighed here.
    const prior = role(node) * side(node);
    const direct = this.ranking.score(node) * role(node) * this.namesake(node) + (this.gains.get(node) ?? 0) * prior;
    const candidate = { node, prior, direct, score: direct, reworded: 0, bonus: 0, links: [] };
    this.candidates.set(node, candidate);
    this.order.push(candidate);
    return candidate;
  }

  /** A node keeps the largest bonus that it is given. */
  credit(node: GraphNode, bonus: number, because?: string): void {
    const candidate = this.add(node);
    if (bonus > candidate.bonus) Object.assign(candidate, { bonus, because });
  }

  /** Fixes the weight that a candidate's links will carry. */
  expand(candidate: Candidate): void {
    candidate.weight ??= candidate.score;
    candidate.path ??= [...(candidate.via?.from.path ?? []), candidate.node];
  }

  /** Best first. Stubs are among them, to be walked through. */
  ranked(): Candidate[] {
    const all = this.order;
    const top = all.reduce((most, { direct }) => Math.max(most, direct), 0) || 1;
    const backing = backingOf(all, top);
    for (const candidate of all) this.score(candidate, backing.get(candidate) ?? 0);

    const shares = new Map<string, number>();
    for (const candidate of all.sort(byScore)) {
      const { labels, location, stub } = candidate.node;
      const file = location?.end_line && location.path;
      const group = file || (this.survey && labels[0]);
      if (!group || stub) continue;
      const share = shares.get(group) ?? 1;
      candidate.score *= share;
      shares.set(group, share * (file ? SAME_FILE_DECAY : SAME_LABEL_DECAY));
    }
    return all.toSorted(byScore);
  }

  /** The better of what it is worth itself, with its neighbours' backing, and as the next hop from one of them. */
  private score(candidate: Candidate, backing: number): void {
    const { node, prior, direct, reworded, bonus, links } = candidate;
    const backed = backing / (1 + backing);
    const own = direct + (REWORDED * reworded + bonus) * prior;
    const alone = own * (1 + this.support * backed) + (this.survey ? SURVEY_SUPPORT * backed * prior : 0);
    candidate.score = alone;
    candidate.via = undefined;
    for (const link of links) {
      const { path, weight = 0 } = link.from;
      if (!link.bridge || !path || path.includes(node)) continue;
      const pull = BRIDGE_BASE + BRIDGE_FILL * this.filled(node, path);
      const ceiling = weight * BRIDGE_CEILING;
      const floor = Math.min(ceiling, BRIDGE_OWN * alone);
      const score = floor + (ceiling - floor) * Math.tanh(link.bridge * pull * prior);
      if (score > candidate.score) Object.assign(candidate, { score, via: link });
    }
  }

  /** Of the question's weight that the path lacks, the share that the node has, up to one hop's worth. */
  private filled(node: GraphNode, path: readonly GraphNode[]): number {
    let gap = 0;
    let filled = 0;
    for (const { value, uses } of this.ranking.terms) {
      let held = 0;
      for (const { index } of path) held = Math.max(held, uses.inNode(index));
      const lacking = value * (1 - Math.min(1, held));
      gap += lacking;
      filled += lacking * Math.min(1, uses.inNode(node.index));
    }
    return gap && Math.min(1, filled / Math.min(gap, this.hopValue));
  }
}

function byScore(a: Candidate, b: Candidate): number {
  return b.score - a.score || a.node.index - b.node.index;
}

/** Each end of a link backs the other. A node that has been walked from has the link on its own account. */
function backingOf(all: readonly Candidate[], top: number): Map<Candidate, number> {
  const backing = new Map<Candidate, number>();
  const back = (backed: Candidate, by: Candidate, strength: number): void => {
    backing.set(backed, (backing.get(backed) ?? 0) + strength * (by.direct / top) ** 2);
  };
  for (const candidate of all) {
    for (const { from, strength } of candidate.links) {
      back(candidate, from, strength);
      if (!candidate.path) back(from, candidate, strength);
    }
  }
  return backing;
}
