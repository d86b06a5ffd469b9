// The server's tools. Clients rely on these names and inputs: add to them, rename nothing.
import { z } from "zod";
import { digest } from "../../base/digest.js";
import { finishTool } from "../../retrieval/agent/finish.js";
import { AGENT_TOOLS, agentSchema } from "../../retrieval/agent/tools.js";
import { viewSchema } from "../../retrieval/agent/view.js";
import type { McpHandlers } from "./handlers.js";

interface McpTool {
  name: string;
  description: string;
  schema: z.ZodType;
  /** False for those that may leave a feedback file. */
  readOnly: boolean;
  /** The input has passed `schema`. */
  serve(handlers: McpHandlers, input: unknown, signal: AbortSignal): Promise<object>;
}

interface Definition<Input> extends Omit<McpTool, "schema" | "serve"> {
  schema: z.ZodType<Input>;
  serve(handlers: McpHandlers, input: Input, signal: AbortSignal): Promise<object>;
}

const define = <Input>(tool: Definition<Input>): McpTool => tool;

const repo = z
  .string()
  .optional()
  .describe('The folder under lineage/. Needed only when there are several. `retrieve` and `search` also take "all".');
const retrievalId = z.string().describe("From `begin`.");
const asking = {
  question: z.string().describe("The question, verbatim."),
  repo,
  feedback: z.boolean().optional().describe("False leaves no suggestions in retrieval-feedback/."),
};
const showing = {
  view: viewSchema(z),
  limit: z.int().min(1).optional().describe("At most this many answers in the reply."),
  offset: z.int().min(0).optional().describe("For the rest of a long answer, repeat the call with `more.offset`."),
};

export const MCP_TOOLS: readonly McpTool[] = [
  define({
    name: "retrieve",
    description:
      "Answers a question about the codebase from its ontology, with citations: the whole loop of searching, reading " +
      "and walking in one call. The first choice. An empty answer means that the graph lacks the subject.",
    schema: z.strictObject({
      ...asking,
      ...showing,
      revision: z.string().optional().describe("Fail unless the graph was indexed at this commit."),
    }),
    readOnly: false,
    serve: (handlers, input, signal) => handlers.retrieve(input, signal),
  }),
  ...AGENT_TOOLS.map((entry) =>
    define({
      name: entry.tool.name,
      description: entry.tool.description,
      schema: agentSchema(z, entry).safeExtend({
        repo,
        retrieval_id: z
          .string()
          .optional()
          .describe("After `begin`, always pass its id, or nothing here can be cited."),
      }),
      readOnly: true,
      serve: (handlers, input) => handlers.look(entry, input),
    }),
  ),
  define({
    name: "begin",
    description:
      "Starts a retrieval that you drive yourself, of ten iterations at most. Returns a retrieval_id for the other " +
      "tools, the project's guidance, and the first findings of a local pass. End it with `finish`.",
    schema: z.strictObject(asking),
    readOnly: true,
    serve: (handlers, input) => handlers.begin(input),
  }),
  define({
    name: finishTool.name,
    description: `${finishTool.description} Returns the cited result.`,
    schema: z.strictObject({ retrieval_id: retrievalId, ...finishTool.input(z).shape, ...showing }),
    readOnly: false,
    serve: (handlers, input) => handlers.finish(input),
  }),
];

/** Changes when a tool's name or input does, so that a client's stale idea of them can be told. */
export function toolSchemaDigest(): string {
  return digest(JSON.stringify(MCP_TOOLS.map(({ name, schema }) => [name, z.toJSONSchema(schema, { io: "input" })])));
}
