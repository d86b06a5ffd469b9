// Candidates, then features, then the model.
import { at, compareText, perObject, unique } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate, Support } from "./candidate.js";
import { type Accepts, Candidates } from "./candidates.js";
import { FEATURES, FIXED_FEATURES, SUPPORT_FEATURES } from "./features/index.js";
import { PART_FEATURES } from "./features/parts.js";
import { dot, model, type Setting, scalesOf, softmax, valuesOf, weightsIn } from "./model.js";
import type { Query } from "./query.js";
import { settingOf } from "./setting.js";

const MAX_RELATIVE = 1.25;
const WITNESS_LEAD = 0.1;
const PARTS_CONSIDERED = 30;

/** By node index. A search and the planner that asked for it rank the same query. */
const fixedValuesOf = perObject((_: Query) => new Map<number, number[]>());

export interface Scored<Subject> {
  subject: Subject;
  /** One for each feature. */
  values: number[];
  score: number;
  /** Its share of the probability, among those that it was ranked with. */
  probability: number;
}

export class Ranker {
  readonly query: Query;
  readonly candidates: Candidates;
  readonly setting: Setting;
  private readonly accepts: Accepts | undefined;
  private readonly fixed: Map<number, number[]>;
  private readonly parts: Map<Candidate, { supports: number; ranked: Scored<GraphNode>[] }> = new Map();
  private readonly scales: number[];
  private order: Scored<Candidate>[] | undefined;

  constructor(query: Query, accepts?: Accepts) {
    this.query = query;
    this.accepts = accepts;
    this.candidates = new Candidates(query, accepts);
    const first = this.candidates.all();
    this.setting = settingOf(query, first);
    this.reach("searched");
    this.fixed = accepts ? new Map() : fixedValuesOf(query);
    // A changelog or a translation file may have every word, and must not set the scale for the source.
    const main = first.filter(({ kind = "product" }) => kind === "product");
    this.scales = scalesOf(
      FIXED_FEATURES,
      (main.length ? main : first).map((candidate) => this.fixedValues(candidate)),
    );
  }

  /** One for each of `FEATURES`. */
  weights(): Float64Array {
    return weightsIn(model().documents, FEATURES, this.setting);
  }

  /** Records that something which was read leads to a node. */
  support(node: GraphNode, support: Support): void {
    const own = { ...support, part: node };
    this.candidates.add(node).supports.push(own);
    support.from?.leadsTo.push(own);
    this.order = undefined;
  }

  /** Makes sure that a node is among what is ranked. */
  include(node: GraphNode): void {
    const { matches } = this.candidates.add(node);
    if (!matches.slice(0, PARTS_CONSIDERED).includes(node.index)) matches.splice(1, 0, node.index);
    this.parts.clear();
    this.order = undefined;
  }

  /** The same features mean less before the leads have been followed, so the model is told how far the loop is. */
  reach(stage: "searched" | "read" | "followed"): void {
    const { code = 0 } = this.setting;
    this.setting["records unread"] = stage === "searched" ? 1 - code : 0;
    this.setting["code unread"] = stage === "searched" ? code : 0;
    this.setting["code unfollowed"] = stage === "followed" ? 0 : code;
    this.order = undefined;
  }

  /** The best first. */
  ranked(): Scored<Candidate>[] {
    if (!this.order) {
      const candidates = this.candidates.all().filter(({ node }) => !node.stub);
      const rows = candidates.map((candidate) => this.valuesOf(candidate));
      const weights = this.weights();
      const scores = rows.map((values) => dot(weights, values));
      this.order = scored(candidates, rows, withSoleWitness(this.query, candidates, scores), ({ node }) => node);
    }
    return this.order;
  }

  /** The parts of a file, the best first. Any other candidate is its own only part. */
  partsOf(file: Candidate): Scored<GraphNode>[] {
    if (!file.isFile) return [{ subject: file.node, values: [], score: 0, probability: 1 }];
    const known = this.parts.get(file);
    const ranked = known?.supports === file.supports.length ? known.ranked : this.rankParts(file);
    this.parts.set(file, { supports: file.supports.length, ranked });
    return ranked;
  }

  private rankParts(file: Candidate): Scored<GraphNode>[] {
    const { query } = this;
    const path = file.sourcePath;
    const pointedAt = [
      ...file.supports.flatMap(({ part }) => part ?? []),
      ...query.mentions().flatMap(({ nodes }) => nodes),
      ...query.pasted().frames,
    ].filter(({ location }) => location?.path === path);
    const matching = file.matches.slice(0, PARTS_CONSIDERED).map((index) => query.graph.node(index));
    const parts = unique([...matching, ...pointedAt, file.node]).filter((node) => this.accepts?.(node) ?? true);
    const rows = parts.map((node) => valuesOf(PART_FEATURES, { node, file }, query));
    const scales = scalesOf(PART_FEATURES, rows);
    const scaled = rows.map((row) => row.map((value, i) => value / at(scales, i)));
    const weights = weightsIn(model().parts, PART_FEATURES, this.setting);
    return scored(
      parts,
      scaled,
      scaled.map((values) => dot(weights, values)),
      (node) => node,
    );
  }

  private fixedValues(candidate: Candidate): number[] {
    const values = this.fixed.get(candidate.node.index) ?? valuesOf(FIXED_FEATURES, candidate, this.query);
    this.fixed.set(candidate.node.index, values);
    return values;
  }

  private valuesOf(candidate: Candidate): number[] {
    const fixed = this.fixedValues(candidate);
    const values = fixed.map((value, i) =>
      at(FIXED_FEATURES, i).relative ? Math.min(MAX_RELATIVE, value / at(this.scales, i)) : value,
    );
    return values.concat(valuesOf(SUPPORT_FEATURES, candidate, this.query));
  }
}

/**
 * The fit's answers in source are all code, and its passages all lead on, so the weights can prefer what a document
 * leads to. One that has the whole question goes first, unless the best or any source file has half of it.
 */
function withSoleWitness(query: Query, candidates: readonly Candidate[], scores: number[]): number[] {
  const heldBy = ({ best }: Candidate): number => query.share(({ uses }) => uses.inNode(best) > 0);
  const first = candidates[scores.indexOf(Math.max(...scores))];
  if (!first || heldBy(first) >= 0.5) return scores;
  const isProse = ({ isCode, kind }: Candidate): boolean => !isCode || kind === "documentation";
  const witnesses = candidates.filter((candidate) => isProse(candidate) && heldBy(candidate) > 0.99);
  if (!witnesses.length || candidates.some((other) => other.kind === "product" && heldBy(other) >= 0.5)) return scores;
  const scoreOf = (candidate: Candidate): number => at(scores, candidates.indexOf(candidate));
  const witness = witnesses.reduce((best, other) => (scoreOf(other) > scoreOf(best) ? other : best));
  return scores.with(candidates.indexOf(witness), Math.max(...scores) + WITNESS_LEAD);
}

function scored<Subject>(
  subjects: readonly Subject[],
  rows: readonly number[][],
  scores: readonly number[],
  nodeOf: (subject: Subject) => GraphNode,
): Scored<Subject>[] {
  const probabilities = softmax(scores);
  return subjects
    .map((subject, i) => ({ subject, values: at(rows, i), score: at(scores, i), probability: at(probabilities, i) }))
    .sort((a, b) => b.score - a.score || compareText(nodeOf(a.subject).id, nodeOf(b.subject).id));
}
