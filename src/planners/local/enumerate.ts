import { type Brief, call, type Draft, type Moves } from "../../loop/planner.js";
import type { SetReading } from "../../question/sets/read.js";
import type { Ranking } from "../../search/ranking.js";
import { listTool } from "../../tools/list.js";

/** Far more than anyone reads, and few enough to cite. A larger set says that it was cut. */
const MAX_SET = 5000;

/** Answers a set question with every node that passes its filter. */
export async function* enumerate(
  brief: Brief,
  { filter, byWords }: SetReading,
  ranking: Ranking,
): Moves<Draft | undefined> {
  const reply = yield* call(
    listTool,
    { ...filter, limit: MAX_SET },
    "the question asks for a set, which is a filter and not a ranking",
  );
  if (!reply.ok) return undefined;
  const { results, total, more } = reply.output;
  const relevance = (id: string): number => ranking.scores[brief.ledger.entry(id)?.node.index ?? -1] ?? 0;
  const ids = results.map(({ node_id }) => node_id);
  const count = total === 1 ? "1 node passes" : `${total || "No"} ${total ? "nodes pass" : "node passes"}`;
  return {
    answer: (byWords ? ids.sort((a, b) => relevance(b) - relevance(a)) : ids).map((node_id) => ({ node_id, score: 1 })),
    filter: reply.output.filter,
    summary: `${count} the filter: ${reply.output.filter}.${more ? ` The first ${MAX_SET} are here; \`list --offset ${more.offset}\` gives the rest.` : ""}`,
    confidence: byWords || more ? "MEDIUM" : "HIGH",
    confidence_reason: byWords
      ? "part of the filter is words, and a node may say the same in others"
      : "every node was tested against the filter",
  };
}
