// The tools as the JSON views have them: each with its own whole input, and cut to what fits a reply.
import { BYTES_PER_TOKEN } from "../../../query/analysis/bundle/model.js";
import { DEFAULT_BUDGET } from "../../../query/analysis/bundle.js";
import { dedupTool } from "../../../query/analysis/dedup.js";
import { nodesTool } from "../../../query/tools/nodes.js";
import { type AnyTool, objectSchema } from "../../../query/tools/tool.js";
import { traverseTool } from "../../../query/tools/traverse.js";
import { freshBundleTool, freshImpactTool, freshOwnershipTool } from "../../freshness/tools.js";
import type { AgentInput, AgentTool, PresentedResult, Standalone } from "../presenter.js";
import { searchOrListTool } from "../search.js";
import { cutToFit, largestPage, MAX_BUNDLE_TOKENS, MAX_RESULT_BYTES, MAX_ROWS, sizeOf } from "../size.js";
import { type View, viewOf, viewSchema } from "./view.js";

const USUAL_NODE_CHARACTERS = 12_000;
/** Of a bundle's budget in a retrieval, kept for the loop's status. */
const STATUS_BYTES = 600;

interface JsonInput extends AgentInput {
  view?: View;
  budget?: number;
}

interface Entry {
  tool: AnyTool;
  /** The input that sets the size of its result, and the value to try first. It is lowered until the reply fits. */
  size?: { key: "limit" | "budget"; first(input: JsonInput): number; room?(input: JsonInput): number };
  /** True when `view` is the tool's own input, and not the choice between compact and full. */
  ownsView?: true;
  /** A view that is used whichever one is asked for. */
  view?: View;
}

const rows = (usual: (input: JsonInput) => number): Entry["size"] => ({
  key: "limit",
  first: (input) => Math.min(input.limit ?? usual(input), MAX_ROWS),
});

function nodeCharacters({ limit, view }: JsonInput): number {
  return Math.min(limit ?? (view === "full" ? Infinity : USUAL_NODE_CHARACTERS), MAX_RESULT_BYTES);
}

export function jsonTools(standalone?: Standalone): AgentTool[] {
  const tokens = ({ budget = DEFAULT_BUDGET }: JsonInput): number => Math.min(budget, MAX_BUNDLE_TOKENS);
  const room = (input: JsonInput): number => tokens(input) * BYTES_PER_TOKEN - (standalone ? 0 : STATUS_BYTES);
  const entries: Entry[] = [
    {
      tool: standalone?.all?.search ?? searchOrListTool,
      size: rows(({ text, regex }) => (text && !regex ? 10 : 50)),
      // The compact view leaves out the repo of a hit.
      view: standalone?.all && "full",
    },
    { tool: nodesTool, size: { key: "limit", first: nodeCharacters } },
    { tool: traverseTool, size: rows(() => 50) },
    { tool: freshImpactTool, size: rows(() => 50) },
    { tool: freshOwnershipTool, size: rows(() => 50) },
    {
      tool: standalone?.bundle ?? freshBundleTool,
      size: { key: "budget", first: tokens, room },
      ownsView: true,
    },
    { tool: dedupTool },
  ];
  return entries.map(fitted);
}

/** The tool, giving no more than fits in a reply. */
function fitted({ tool, size, ownsView, view: fixed }: Entry): AgentTool {
  return {
    ...tool,
    input: (z) =>
      objectSchema(z, tool).safeExtend({
        why: z.string().optional().describe("In a retrieval: the gap that this call should close, for the trace."),
        ...(!ownsView && { view: viewSchema(z) }),
      }),
    async run(ontology, input: JsonInput): Promise<PresentedResult> {
      const { why, view, ...rest } = input;
      const own = ownsView ? { ...rest, view } : rest;
      const show = (output: object): object => viewOf(output, fixed ?? view, ontology.graph.repo) as object;
      const measure = (output: object): number => sizeOf(show(output));
      const runWith = async (more: JsonInput): Promise<object> =>
        (await tool.run(ontology, { ...own, ...more })) as object;
      const page = await (size
        ? largestPage(size.first(input), (value) => runWith({ [size.key]: value }), measure, size.room?.(input))
        : runWith({}));
      const output = cutToFit(page, (shorter) => measure(shorter) <= MAX_RESULT_BYTES);
      const evidence = { ...tool.evidence(output), ...("cut" in output && { exhaustive: false }) };
      return { shown: show(output), evidence };
    },
    evidence: ({ evidence }) => evidence,
  };
}
