import { plural } from "../../../../base/wording.js";
import { type FlowInput, type FlowResult, flowTool } from "../../../../query/analysis/flow.js";
import { endsNamedIn, readFlow } from "../../../../query/plans/flow.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

/** Below a reading that explains every word, and above one that takes a flow's words for a filter or for history. */
const EVIDENCE = 0.96;
/** The share of the question's words that a chain must have to be given at all, and as MEDIUM. */
const COVERED = { least: 0.3, likely: 0.5 };

export function flowPlans({ ontology, reading, mode }: PlannerContext): Plan[] {
  const subject = ontology.source.extracted ? readFlow(reading.words) : undefined;
  if (!subject) return [];
  const { from, to } = endsNamedIn(ontology.graph, reading.words);
  const said = [from[0] && `from ${from[0].title}`, to[0] && `to ${to[0].title}`].filter(Boolean).join(" ");
  const input = { text: subject, from: from.map(({ id }) => id), to: to.map(({ id }) => id), mode };
  const described = `the chain of calls ${said || `for: ${subject}`}`;
  return [{ type: "path", reading: described, evidence: EVIDENCE, unaccounted: [], run: () => follow(input) }];
}

async function* follow(input: FlowInput): Moves<Draft | undefined> {
  const reply = yield* call(flowTool, input, "the question asks how one thing leads to another");
  if (!reply.ok) return undefined;
  const { steps, exact, covered } = reply.output;
  const [first] = steps;
  if (!first || steps.length < 2 || (covered < COVERED.least && !input.from?.length)) return undefined;
  const files = new Set(steps.map(({ location }) => location?.path)).size;
  const missesEnd = !exact && !!input.from?.length && !!input.to?.length;
  return {
    answer: steps.map(({ node_id, score, depth, from, link, at, inferred }) => ({
      node_id,
      score,
      step: { depth, ...(from && { from, link }), ...(at && { at }), ...(inferred && { inferred }) },
    })),
    summary:
      `The chain starts at ${first.title}, and has ${plural(steps.length, "step")} in ${plural(files, "file")}.` +
      (missesEnd ? " No chain of resolved calls joins the two that the question names." : ""),
    ...confidenceOf(reply.output, missesEnd),
  };
}

function confidenceOf(
  { steps, exact, covered }: FlowResult,
  missesEnd: boolean,
): Pick<Draft, "confidence" | "confidence_reason"> {
  const inferred = steps.filter((step) => step.inferred).length;
  if (exact && !inferred)
    return { confidence: "HIGH", confidence_reason: "resolved calls join the two that are named" };
  const breaks = steps.filter(({ depth }) => depth === 0).length - 1;
  const reasons = [
    !exact && `the steps were chosen by the question's words, and have ${Math.round(100 * covered)}% of them`,
    inferred > 0 && `${plural(inferred, "step")} inferred`,
    breaks > 0 && "the chain has a break",
  ];
  const isLikely = covered >= COVERED.likely && !missesEnd;
  return { confidence: isLikely ? "MEDIUM" : "LOW", confidence_reason: reasons.filter(Boolean).join("; ") };
}
