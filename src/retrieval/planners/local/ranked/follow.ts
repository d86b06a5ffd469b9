import { unique } from "../../../../base/collections.js";
import type { Lead } from "../../../../query/ranking/leads/lead.js";
import { hitOf, walkedEdgeOf } from "../../../../query/tools/hits.js";
import type { Evidence, Tool } from "../../../../query/tools/tool.js";
import { call, type Move, type Reply } from "../../../loop/planner.js";

/** Follows a lead as a tool call, so that the loop bounds it and records what it showed. */
export function follow(lead: Lead): Generator<Move, Reply<Evidence>, Reply> {
  const { query, why } = lead;
  const tool: Tool<{ text?: string }, Evidence> = {
    name: query === undefined ? "read" : "follow",
    description: why,
    input: (z) => z.strictObject({ text: z.string().optional() }),
    ...(query !== undefined && { query: () => query }),
    run({ graph }): Evidence {
      const { read, walked, found } = lead.follow();
      const [sources, reached] = [unique(read), unique(found)];
      return {
        outcome: `read ${sources.length}, and reached ${reached.length}`,
        hits: unique([...sources, ...reached]).map((node) => hitOf(graph, node, 0)),
        read: sources.map(({ id }) => id),
        walked: unique(walked).map((edge) => walkedEdgeOf(graph, edge)),
      };
    },
    evidence: (evidence) => evidence,
  };
  return call(tool, query === undefined ? {} : { text: query }, why);
}
