import type { GraphNode } from "../../../index/graph/model.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { compare } from "../../ranking/likeness/compare.js";
import { nodeProfile } from "../../ranking/likeness/node-profile.js";
import { draftProfile, type Profile } from "../../ranking/likeness/profile.js";
import { rarityIn } from "../../ranking/likeness/rarity.js";
import type { Ontology } from "../../tools/ontology.js";
import { likenessOf, type Signs } from "./model.js";

export interface Judged {
  node: GraphNode;
  profile: Profile;
  signs: Signs;
  likeness: number;
}

/** `ranking` is the search for `text`. The most alike comes first. */
export function judge(
  { graph, searcher }: Ontology,
  text: string,
  ranking: Ranking,
  nodes: readonly GraphNode[],
): { draft: Profile; judged: Judged[] } {
  const rarity = rarityIn(searcher.index);
  const draft = draftProfile(rarity, text);
  const uses = new Map(ranking.terms.map(({ term, uses }) => [term, uses]));
  // Against the best candidate, since the best node of all may be the draft itself, or filtered out.
  const best = Math.max(...nodes.map((node) => ranking.score(node)));
  const judged = nodes.map((node): Judged => {
    const profile = nodeProfile(graph, rarity, node, ranking);
    const comparison = compare(rarity, draft, profile, (term) => Math.min(1, uses.get(term)?.inNode(node.index) ?? 0));
    const embeddingCosine = ranking.similarities?.cosines.get(node.index);
    const signs = { ...comparison, relevance: ranking.score(node) / best, embeddingCosine };
    return { node, profile, signs, likeness: likenessOf(signs) };
  });
  return { draft, judged: judged.sort((a, b) => b.likeness - a.likeness) };
}
