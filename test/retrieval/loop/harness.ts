import { nodeTool } from "../../../src/query/tools/node.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { conclude } from "../../../src/retrieval/library/retrieve.js";
import { Run } from "../../../src/retrieval/loop/run.js";
import { runPlanner } from "../../../src/retrieval/loop/runner.js";
import { graphWorkspace } from "../../support/ontology.js";

/** Each has a word of its own, `topicN`, so that searching for it adds evidence. */
export const NOTES = Array.from({ length: 30 }, (_, i) => ({
  id: `N-${i}`,
  label: "Note",
  title: `Note ${i}`,
  text: `The lantern hangs here. It is about topic${i}.`,
}));
export const notesWorkspace = (files) => graphWorkspace(NOTES, [["N-0", "CALLS", "ghost"]], files);

export const use = (tool, input) => ({ type: "call", tool, input, why: "to test" });
export const search = (text) => use(searchTool, { text });
export const read = (id) => use(nodeTool, { id });
const draft = (claims) => ({
  answer: claims.map((claim) => (typeof claim === "string" ? { node_id: claim } : claim)),
  summary: "",
  confidence: "HIGH",
  confidence_reason: "the planner says so",
});
export const propose = (...claims) => ({ type: "propose", draft: draft(claims) });
export const finish = (...claims) => ({ type: "finish", draft: draft(claims) });

export async function play(ontology, planner, options = {}) {
  const run = new Run(ontology, "Where is the lantern?", options);
  try {
    return await conclude(run, "local", await runPlanner(run, planner), options);
  } finally {
    run.release();
  }
}

/** Makes these moves, then those of `next` for ever. A function among the moves is awaited instead. */
export const scripted = (moves, next) =>
  async function* (context) {
    for (const move of moves) {
      if (typeof move === "function") await move(context);
      else yield move;
    }
    for (let i = 0; next; i++) yield next(i, context);
  };
