// The endpoints that traces and logs show, or do not. The local planner calls it.
import { compareText } from "../../base/collections.js";
import { isTestPath } from "../../base/path-kinds.js";
import { plural } from "../../base/wording.js";
import { hitOf } from "./hits.js";
import type { Hit } from "./results.js";
import type { Tool } from "./tool.js";

export interface ObservedInput {
  which: "never" | "seen" | "errors";
  method?: string;
  /** Only routes that start so. */
  under?: string;
  /** A day, as `2024-03-01`. What was last seen before it counts as never seen. */
  since?: string;
}

export const observedTool: Tool<ObservedInput, { results: Hit[]; among: number }> = {
  name: "observed",
  description:
    "The endpoints that were never called, were called, or failed, in the traces and logs; the busiest first.",
  input: (z) =>
    z.strictObject({
      which: z.enum(["never", "seen", "errors"]),
      method: z.string().optional(),
      under: z.string().optional(),
      since: z.iso.date().optional(),
    }),
  run({ graph, observations }, { which, method, under = "", since = "" }): { results: Hit[]; among: number } {
    const hits = observations
      .endpoints()
      .filter(
        ({ route, method: own = "ANY" }) =>
          route.startsWith(under) && (!method || [method, "ANY"].includes(own.toUpperCase())),
      )
      .flatMap(({ id }) => graph.byId(id) ?? [])
      .filter(({ location }) => !isTestPath(location?.path ?? ""))
      .map((node) => hitOf(graph, node, 1));
    const countOf = ({ observed }: Hit): number => {
      if (!observed || observed.last_seen < since) return 0;
      return which === "errors" ? observed.error_count : observed.count;
    };
    const results = hits.filter((hit) => (which === "never" ? countOf(hit) === 0 : countOf(hit) > 0));
    results.sort((a, b) => countOf(b) - countOf(a) || compareText(a.node_id, b.node_id));
    return { results, among: hits.length };
  },
  evidence: ({ results, among }) => ({
    outcome: `${results.length} of ${plural(among, "endpoint")}`,
    hits: results,
    exhaustive: true,
  }),
};
