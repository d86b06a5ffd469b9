// Ranks the records against a draft, and says of each how likely it is the same thing.
import type { GraphNode } from "../../../index/graph/model.js";
import type { Candidate } from "../../ranking/candidate.js";
import { chanceOfSame } from "../../ranking/duplicate.js";
import { comparisonOf } from "../../ranking/features/likeness.js";
import type { Comparison } from "../../ranking/likeness/compare.js";
import type { Ranker, Scored } from "../../ranking/ranker.js";
import { isElsewhere, isFollowUp } from "./verdict.js";

const JUDGED = 5;
/** The same words about another class, or a sequel, are another matter however alike the rest is. */
const OTHER_MATTER = 0.35;
export const SAME_PATTERN = 0.5;
/** The models lean on titles, and a report under a vague one may repeat a record word for word. */
const SAME_WORDS = 0.5;

export const sharesMostWords = ({ textCosine }: Comparison): boolean => textCosine >= SAME_WORDS;

export interface Judged {
  node: GraphNode;
  scored: Scored<Candidate>;
  comparison: ReturnType<typeof comparisonOf>;
  isFollowUp: boolean;
  same: number;
  /** It would be the same, but that it is a sequel or about another place. It is worth reading all the same. */
  isSamePattern: boolean;
}

/** In the ranker's order, but that a record on another matter gives way to a likelier one. */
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
        same: follows || isElsewhere(comparison) ? OTHER_MATTER * chance : chance,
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
