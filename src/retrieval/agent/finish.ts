// The tool through which a model answers. The runner checks what it claims.
import type { z } from "zod";
import type { Zod } from "../../query/tools/tool.js";
import { suggestionSchema } from "../feedback/suggestion.js";
import type { Claim, Draft } from "../loop/planner.js";
import type { Confidence } from "../loop/retrieval.js";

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

export function draftOf(input: FinishInput, findings: Draft): Draft {
  const claims = (items: (string | Claim)[] = []): Claim[] =>
    items.map((item) => (typeof item === "string" ? { node_id: item } : item));
  const kept = input.keep_findings ? findings : undefined;
  return {
    answer: [...claims(input.answer), ...(kept?.answer ?? [])],
    related: claims(input.related),
    summary: input.summary,
    confidence: input.confidence,
    confidence_reason: input.confidence_reason?.trim().replace(/\.$/, "") || "the model's own judgement",
    filter: input.filter || kept?.filter,
    suggestions: input.suggestions,
  };
}
