// Turns a draft's claims into hits. Only a node in the ledger becomes one, and its citation is built here.
import type { GraphNode } from "../../index/graph/model.js";
import { excerptAtLine, excerptOf, findQuotation } from "../../index/search/excerpt.js";
import type { Ranking } from "../../index/search/ranking.js";
import { foldDuplicates, hitOf } from "../../query/tools/hits.js";
import type { Hit } from "../../query/tools/results.js";
import type { Claim, Draft } from "./planner.js";
import type { Run } from "./run.js";

/** The answer and what is related, together. A long answer still leaves half as many related hits. */
const RANKED_HITS = 24;

type Duplicates = [GraphNode, ...GraphNode[]];

/** `seen` is the ledger's nodes, the most relevant first. They fill up what is related. */
export function claimedHits(
  run: Run,
  ranking: Ranking,
  draft: Draft,
  seen: readonly GraphNode[],
): { answer: Hit[]; related: Hit[] } {
  const { ledger, ontology } = run;
  const isSet = draft.filter !== undefined;
  // A member of a set of callers is quoted at the line that makes the call.
  const callSites = new Map(isSet ? ledger.edges().map((edge) => [edge.source, edge.source_location]) : []);

  const taken = new Set<GraphNode>();
  const hitsOf = (claims: readonly Claim[], { fold, limit }: { fold: boolean; limit?: number }): Hit[] => {
    const claimed = new Map<GraphNode, Claim>();
    for (const claim of claims) {
      const node = ledger.entry(claim.node_id)?.node;
      if (node && !node.stub && !taken.has(node) && !claimed.has(node)) claimed.set(node, claim);
    }
    const nodes = [...claimed.keys()];
    const groups = fold
      ? foldDuplicates(ontology.graph, [...nodes, ...seen.filter((node) => !taken.has(node) && !claimed.has(node))])
      : nodes.map((node): Duplicates => [node]);
    return groups.slice(0, limit).flatMap((group) => {
      const claim = claimed.get(group[0]);
      if (!claim) return [];
      for (const node of group) taken.add(node);
      return [claimedHit(run, ranking, { ...claim, place: claim.place ?? callSites.get(claim.node_id) }, group)];
    });
  };
  const answer = hitsOf(draft.answer, { fold: !isSet });
  const limit = Math.max(RANKED_HITS - answer.length, RANKED_HITS / 2);
  return { answer, related: hitsOf([...(draft.related ?? []), ...seen.map(claimOn)], { fold: true, limit }) };
}

export function claimOn({ id }: GraphNode): Claim {
  return { node_id: id };
}

function claimedHit({ ontology: { graph } }: Run, ranking: Ranking, claim: Claim, [node, ...others]: Duplicates): Hit {
  const { score, why, quote, place, explanation } = claim;
  const excerpt =
    (quote && findQuotation(graph, node, quote)) ||
    (place && excerptAtLine(graph, node, place)) ||
    excerptOf(graph, node, ranking);
  const hit = hitOf(graph, node, score ?? ranking.score(node), excerpt);
  if (others.length) hit.duplicates = others.map(({ id }) => id);
  if (why) hit.why = why;
  if (explanation) hit.explanation = explanation;
  return hit;
}
