import { unique } from "../../../../base/collections.js";
import { ownershipTool } from "../../../../query/analysis/ownership.js";
import { readSubject } from "../../../../query/plans/change.js";
import { call, type Draft, type Moves, type PlannerContext } from "../../../loop/planner.js";
import type { Plan } from "./plan.js";

export function ownershipPlans({ ontology, reading: { words } }: PlannerContext): Plan[] {
  const asked = readSubject(ontology, words, "ownership");
  const subject = asked?.subjects[0];
  if (!subject) return [];
  const { evidence, unaccounted } = asked;
  const [only, ...others] = subject.nodes;
  const typed = only && !others.length ? only.id : subject.name;
  return [{ type: "ownership", reading: `who owns ${subject.name}`, evidence, unaccounted, run: () => owners(typed) }];
}

async function* owners(subject: string): Moves<Draft | undefined> {
  const reply = yield* call(ownershipTool, { subject }, "the question asks who owns it");
  if (!reply.ok) return undefined;
  const { results, code_owners, subject: found } = reply.output;
  const withRole = (...roles: string[]) =>
    roles.flatMap((role) =>
      results.filter((row) => row.role === role && !row.stub).map(({ node_id }) => ({ node_id, why: `its ${role}` })),
    );
  const owning = withRole("handler", "holder", "contract");
  const answer = owning.length ? owning : found.nodes.filter(({ stub }) => !stub).map(({ node_id }) => ({ node_id }));
  if (!answer.length) return undefined;
  const names = unique(code_owners?.flatMap((entry) => entry.owners) ?? []);
  return {
    answer,
    related: withRole("consumer"),
    summary: names.length
      ? `CODEOWNERS names ${names.join(", ")} for ${found.name}.`
      : `No CODEOWNERS entry is known for ${found.name}. This is the code that holds it.`,
    confidence: names.length ? "HIGH" : "MEDIUM",
    confidence_reason: names.length ? "the repository declares it" : "the repository names no owner",
  };
}
