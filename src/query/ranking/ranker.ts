// Candidates, then features, then the model.
import { at, dot, lazy, maxBy, perObject } from "../../base/collections.js";
import type { GraphNode } from "../../index/graph/model.js";
import type { Candidate, Support } from "./candidate.js";
import { type Accepts, Candidates } from "./candidates.js";
import { FEATURES, FIXED_FEATURES, SUPPORT_FEATURES } from "./features/index.js";
import { PART_FEATURES } from "./features/parts.js";
import { model, type Scored, type Setting, scalesOf, scored, valuesOf, weightsIn } from "./model.js";
import { PARTS_CONSIDERED, partsToRank, rankParts } from "./parts.js";
import type { Query } from "./query.js";
import { settingOf } from "./setting.js";

/** A candidate that did not set the scale of a relative feature may exceed it, up to this. */
const MAX_RELATIVE = 1.25;
/** In score: how far a complete match is put above the best. */
const COMPLETE_MATCH_MARGIN = 0.1;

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
    const main = first.filter(({ isMain }) => isMain);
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
      const adjusted = withCompleteMatchFirst(this.query, candidates, scores);
      this.order = scored(candidates, rows, adjusted, ({ node }) => node);
    }
    return this.order;
  }

  /** The parts of a file, the best first. Any other candidate is its own only part. */
  partsOf(file: Candidate, shown: keyof typeof PARTS_CONSIDERED = "several"): Scored<GraphNode>[] {
    if (!file.isFile) return [{ subject: file.node, values: [], score: 0, probability: 1 }];
    const parts = partsToRank(this.query, file, PARTS_CONSIDERED[shown]).filter(
      ({ index }) => this.accepts?.(index) ?? true,
    );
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
 * The weights were fitted on questions that code answers, so they favour it over a document that holds the answer.
 * So prose that has every word of the question goes first, unless the best or any source file has half of them.
 */
function withCompleteMatchFirst(query: Query, candidates: readonly Candidate[], scores: number[]): number[] {
  const hasHalf = ({ best }: Candidate): boolean => query.coverage(best) >= 0.5;
  const highest = Math.max(...scores);
  const first = candidates[scores.indexOf(highest)];
  if (!first || hasHalf(first)) return scores;
  const complete = candidates.flatMap((one, i) => (one.isProse && query.coverage(one.best) > 0.99 ? i : []));
  if (!complete.length || candidates.some((one) => one.kind === "product" && hasHalf(one))) return scores;
  const best = maxBy(complete, (i) => at(scores, i));
  return scores.with(best, highest + COMPLETE_MATCH_MARGIN);
}
