// Ranks the records against a draft, and says of each how likely it is the same thing.
import type { GraphNode } from "../../../index/graph/model.js";
import type { Candidate } from "../../ranking/candidate.js";
import { chanceOfSame } from "../../ranking/duplicate.js";
import { comparisonOf } from "../../ranking/features/likeness.js";
import type { Comparison } from "../../ranking/likeness/compare.js";
import type { Scored } from "../../ranking/model.js";
import type { Ranker } from "../../ranking/ranker.js";
import { isElsewhere, isFollowUp } from "./verdict.js";

const JUDGED = 5;
/** What is left of the chance for a follow-up, or for the same words about another class, however alike the rest is. */
const OTHER_SUBJECT_FACTOR = 0.35;
export const SAME_PATTERN = 0.5;
/** The models lean on titles, and a report under a vague one may repeat a record word for word. */
const SAME_WORDS = 0.5;

export const sharesMostWords = ({ textCosine }: Comparison): boolean => textCosine >= SAME_WORDS;

export interface Judged {
  node: GraphNode;
  scored: Scored<Candidate>;
  comparison: ReturnType<typeof comparisonOf>;
  isFollowUp: boolean;
  /** The chance that it is the same thing as the draft. */
  same: number;
  /** It is alike enough to be worth reading, even if it is a follow-up or is about another place. */
  isSamePattern: boolean;
}

/** In the ranker's order, unless the first is about another place and a later one is about the draft's. */
export function judge(ranker: Ranker, count: number): Judged[] {
  const { query } = ranker;
  const judged = ranker
    .ranked()
    .slice(0, Math.max(count, JUDGED))
    .map((scored): Judged => {
      const [part] = ranker.partsOf(scored.subject);
      const node = part?.subject ?? scored.subject.node;
      const comparison = comparisonOf(scored.subject, query);
      const follows = isFollowUp(query.text, node);
      const chance = chanceOfSame(ranker, scored);
      return {
        node,
        scored,
        comparison,
        isFollowUp: follows,
        isSamePattern: follows || chance >= SAME_PATTERN || sharesMostWords(comparison),
        same: follows || isElsewhere(comparison) ? OTHER_SUBJECT_FACTOR * chance : chance,
      };
    });
  const [first] = judged;
  const better =
    first &&
    isElsewhere(first.comparison) &&
    judged.find(
      ({ comparison }) => comparison.shared.length > 0 && !comparison.clashes.length && !comparison.unknown.length,
    );
  return better ? [better, ...judged.filter((other) => other !== better)] : judged;
}
