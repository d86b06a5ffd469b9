import type { Brief, Draft } from "../../loop/planner.js";
import type { Ranking } from "../../search/ranking.js";
import type { Candidate } from "./board.js";

export function absenceOf(
  { reading }: Brief,
  _ranking: Ranking,
  ranked: readonly Candidate[],
): Omit<Draft, "answer"> | undefined {
  if (!ranked.length || reading.unknownNames.length)
    return { summary: "Not in this graph.", confidence: "HIGH", confidence_reason: "nothing matches" };
  return undefined;
}
