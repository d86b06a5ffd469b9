// impact, ownership and bundle as answers in their own right: with their freshness, and across the workspace's repos.
// Inside a local retrieval the plain tools serve, since the retrieval reports its own freshness.
import type { z } from "zod";
import type { Bundle } from "../../query/analysis/bundle/model.js";
import { type BundleInput, type BundleStart, bundleOf, bundleTool } from "../../query/analysis/bundle.js";
import {
  type ImpactInput,
  type ImpactResult,
  impactOf,
  impactTool,
  type RepoRevision,
} from "../../query/analysis/impact.js";
import {
  type OwnershipInput,
  type OwnershipResult,
  ownershipOf,
  ownershipTool,
} from "../../query/analysis/ownership.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Hit } from "../../query/tools/results.js";
import type { Tool, Zod } from "../../query/tools/tool.js";
import type { Freshness } from "../loop/retrieval.js";
import { citedPaths, freshnessJudge, freshnessOf } from "./index.js";
import { atRevision } from "./revision.js";

export interface Pinned {
  /** Fail unless the graph was indexed at this commit. */
  revision?: string;
}

export interface Reach extends Pinned {
  /** False stays in this repo. */
  siblings?: boolean;
}

export interface Impact extends ImpactResult {
  repos: (RepoRevision & { freshness: Freshness })[];
  /** Of the subject's repo. */
  freshness: Freshness;
}

export type Ownership = OwnershipResult & { freshness: Freshness };
export type FreshBundle = Bundle & { freshness: Freshness };

function inputWith<Input>(
  z: Zod,
  tool: Pick<Tool<Input, unknown>, "input">,
  reaches: boolean,
): z.ZodType<Input & Reach> {
  const revision = z.string().optional().describe("Fail unless the graph was indexed at this commit.");
  const siblings = z.boolean().optional().describe("False stays out of the workspace's other repos.");
  const extended: z.ZodType = (tool.input(z) as z.ZodObject).extend({ revision, ...(reaches && { siblings }) });
  return extended as z.ZodType<Input & Reach>;
}

async function withReach<Result extends { warnings: string[] }>(
  ontology: Ontology,
  { siblings = true }: Reach,
  work: (siblings: Ontology[]) => Promise<Result>,
): Promise<Result> {
  if (!siblings || !ontology.withSiblings) return work([]);
  return ontology.withSiblings(async (others, warnings) => {
    const result = await work(others);
    return { ...result, warnings: [...result.warnings, ...warnings] };
  });
}

/** The tool, run on the graph of the revision that its input names. */
export function pinned<Input extends Pinned, Output>(tool: Tool<Input, Output>): Tool<Input, Output> {
  return { ...tool, run: (present, input) => atRevision(present, input.revision, async (at) => tool.run(at, input)) };
}

export const freshImpactTool: Tool<ImpactInput & Reach, Impact> = pinned<ImpactInput & Reach, Impact>({
  ...impactTool,
  input: (z) => inputWith(z, impactTool, true),
  run: (ontology, input) =>
    withReach(ontology, input, async (siblings): Promise<Impact> => {
      const result = await impactOf(ontology, input, siblings);
      const hits: Hit[] = [
        ...result.subjects.flatMap(({ nodes }) => nodes),
        ...result.results,
        ...result.mentions.results,
      ];
      const repos = await Promise.all(
        result.repos.map(async (revision) => {
          const repo = siblings.find(({ graph }) => graph.repo === revision.repo) ?? ontology;
          return { ...revision, freshness: await freshnessOf(repo, citedPaths(repo, hits)) };
        }),
      );
      return { ...result, repos, freshness: (repos as [Impact["repos"][0]])[0].freshness };
    }),
});

export const freshOwnershipTool: Tool<OwnershipInput & Reach, Ownership> = pinned<OwnershipInput & Reach, Ownership>({
  ...ownershipTool,
  input: (z) => inputWith(z, ownershipTool, true),
  run: (ontology, input) =>
    withReach(ontology, input, async (siblings): Promise<Ownership> => {
      const result = await ownershipOf(ontology, input, siblings);
      const cited = citedPaths(ontology, [...result.subject.nodes, ...result.results]);
      return { ...result, freshness: await freshnessOf(ontology, cited) };
    }),
});

export const freshBundleTool: Tool<BundleInput & Pinned, FreshBundle> = pinned<BundleInput & Pinned, FreshBundle>({
  ...bundleTool,
  input: (z) => inputWith(z, bundleTool, false),
  run: (ontology, input) => freshBundle(ontology, input, { answer: [], gaps: [] }),
});

export async function freshBundle(
  ontology: Ontology,
  input: BundleInput & Pinned,
  lead: BundleStart,
): Promise<FreshBundle> {
  const judge = await freshnessJudge(ontology);
  return bundleOf(ontology, input, lead, (bundle) => {
    const { repo, items, files } = bundle;
    const quoted = [...items, ...files].flatMap(({ origin, path }) => (origin === "source" ? path : []));
    const freshness = judge([
      ...quoted,
      ...citedPaths(
        ontology,
        items.map(({ node_id }) => ({ repo, node_id })),
      ),
    ]);
    const isSound = freshness.decision === "use" || freshness.decision === "unknown";
    // Markdown has no other place for it.
    const warning =
      isSound || input.format === "json" ? [] : [`Freshness is ${freshness.decision}: ${freshness.reason}.`];
    return { ...bundle, freshness, warnings: [...bundle.warnings, ...warning] };
  });
}
