// The tools that a model may call. The MCP server and the Claude planner both serve this one table.
import type { z } from "zod";
import { InputError } from "../../base/errors.js";
import { DEFAULT_BUDGET } from "../../query/analysis/bundle.js";
import { dedupTool } from "../../query/analysis/dedup.js";
import { hasConditions } from "../../query/tools/filter.js";
import { nodeTool } from "../../query/tools/node.js";
import type { SearchInput } from "../../query/tools/search.js";
import type { AnyTool, Paging, Tool, Zod } from "../../query/tools/tool.js";
import { traverseTool } from "../../query/tools/traverse.js";
import { type FreshList, type FreshSearch, freshListTool, freshSearchTool } from "../freshness/look.js";
import { freshBundleTool, freshImpactTool, freshOwnershipTool } from "../freshness/tools.js";
import { MAX_RESULT_BYTES } from "./size.js";
import { type View, viewSchema } from "./view.js";

/** More rows than this, or a larger bundle, never fit in a reply. */
const MAX_ROWS = 400;
const MAX_BUNDLE_TOKENS = 11_000;
const USUAL_NODE_CHARACTERS = 12_000;

export interface AgentInput extends Paging {
  why?: string;
  view?: View;
  text?: string;
  budget?: number;
}

export interface AgentTool {
  tool: AnyTool;
  /** The input that sets the size of its result, and the value to try first. It is lowered until the reply fits. */
  size?: { key: "limit" | "budget"; first(input: AgentInput): number };
  /** True when `view` is the tool's own input, and not the choice between compact and full. */
  ownsView?: true;
}

const searchOrListTool: Tool<Partial<SearchInput>, FreshSearch | FreshList> = {
  name: freshSearchTool.name,
  description: `${freshSearchTool.description} With filters and no text, lists every node that passes, with the total: use that for a set.`,
  input: (z) => objectSchema(z, freshSearchTool).partial(),
  query: (input) => (input.text ? freshSearchTool.query?.({ text: input.text }) : freshListTool.query?.(input)) ?? "",
  run(ontology, { text, mode, boost, ...listing }) {
    if (text) return freshSearchTool.run(ontology, { text, mode, boost, ...listing });
    if (hasConditions(listing)) return freshListTool.run(ontology, listing);
    throw new InputError('Give `text`, a filter, or both. To list every node, use "labels": ["*"].');
  },
  evidence: (output) => ("match" in output ? freshSearchTool.evidence(output) : freshListTool.evidence(output)),
};

const rows = (usual: (input: AgentInput) => number): AgentTool["size"] => ({
  key: "limit",
  first: (input) => Math.min(input.limit ?? usual(input), MAX_ROWS),
});

function nodeCharacters({ limit, view }: AgentInput): number {
  return Math.min(limit ?? (view === "full" ? Infinity : USUAL_NODE_CHARACTERS), MAX_RESULT_BYTES);
}

export const AGENT_TOOLS: readonly AgentTool[] = [
  { tool: searchOrListTool, size: rows(({ text }) => (text ? 10 : 50)) },
  { tool: nodeTool, size: { key: "limit", first: nodeCharacters } },
  { tool: traverseTool, size: rows(() => 50) },
  { tool: freshImpactTool, size: rows(() => 50) },
  { tool: freshOwnershipTool, size: rows(() => 50) },
  {
    tool: freshBundleTool,
    size: { key: "budget", first: ({ budget = DEFAULT_BUDGET }) => Math.min(budget, MAX_BUNDLE_TOKENS) },
    ownsView: true,
  },
  { tool: dedupTool },
];

/** A tool's own input, and what every call by a model may add to it. */
export function agentSchema(z: Zod, { tool, ownsView }: AgentTool): z.ZodObject {
  return objectSchema(z, tool).safeExtend({
    why: z.string().optional().describe("In a retrieval: the gap that this call should close, for the trace."),
    ...(!ownsView && { view: viewSchema(z) }),
  });
}

function objectSchema(z: Zod, tool: AnyTool): z.ZodObject {
  const schema = tool.input(z);
  if (schema instanceof z.ZodObject) return schema;
  throw new TypeError(`The input of ${tool.name} is not an object.`);
}
