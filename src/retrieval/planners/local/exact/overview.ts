import { sum } from "../../../../base/collections.js";
import { plural } from "../../../../base/wording.js";
import { hitsIn, overviewTool } from "../../../../query/analysis/overview.js";
import { readOverview } from "../../../../query/plans/overview.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

export function overviewPlans({ ontology: { graph }, reading: { words } }: PlannerContext): Plan[] {
  const folder = readOverview(graph, words);
  if (folder === undefined) return [];
  const name = folder || graph.repo;
  const reading = `an overview of ${name}`;
  return [{ type: "overview", reading, evidence: 1, unaccounted: [], run: () => survey(folder, name) }];
}

async function* survey(folder: string, name: string): Moves<Draft | undefined> {
  const reply = yield* call(overviewTool, { folder }, "the question asks how the whole is put together");
  if (!reply.ok || !reply.output.parts.length) return undefined;
  const { files, ...overview } = reply.output;
  const { parts } = overview;
  const rest = files - sum(parts.map((part) => part.files));
  return {
    answer: hitsIn(overview).map(({ node_id, why, excerpt_cite }) => ({ node_id, why, place: excerpt_cite, score: 1 })),
    overview,
    summary:
      `${name} has ${plural(files, "source file")}, tests and examples aside, in ${plural(parts.length, "main part")}` +
      `${rest ? `, with ${rest} in smaller ones` : ""}.`,
    confidence: "MEDIUM",
    confidence_reason: "the parts are found from the imports, and the authors may draw the lines elsewhere",
  };
}
