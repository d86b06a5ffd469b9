// A suggestion for whoever maintains the ontology. Feedback files hold these names: add to them, rename nothing.
import type { z } from "zod";
import { digest } from "../../base/digest.js";
import type { Zod } from "../../query/tools/tool.js";
import type { Confidence } from "../loop/retrieval.js";

export const PROBLEMS = [
  "thin-sidecar",
  "mis-description",
  "stale-finding",
  "weak-embed-text",
  "missing-edge",
] as const;
/** Only the host raises `missing-node`, since it has no node that a planner's claim could be checked against. */
type ObservedProblem = (typeof PROBLEMS)[number] | "missing-node";

/** In one retrieval. */
export const MAX_SUGGESTIONS = 3;

/** A suggestion as a planner or a detector puts it forward, before the host has checked it. */
export interface Proposal {
  node_id: string;
  observed_problem: ObservedProblem;
  /** What else it is about: the other end of a missing edge, or the code that is gone. */
  target?: string;
  evidence: string;
  /** Words of the node that show the problem. */
  quote?: string;
  suggested_refinement: string;
  /** By default the file that has the node's text. */
  file_to_change?: string;
  returned_for_query?: string;
  retriever_confidence?: Confidence;
}

/** A suggestion as a feedback file holds it. Files written by other programs may lack any field that is optional. */
export interface Suggestion {
  id: string;
  node_id: string;
  /** One of the six in what this program writes; as written in any other file. */
  observed_problem: string;
  target?: string;
  evidence: string;
  suggested_refinement: string;
  /** Relative to `lineage/{repo}/`. It may not exist yet. */
  file_to_change?: string;
  returned_for_query?: string;
  retriever_confidence?: string;
  /** Of the node's title and text when the suggestion was made. */
  node_digest?: string;
}

export function suggestionSchema(z: Zod): z.ZodType<Proposal> {
  const text = (description: string): z.ZodString => z.string().trim().min(1).describe(description);
  return z.object({
    node_id: text("The exact id of the node that has the defect. A tool must have returned it in this retrieval."),
    observed_problem: z
      .enum(PROBLEMS)
      .describe(
        "thin-sidecar: it says next to nothing. mis-description: it disagrees with its code. " +
          "stale-finding: it is about code that is gone or has changed. weak-embed-text: only rewording found it. " +
          "missing-edge: only a mention or a broken reference supplied a link.",
      ),
    target: text("For missing-edge, the exact id of the node at the other end.").optional(),
    evidence: text("What this retrieval met, and how it hindered the answer."),
    quote: text("Words of the node, exactly, that show the problem. They are checked.").optional(),
    suggested_refinement: text("What the maintainer should change."),
    returned_for_query: text("The query that returned the node.").optional(),
    retriever_confidence: z.enum(["HIGH", "MEDIUM", "LOW"]).optional(),
  });
}

/** Decisions refer to it, so it cannot change. */
export function suggestionId(node_id: string, problem: string, target: string = ""): string {
  return `S-${digest(JSON.stringify([node_id, problem, target])).slice(0, 10)}`;
}
