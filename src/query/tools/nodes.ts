// `node`, for one reference or several.
import type { z } from "zod";
import { unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { type NodeInput, type NodeResult, nodeTool } from "./node.js";
import { objectSchema, type Tool } from "./tool.js";

export const MAX_NODES = 20;

export interface NodesInput extends Omit<NodeInput, "id"> {
  id: string | string[];
}

interface NodesResult {
  results: NodeResult[];
  /** With the reason for each reference that could not be read. */
  warnings: string[];
}

export const nodesTool: Tool<NodesInput, NodeResult | NodesResult> = {
  ...nodeTool,
  input(z): z.ZodType<NodesInput> {
    const schema = objectSchema(z, nodeTool);
    const id = z.union([z.string(), z.array(z.string()).min(1).max(MAX_NODES)]);
    const extended: z.ZodType = schema.extend({
      id: id.describe(`${schema.shape.id?.description} Or a list of them.`),
    });
    return extended as z.ZodType<NodesInput>;
  },
  async run(ontology, { id, ...rest }): Promise<NodeResult | NodesResult> {
    if (typeof id === "string") return nodeTool.run(ontology, { id, ...rest });
    const { done, failures } = await readEach(id, (one) => nodeTool.run(ontology, { id: one, ...rest }));
    return { results: done, warnings: unique([...failures, ...done.flatMap(({ warnings }) => warnings ?? [])]) };
  },
  evidence(output) {
    const each = ("results" in output ? output.results : [output]).map(nodeTool.evidence);
    return {
      outcome: each.map(({ outcome }) => outcome).join("; "),
      hits: each.flatMap(({ hits }) => hits),
      read: each.flatMap(({ read }) => read ?? []),
    };
  },
};

/** One bad reference does not cost the others. It is an error only when none can be read. */
export async function readEach<Read>(
  references: readonly string[],
  read: (reference: string) => Read | Promise<Read>,
): Promise<{ done: Read[]; failures: string[] }> {
  const done: Read[] = [];
  const failures: string[] = [];
  for (const reference of unique(references)) {
    try {
      done.push(await read(reference));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error.message);
    }
  }
  if (!done.length) throw new InputError(failures.join("\n"));
  return { done, failures };
}
