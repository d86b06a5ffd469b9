// Questions that a tool answers from the graph's structure: what a change affects, and who owns a route.
import { roleOf } from "../../../index/graph/roles.js";
import { impactTool } from "../../../query/analysis/impact.js";
import { ownershipTool } from "../../../query/analysis/ownership.js";
import { call, type Moves, type PlannerContext } from "../../loop/planner.js";
import type { Board } from "./board.js";

const CLOSURE_ROWS = 100;
/** What lying in the closure adds to a node's score, and the share of that which each further hop keeps. */
const DEPENDENT = 0.2;
/** Code is what breaks, and it seldom has the subject's name in its own text to score by. */
const DEPENDENT_CODE = 1.6;
const SUBJECT = 1;
const MENTIONED = 0.2;
const HOP_DECAY = 0.7;
/** The share that is left when the subject is the best hit, and not something that the question names. */
const GUESSED_SUBJECT = 0.4;
const OWNING = 0.8;

/** Adds what the tool found to the board, and returns a sentence on it for the summary. */
export async function* analyse(context: PlannerContext, board: Board): Moves<string | undefined> {
  const { intent, anchors } = context.reading;
  if (intent !== "impact" && intent !== "ownership") return undefined;
  const named = anchors
    .filter(({ deliberate }) => deliberate)
    .flatMap(({ within }) => within.filter((node, i) => i === 0 || roleOf(node) !== "finding"));
  const [subject] = named.length ? named : board.ranked().map(({ node }) => node);
  if (!subject) return undefined;
  const credit = (id: string, bonus: number, because: string): void => {
    const node = context.ledger.entry(id)?.node;
    if (node) board.credit(node, bonus, because);
  };

  if (intent === "ownership") {
    const reply = named.length
      ? yield* call(ownershipTool, { subject: subject.id }, "the question asks who owns it")
      : undefined;
    if (!reply?.ok) return undefined;
    for (const { node_id, role } of reply.output.results)
      credit(node_id, role === "consumer" ? MENTIONED : OWNING, `its ${role}`);
    const owners = new Set(reply.output.code_owners?.flatMap((entry) => entry.owners));
    return owners.size ? `CODEOWNERS names ${[...owners].join(", ")}.` : "No CODEOWNERS entry is known for it.";
  }

  const why = named.length
    ? "the question asks what a change affects"
    : "the best hit is the likeliest subject of the change";
  const subjects = named.length ? named : [subject];
  const reply = yield* call(impactTool, { subject: subjects.map(({ id }) => id), limit: CLOSURE_ROWS }, why);
  if (!reply.ok) return undefined;
  const { results, mentions, total } = reply.output;
  const sureness = named.length ? 1 : GUESSED_SUBJECT;
  for (const { id } of named) credit(id, SUBJECT, "is what changes");
  for (const { node_id, hop, label } of results) {
    const worth = label === "CodeNode" || label === "Test" ? DEPENDENT_CODE : DEPENDENT;
    credit(
      node_id,
      sureness * worth * HOP_DECAY ** (hop - 1),
      hop === 1 ? "depends on it" : `depends on it, ${hop} hops away`,
    );
  }
  for (const { node_id, hop } of mentions.results)
    credit(node_id, sureness * MENTIONED * HOP_DECAY ** (hop - 1), "rests on it by a mention");
  return named.length
    ? `${total} depend on it and ${mentions.total} more mention it; \`impact\` lists them all.`
    : undefined;
}
