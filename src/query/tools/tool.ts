import type { z } from "zod";
import { InputError } from "../../base/errors.js";
import type { Ontology } from "./ontology.js";
import type { Hit, Mode, SearchMode, WalkedEdge } from "./results.js";

export type Zod = typeof z;

/** What a call showed its caller. The loop's ledger is made of these. */
export interface Evidence {
  /** In a few words, for the trace. */
  outcome: string;
  hits: Hit[];
  /** Ids of the nodes whose text was returned. */
  read?: string[];
  walked?: WalkedEdge[];
  /** True when the hits are every node that passes a filter or lies in a closure, and not merely the best. */
  exhaustive?: boolean;
  mode?: SearchMode;
}

/** Each tool is defined once. The command line, the library, MCP and both planners all run these. */
export interface Tool<Input, Output> {
  name: string;
  description: string;
  /** Takes zod as an argument, so that the local planner, whose input is typed, never has to load it. */
  input(z: Zod): z.ZodType<Input>;
  run(ontology: Ontology, input: Input): Output | Promise<Output>;
  evidence(output: Output): Evidence;
  /** Present when a call is a new query, which opens an iteration. */
  query?(input: Input): string;
}

export type AnyTool = Tool<unknown, unknown>;

/** Validates input that comes from a model or another program. */
export async function parseInput<Input>(
  tool: Pick<Tool<Input, unknown>, "name" | "input">,
  raw: unknown,
): Promise<Input> {
  const { z } = await import("zod");
  const parsed = tool.input(z).safeParse(raw);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new InputError(`Bad input for ${tool.name}: ${faults.join("; ")}.`);
}

export interface Paging {
  limit?: number;
  offset?: number;
}

export function pagingShape(z: Zod, limit: number): Record<keyof Paging, z.ZodOptional<z.ZodInt>> {
  return {
    limit: z.int().min(1).optional().describe(`How many to return; ${limit} by default.`),
    offset: z.int().min(0).optional().describe("How many to skip. A cut result gives the next offset."),
  };
}

export function modeSchema(z: Zod): z.ZodType<Mode | undefined> {
  return z
    .enum(["lexical", "semantic", "hybrid"])
    .optional()
    .describe("Hybrid by default, where embeddings are built.");
}

/** A tool's schema, as one that can be extended. */
export function objectSchema(z: Zod, tool: Pick<AnyTool, "name" | "input">): z.ZodObject {
  const schema = tool.input(z);
  if (schema instanceof z.ZodObject) return schema;
  throw new TypeError(`The input of ${tool.name} is not an object.`);
}
