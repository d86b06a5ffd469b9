// Candidates, then features, then the model.
import { at, lazy, perObject } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate, Support } from "./candidate.js";
import { type Accepts, Candidates } from "./candidates.js";
import { FEATURES, FIXED_FEATURES, SUPPORT_FEATURES } from "./features/index.js";
import { PART_FEATURES } from "./features/parts.js";
import { dot, model, type Scored, type Setting, scalesOf, scored, valuesOf, weightsIn } from "./model.js";
import { PARTS_CONSIDERED, partsToRank, rankParts } from "./parts.js";
import type { Query } from "./query.js";
import { settingOf } from "./setting.js";

const MAX_RELATIVE = 1.25;
const WITNESS_LEAD = 0.1;

/** By node index. A search and the planner that asked for it rank the same query. */
const fixedValuesOf = perObject((_: Query) => new Map<number, number[]>());

export class Ranker {
  readonly query: Query;
  readonly candidates: Candidates;
  readonly setting: Setting;
  private readonly accepts: Accepts | undefined;
  private readonly fixed: Map<number, number[]>;
  private readonly partWeights = lazy(() => weightsIn(model().parts, PART_FEATURES, this.setting));
  private readonly scales: number[];
  private readonly scaledValues = perObject((candidate: Candidate): number[] =>
    this.fixedValues(candidate).map((value, i) =>
      at(FIXED_FEATURES, i).relative ? Math.min(MAX_RELATIVE, value / at(this.scales, i)) : value,
    ),
  );
  private stageWeights: Float64Array | undefined;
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
    this.stageWeights ??= weightsIn(model().documents, FEATURES, this.setting);
    return this.stageWeights;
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
    this.candidates.add(node).included.push(node);
    this.order = undefined;
  }

  /** The same features mean less before the leads have been followed, so the model is told how far the loop is. */
  reach(stage: "searched" | "read" | "followed"): void {
    const { code = 0 } = this.setting;
    this.setting["records unread"] = stage === "searched" ? 1 - code : 0;
    this.setting["code unread"] = stage === "searched" ? code : 0;
    this.setting["code unfollowed"] = stage === "followed" ? 0 : code;
    this.stageWeights = undefined;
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
  partsOf(file: Candidate, shown: keyof typeof PARTS_CONSIDERED = "several"): Scored<GraphNode>[] {
    if (!file.isFile) return [{ subject: file.node, values: [], score: 0, probability: 1 }];
    const parts = partsToRank(this.query, file, PARTS_CONSIDERED[shown]).filter((node) => this.accepts?.(node) ?? true);
    return rankParts(this.query, file, parts, this.partWeights());
  }

  private fixedValues(candidate: Candidate): number[] {
    const values = this.fixed.get(candidate.node.index) ?? valuesOf(FIXED_FEATURES, candidate, this.query);
    this.fixed.set(candidate.node.index, values);
    return values;
  }

  private valuesOf(candidate: Candidate): number[] {
    return this.scaledValues(candidate).concat(valuesOf(SUPPORT_FEATURES, candidate, this.query));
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
