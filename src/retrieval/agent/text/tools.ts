// The tools as the text view has them. Each runs the shared tool, and writes as much of its result as fits.
import { InputError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { type BundleInput, bundleTool } from "../../../query/analysis/bundle.js";
import { type DedupInput, dedupTool } from "../../../query/analysis/dedup.js";
import type { Conditions } from "../../../query/tools/filter.js";
import { readEach } from "../../../query/tools/nodes.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import type { SearchInput } from "../../../query/tools/search.js";
import type { Evidence, Paging, Tool } from "../../../query/tools/tool.js";
import { type TraverseInput, traverseTool } from "../../../query/tools/traverse.js";
import { freshBundleTool, freshImpactTool, freshOwnershipTool } from "../../freshness/tools.js";
import type { AgentInput, AgentTool, PresentedResult, Repos, Standalone } from "../presenter.js";
import { searchOrListTool } from "../search.js";
import { largestPage, MAX_BUNDLE_TOKENS, MAX_ROWS } from "../size.js";
import { CANDIDATES } from "./candidates.js";
import { DEFAULT_BUNDLE_TOKENS, INPUTS } from "./inputs.js";
import { addNode } from "./node.js";
import { addDedup, addImpact, addOwnership, addWalk } from "./relations.js";
import { addSearch } from "./search.js";
import { Writer } from "./writer.js";

/** What a reply may take unless the call asks for more, and what it may take then. */
export const USUAL_BYTES = 5500;
export const MAX_BYTES = 24_000;
const ROWS = 30;
const PATTERN_BYTES = 2500;
/** Of a bundle's budget, kept for the line on where the loop stands and the note that files changed. */
const STATUS_TOKENS = 70;

type SearchRequest = Partial<SearchInput> & { path?: string; bodies?: number };

const DESCRIPTIONS: Record<keyof typeof INPUTS, string> = {
  search:
    "With `regex` and a `path`, the cheapest check of a guess: every matching line, by function, as grep would. " +
    "Words give the best eight; a name, path or route gives what it names; filters alone list a whole set.",
  node:
    "Reads code with line numbers, to edit it, or a record. `id` is path:first-last (just those lines, so the " +
    "cheapest), a name (Cart.total), path:line (the function there), a path (its outline if long), an id, or a list.",
  traverse: "Walks edges from a node. Callers are direction in, edges [CALLS]; callees, out.",
  impact: "What a change affects: callers, implementations, endpoints, tests and documents, nearest first.",
  ownership: "A route's or service's contract, handler, consumers and CODEOWNERS entry.",
  bundle: "The code and records that a task needs, whole, within a token budget.",
  dedup: "Whether a drafted finding is already recorded: duplicate, related or new.",
};

export function textTools(sent: Set<string>, standalone?: Standalone): AgentTool[] {
  const bundle = standalone?.bundle ?? freshBundleTool;
  const paged =
    <Input extends Paging, Output>(
      tool: Tool<Input, Output>,
      write: (out: Writer, output: Output) => void,
      defaults: Paging & Partial<Input>,
    ) =>
    (ontology: Ontology, input: Input): Promise<PresentedResult> =>
      fitPage([ontology], sent, tool, { ...defaults, ...input }, write, input.limit ? MAX_BYTES : USUAL_BYTES);
  return [
    define(
      "search",
      (ontology, input: SearchRequest) =>
        search(standalone?.all?.repos ?? [ontology], sent, standalone?.all?.search ?? searchOrListTool, input),
      (input) => searchOrListTool.query?.(withPathFilter(input)) ?? "",
    ),
    define("node", (ontology, input: NodesRequest) => readNodes(new Writer([ontology], sent), input)),
    define("traverse", (ontology, input: TraverseInput) =>
      paged(traverseTool, addWalk, { limit: ROWS, depth: input.to ? undefined : 1 })(ontology, input),
    ),
    define("impact", paged(freshImpactTool, addImpact, { limit: ROWS })),
    define("ownership", paged(freshOwnershipTool, addOwnership, { limit: ROWS })),
    define(
      "bundle",
      async (ontology, { budget = DEFAULT_BUNDLE_TOKENS, ...input }: BundleInput) => {
        const room = Math.max(1, Math.min(budget, MAX_BUNDLE_TOKENS) - STATUS_TOKENS);
        const output = await bundle.run(ontology, { ...input, budget: room });
        return { shown: output.markdown ?? "", evidence: bundle.evidence(output) };
      },
      bundleTool.query,
    ),
    define<DedupInput>("dedup", paged(dedupTool, addDedup, { limit: 5 }), dedupTool.query),
  ];
}

function define<Input>(
  name: keyof typeof INPUTS,
  run: (ontology: Ontology, input: Input) => Promise<PresentedResult>,
  query?: (input: Input) => string,
): AgentTool {
  return {
    name,
    description: DESCRIPTIONS[name],
    input: (z) => z.strictObject({ ...INPUTS[name](z), why: z.string().optional() }),
    run: (ontology, { why, ...input }) => run(ontology, input as Input),
    evidence: ({ evidence }) => evidence,
    ...(query && { query: (input: AgentInput) => query(input as Input) }),
  };
}

function search(
  repos: Repos,
  sent: Set<string>,
  tool: typeof searchOrListTool,
  request: SearchRequest,
): Promise<PresentedResult> {
  const { text, regex, limit, offset = 0, bodies } = request;
  const usual = text && !regex ? CANDIDATES : ROWS;
  const room = limit || bodies ? MAX_BYTES : regex ? PATTERN_BYTES : USUAL_BYTES;
  const input = { ...withPathFilter(request), limit: limit ?? usual };
  return fitPage(repos, sent, tool, input, (out, result) => addSearch(out, result, offset, bodies), room);
}

function withPathFilter({ path, bodies, ...input }: SearchRequest): Partial<SearchInput> {
  const start = path?.replaceAll("\\", "/").replace(/^\.(\/|$)|\/?\**$/g, "");
  if (!start) return input;
  const patterns = start.startsWith("*") ? [start.replace(/^[*/]+/, "*")] : [start, `${start}/*`, `*/${start}`];
  if (patterns.some((pattern) => /.\*./.test(pattern)))
    throw new InputError("Give `path` as a folder, a file, or *.ext. It takes no other pattern.");
  return { ...input, where: { ...input.where, path: patterns } satisfies Conditions };
}

/** The page is made shorter until its text fits, so that `more` always tells the truth. */
async function fitPage<Input extends Paging, Output>(
  repos: Repos,
  sent: Set<string>,
  tool: Tool<Input, Output>,
  input: Input,
  write: (out: Writer, output: Output) => void,
  room: number,
): Promise<PresentedResult> {
  const pageAt = async (limit: number): Promise<{ out: Writer; output: Output }> => {
    const [out, output] = [new Writer(repos, sent), await tool.run(repos[0], { ...input, limit })];
    write(out, output);
    return { out, output };
  };
  const limit = Math.min(input.limit ?? ROWS, MAX_ROWS);
  const { out, output } = await largestPage(limit, pageAt, ({ out }) => out.bytes, room);
  return presented(out, tool.evidence(output));
}

interface NodesRequest {
  id: string | string[];
  section?: string;
  offset?: number;
}

async function readNodes(out: Writer, { id, ...rest }: NodesRequest): Promise<PresentedResult> {
  const ids = [id].flat();
  let left = ids.length;
  const { done, failures } = await readEach(ids, (one) =>
    addNode(out, { id: one, ...rest, bytes: (MAX_BYTES - out.bytes) / left-- }),
  );
  out.add(...failures.map((failure) => `\n${failure}`));
  out.addWarnings({});
  return presented(out, { outcome: `${plural(done.length, "node")} read`, hits: [] });
}

function presented(out: Writer, evidence: Evidence): PresentedResult {
  const read = [...(evidence.read ?? []), ...out.read].filter((id) => out.isFirstTime("read", id));
  return { shown: out.send(), evidence: { ...evidence, hits: [...evidence.hits, ...out.hits], read } };
}
