// The tool through which a model answers. The runner checks what it claims.
import type { z } from "zod";
import type { Zod } from "../../query/tools/tool.js";
import { isFields } from "../../sources/substrate/fields.js";
import { PROBLEMS, suggestionSchema } from "../feedback/suggestion.js";
import type { Claim, Draft } from "../loop/planner.js";
import type { Confidence } from "../loop/retrieval.js";
import type { Run } from "../loop/run.js";
import { claimedId, exactClaim } from "./claims.js";

interface FinishInput {
  answer: (string | Claim)[];
  keep_findings?: boolean;
  related?: string[];
  summary: string;
  confidence: Confidence;
  confidence_reason?: string;
  filter?: string;
  suggestions?: unknown[];
}

export const finishTool = {
  name: "finish",
  description:
    "Ends the retrieval with your answer. Each id must have been returned in this retrieval, and each quote must be " +
    "in its node; if not, the answer comes back with the reason.",
  input(z: Zod): z.ZodObject & z.ZodType<FinishInput> {
    const claim = z.object({
      node_id: z.string(),
      why: z.string().optional().describe("How it answers, in a few words."),
      quote: z.string().max(1000).optional().describe("Words of the node, unchanged, that carry the answer."),
    });
    return z.strictObject({
      answer: z
        .array(z.union([z.string(), claim]))
        .describe("The nodes that answer, best first, as ids or with a quote. Empty when the graph lacks the subject."),
      keep_findings: z
        .boolean()
        .optional()
        .describe("True adds the first findings' whole answer after yours, so that you need not repeat a long set."),
      related: z.array(z.string()).optional().describe("Ids of the next best, for context."),
      summary: z.string().trim().min(1).describe("The answer in a few plain sentences, with what remains unknown."),
      confidence: z.enum(["HIGH", "MEDIUM", "LOW"]),
      confidence_reason: z.string().optional().describe("Why that level, in a clause."),
      filter: z.string().optional().describe("Only when the answer is a whole set: its condition, in words."),
      suggestions: z.array(suggestionSchema(z)).optional().describe("Defects of the ontology that hindered you."),
    });
  },
};

/** The same, in fewer words, for the text view. */
export const briefFinishTool = {
  name: finishTool.name,
  description: "Ends a retrieval with your answer, which is checked against what the tools returned.",
  input(z: Zod): z.ZodObject {
    const claim = z.object({ node_id: z.string(), quote: z.string().optional(), why: z.string().optional() });
    const suggestion = z.object({
      node_id: z.string(),
      observed_problem: z.enum(PROBLEMS),
      target: z.string().optional(),
      evidence: z.string(),
      suggested_refinement: z.string(),
    });
    return z.strictObject({
      answer: z.array(z.union([z.string(), claim])).describe("path:line or ids, best first. Empty when it is absent."),
      keep_findings: z.boolean().optional().describe("Adds the first findings' whole answer."),
      related: z.array(z.string()).optional(),
      summary: z.string(),
      confidence: z.enum(["HIGH", "MEDIUM", "LOW"]),
      confidence_reason: z.string().optional(),
      filter: z.string().optional().describe("For a whole set: its condition, in words."),
      suggestions: z.array(suggestion).optional().describe("Defects of the ontology that hindered you."),
    });
  },
};

/** `hints` give the nearest text for each quotation that will be rejected. */
export function draftOfFinish(run: Run, input: FinishInput, findings: Draft): { draft: Draft; hints: string[] } {
  const exact = input.answer.map((item) => exactClaim(run, typeof item === "string" ? { node_id: item } : item));
  const kept = input.keep_findings ? findings : undefined;
  const draft = {
    answer: [...exact.map(({ claim }) => claim), ...(kept?.answer ?? [])],
    related: (input.related ?? []).map((id) => ({ node_id: claimedId(run, id) })),
    summary: input.summary,
    confidence: input.confidence,
    confidence_reason: input.confidence_reason?.trim().replace(/\.$/, "") || "the model's own judgement",
    filter: input.filter || kept?.filter,
    suggestions: input.suggestions?.map((suggestion) => exactSuggestion(run, suggestion)),
  };
  const hints = exact.flatMap(({ claim, nearest }) =>
    nearest ? `The nearest text in "${claim.node_id}" is: ${nearest}` : [],
  );
  return { draft, hints };
}

function exactSuggestion(run: Run, suggestion: unknown): unknown {
  if (!isFields(suggestion) || typeof suggestion.node_id !== "string") return suggestion;
  const { node_id, quote, target } = suggestion;
  const { claim } = exactClaim(run, { node_id, quote: typeof quote === "string" ? quote : undefined });
  return { ...suggestion, ...claim, ...(typeof target === "string" && { target: claimedId(run, target) }) };
}
