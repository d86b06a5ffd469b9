// Whether the stored files are still true of the source. It only looks: nothing here extracts or writes.
import { compareText, unique } from "../../base/collections.js";
import { someOf } from "../../base/wording.js";
import { edgeTypeOf } from "../../index/graph/edge-types.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Hit } from "../../query/tools/results.js";
import type { Freshness } from "../loop/retrieval.js";
import { surveyDigests } from "./digests.js";
import { surveyHistory } from "./history.js";
import type { CheckoutSurvey } from "./survey.js";

const FILES_NAMED = 3;
const FOLLOWS = "the answer follows the source, but the stored files are behind";
const NO_CHECKOUT: CheckoutSurvey = { head: null, decision: "unknown", reason: "no source checkout is known" };

/** `citedPaths` are from the source root. With none, it says whether anything at all has changed. */
export async function freshnessOf(ontology: Ontology, citedPaths: Iterable<string> = []): Promise<Freshness> {
  return (await freshnessJudge(ontology))(citedPaths);
}

export type FreshnessJudge = (citedPaths: Iterable<string>) => Freshness;

/** Looks at the checkout once, and can then judge any set of cited files. */
export async function freshnessJudge(ontology: Ontology): Promise<FreshnessJudge> {
  const { settings, substrate, source } = ontology;
  const isExtracted = source.extracted;
  const survey = await surveyOf(ontology, isExtracted);
  const decided = (decision: Freshness["decision"], reason: string, stale_files: string[] = []): Freshness => ({
    decision,
    reason,
    indexed_revision: substrate.unwritten ? survey.head : (settings.manifest.commit ?? null),
    current_revision: survey.head,
    stale_files,
  });
  return (citedPaths) => {
    if ("decision" in survey) return decided(survey.decision, survey.reason);
    const stale = unique(citedPaths).filter(survey.differs).sort(compareText);
    const remedy = remedyFor(ontology);
    if (stale.length)
      return decided(
        "refresh",
        `cited, and changed or gone since indexing: ${someOf(stale, FILES_NAMED)}; ${remedy}`,
        stale,
      );
    if (survey.changed.length)
      return decided(
        "use-with-warning",
        `not cited, but changed since indexing: ` +
          `${someOf(survey.changed, FILES_NAMED)}${source.isLive ? `; ${FOLLOWS}` : ""}`,
      );
    return decided("use", "the source is as it was indexed");
  };
}

function remedyFor({ source, substrate }: Ontology): string {
  if (substrate.unwritten) return "refresh, and ask again";
  if (!source.extracted) return "check the answer against the source";
  return `${source.isLive ? `${FOLLOWS}: ` : ""}run \`graph-retriever extract\` again`;
}

async function surveyOf(ontology: Ontology, isExtracted: boolean): Promise<CheckoutSurvey> {
  const { sourceRoot } = ontology;
  if (!sourceRoot) return NO_CHECKOUT;
  if (isExtracted) return surveyDigests(ontology, sourceRoot);
  return surveyHistory(ontology, sourceRoot);
}

/** The source files that hits rest on: their own, or for a finding or feature, those of the code that it names. */
export function citedPaths(
  { graph, sourceRoot }: Ontology,
  hits: readonly Pick<Hit, "repo" | "node_id" | "location">[],
): string[] {
  if (!sourceRoot) return [];
  return hits.flatMap(({ repo, node_id, location }) => {
    const node = repo === graph.repo ? graph.byId(node_id) : undefined;
    return node ? ((location ?? node.location)?.path ?? restsOn(graph, node)) : [];
  });
}

function restsOn(graph: Graph, node: GraphNode): string[] {
  return graph.edges(node).flatMap((edge) => {
    const isDependent = edgeTypeOf(edge.type).dependent === (edge.source === node.index ? "source" : "target");
    return (isDependent && !edge.inferred && otherEnd(graph, edge, node).location?.path) || [];
  });
}
