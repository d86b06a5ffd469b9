// `search` with the label Commit.
import { COMMIT_LABEL } from "../../index/history/commit-nodes.js";
import { labelKey } from "../../sources/substrate/labels.js";
import { historyTool } from "./history.js";
import { exactMatches } from "./lookup.js";
import type { Ontology } from "./ontology.js";
import type { Hit, Page } from "./results.js";
import type { Paging } from "./tool.js";

/** An ontology may have nodes of its own with that label. */
export function asksForCommits({ graph }: Ontology, labels: readonly string[] = []): boolean {
  const isCommit = (label: string): boolean => labelKey(label) === labelKey(COMMIT_LABEL);
  return labels.length > 0 && labels.every(isCommit) && ![...graph.labels().keys()].some(isCommit);
}

/** The commits that changed what the text names, the newest first; or else those that are most like it. */
export async function searchCommits(
  ontology: Ontology,
  text: string,
  paging: Paging,
): Promise<Page<Hit> & { match: "exact" | "ranked"; warnings: string[] }> {
  const of = exactMatches(ontology.graph, text).flatMap(({ id, location }) => (location ? id : []));
  const { results, exact, match, ...rest } = await historyTool.run(ontology, {
    ...paging,
    ...(of.length ? { of } : { text }),
  });
  return { ...rest, results: results.map(({ said, covered, ...hit }) => hit), match: of.length ? "exact" : "ranked" };
}
