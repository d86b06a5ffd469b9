import { type Brief, call, type Draft, type Moves } from "../../loop/planner.js";
import { nodeTool } from "../../tools/node.js";
import { searchTool } from "../../tools/search.js";

/** Investigates for at most `iterations`, and returns its draft without finishing, so that another planner can go on. */
export async function* investigate(brief: Brief, _iterations: number = Infinity): Moves<Draft> {
  const found = yield* call(
    searchTool,
    { text: brief.reading.subject, limit: 20, mode: brief.mode },
    "the question as asked",
  );
  const hits = found.ok ? found.output.results : [];
  for (const { node_id } of hits.slice(0, 3)) yield* call(nodeTool, { id: node_id }, "one of the best hits");
  return {
    answer: hits.slice(0, 3),
    related: hits.slice(3),
    summary: `${hits.length} hits.`,
    confidence: "LOW",
    confidence_reason: "one search",
  };
}

export async function* localPlanner(brief: Brief): Moves {
  yield { type: "finish", draft: yield* investigate(brief) };
}
