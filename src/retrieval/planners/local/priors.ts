// How much a kind of node is worth to a kind of question, against 1 for the kind that is asked for.
import type { GraphNode } from "../../../index/graph/model.js";
import { roleOf } from "../../../index/graph/roles.js";
import { asksFor, sideWeights } from "../../../index/search/side-files.js";
import type { PlannerContext } from "../../loop/planner.js";

/** A finding, when the question asks for a place in the code; and when it asks what a change affects. */
const OFF_ROLE = 0.7;
const IMPACT_FINDING = 0.8;
/** Anything but a finding, when the question is a report. */
const REPORT_OFF_ROLE = 0.5;
/** A gap in the docs or the tests, or a section of a sidecar, repeats a defect, and is not the record of that defect. */
const SIDE_FINDING = 0.85;
/** A feature gathers everything on its subject, so it is the best place to start. */
const FEATURE = 1.15;
/** The methods of a class that changes have its name, and are the change itself, not what it affects. */
const PART_OF_SUBJECT = 0.15;

const ASKS_FOR_CODE =
  /\b(?:class(?:es)?|methods?|functions?|services?|controllers?|components?|modules?|jobs?|handlers?|code)\b/i;
const ASKS_FOR_FINDINGS = /\b(?:findings?|issues?|bugs?|problems?|risks?|gaps?|wrong|why)\b/i;

export type Priors = Record<"role" | "side", (node: GraphNode) => number>;

export function priorsFor({ question, reading: { intent, anchors }, ontology }: PlannerContext): Priors {
  const wantsPlace =
    intent === "locate" || intent === "ownership" || (intent === "general" && ASKS_FOR_CODE.test(question));
  const finding = intent === "impact" ? IMPACT_FINDING : wantsPlace && !ASKS_FOR_FINDINGS.test(question) ? OFF_ROLE : 1;
  const other = intent === "report" ? REPORT_OFF_ROLE : 1;
  const byLabel = new Map([
    ["DocGap", asksFor("document", question) ? 1 : SIDE_FINDING],
    ["TestGap", asksFor("test", question) ? 1 : SIDE_FINDING],
    ["Feature", intent === "locate" || intent === "impact" ? FEATURE : 1],
  ]);
  const changing = intent === "impact" ? anchors.filter(({ deliberate }) => deliberate) : [];
  const inside = new Set(
    changing.flatMap(({ within }) => within.slice(1).filter(({ location }) => location?.end_line)),
  );
  const weightOf = (node: GraphNode): number => {
    if (inside.has(node)) return PART_OF_SUBJECT;
    const isSection = node.labels[0] === "Finding" && node.id.endsWith(`#${node.kind}`);
    return isSection ? SIDE_FINDING : (byLabel.get(node.labels[0]) ?? 1);
  };
  return {
    role: (node) => weightOf(node) * (roleOf(node) === "finding" ? finding : other),
    // A test or a page that rests on what changes is affected like anything else.
    side: intent === "impact" ? () => 1 : sideWeights(ontology.graph, question),
  };
}
