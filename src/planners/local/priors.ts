// How much a kind of node is worth to a kind of question.
import type { GraphNode } from "../../graph/model.js";
import { type Role, roleOf } from "../../graph/roles.js";
import type { Reading } from "../../question/reading.js";

// Against 1 for the kind of node that is asked for. Results move by under 0.01 for any value within 0.2 of these.
/** A finding, when the question asks where something is; and when it asks what a change affects. */
const OFF_ROLE = 0.7;
const IMPACT_FINDING = 0.8;
/** Anything but a finding, when the question is a report. */
const REPORT_OFF_ROLE = 0.5;
const SIDE_FINDING = 0.85;
const FEATURE = 1.15;
/** Tests, examples and inventory; and the documents beside the code. */
const SIDE_FILE = 0.4;
const SOURCE_DOCUMENT = 0.6;

const ASKS_FOR: Partial<Record<Role, RegExp>> = {
  code: /\b(?:class(?:es)?|methods?|functions?|services?|controllers?|components?|modules?|jobs?|handlers?|code)\b/i,
  finding: /\b(?:findings?|issues?|bugs?|problems?|risks?|gaps?|wrong|why)\b/i,
  test: /\b(?:tests?|tested|testing|specs?|examples?|benchmarks?)\b/i,
  document: /\b(?:docs?|documentation|documented|readme|guide|manual|changelog)\b/i,
  inventory: /\b(?:dockerfile|makefile|licen[sc]e|workflow|script|yaml|json|xml|sql|migration)s?\b/i,
};

export function priorsFor(question: string, { intent }: Reading): (node: GraphNode) => number {
  const asked = (role: Role): boolean => intent !== "report" && ASKS_FOR[role]?.test(question) === true;
  const unless = (role: Role, weight: number): number => (asked(role) ? 1 : weight);
  const other = intent === "report" ? REPORT_OFF_ROLE : 1;
  const weights: Record<Role, number> = {
    finding:
      intent === "locate" || intent === "ownership" || (intent === "general" && asked("code"))
        ? unless("finding", OFF_ROLE)
        : intent === "impact"
          ? IMPACT_FINDING
          : 1,
    code: other,
    description: other,
    test: other * unless("test", SIDE_FILE),
    inventory: other * unless("inventory", SIDE_FILE),
    document: other * unless("document", SOURCE_DOCUMENT),
  };
  // A gap in the docs or the tests repeats the defect that it is about, and is not the record of that defect.
  const byLabel: Record<string, number> = {
    DocGap: ASKS_FOR.document?.test(question) ? 1 : SIDE_FINDING,
    TestGap: ASKS_FOR.test?.test(question) ? 1 : SIDE_FINDING,
    Feature: intent === "locate" || intent === "impact" ? FEATURE : 1,
  };
  return (node) => {
    const role = roleOf(node);
    // A document with no place in the source is the ontology's own prose, and not a page beside the code.
    return (
      (Object.hasOwn(byLabel, node.labels[0]) ? (byLabel[node.labels[0]] as number) : 1) *
      weights[role === "document" && !node.location ? "description" : role]
    );
  };
}
