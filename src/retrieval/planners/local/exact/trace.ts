import { plural } from "../../../../base/wording.js";
import { traceTool } from "../../../../query/analysis/trace.js";
import { readPastedQuestion } from "../../../../query/pasted/paste.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

/** A reading that explains every word of a question goes first: "who calls X" may quote a message too. */
const MESSAGE_EVIDENCE = 0.9;

export function tracePlans({ ontology, question }: PlannerContext): Plan[] {
  const paste = readPastedQuestion(ontology.graph, question);
  if (!paste) return [];
  const [reading, evidence] = paste.frames.length
    ? ["a stack trace, whose frames are wanted", 1]
    : ["a program's message, whose source is wanted", MESSAGE_EVIDENCE];
  return [{ type: "trace", reading, evidence, unaccounted: [], run: () => locate(question) }];
}

async function* locate(text: string): Moves<Draft | undefined> {
  const reply = yield* call(traceTool, { text }, "the question is a program's output");
  const { results = [], doubt } = reply.ok ? reply.output : {};
  const [first] = results;
  if (!first) return undefined;
  const frames = results.filter(({ role }) => role === "frame").length;
  const where = `${first.title}, at ${first.place ?? first.location?.path}`;
  return {
    answer: results.map(({ node_id, why, place }, i) => ({ node_id, why, place, score: 1 / (1 + i) })),
    summary: frames
      ? `The trace has ${plural(frames, "frame")} in this repository. The innermost is ${where}.`
      : `The message is written in ${where}.`,
    confidence: doubt ? "MEDIUM" : "HIGH",
    confidence_reason: doubt ?? (frames ? "the code bears out the innermost frame" : "one file has the whole string"),
  };
}
