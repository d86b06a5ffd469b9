// The rows that scripts written for lineage-extractor read. They rely on these keys: add to them, rename nothing.
import { type Edge, nodesAt, realNodes } from "../../../index/graph/model.js";
import { type Reached, walk } from "../../../index/graph/walk.js";
import { findQuotation } from "../../../index/search/excerpt.js";
import { compileFilter } from "../../../query/tools/filter.js";
import { hitOf } from "../../../query/tools/hits.js";
import { requireNode } from "../../../query/tools/lookup.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import { checkedText } from "../../../query/tools/question-text.js";
import type { Hit, Mode } from "../../../query/tools/results.js";
import { searchTool } from "../../../query/tools/search.js";

/** How much of a seed's lead over a neighbour is passed on at each hop. */
const DECAY = 0.5;

export interface LegacyRow extends Hit {
  hop: number;
  /** The type of the edge that leads to it, or at hop 0 how it was found. */
  via: string;
  inferred?: boolean;
}

export interface QueryOptions {
  k: number;
  hops: number;
  label?: string[];
  edge?: string[];
  mode?: Mode;
}

export function rowOf(hit: Hit, hop: number, via: string, inferred?: boolean): LegacyRow {
  return { ...hit, hop, via, inferred };
}

/** One search, expanded. A node's score moves from its own match towards that of the best seed near it. */
export async function queryRows(ontology: Ontology, text: string, options: QueryOptions): Promise<LegacyRow[]> {
  const { graph, searcher } = ontology;
  const { k, hops, label: labels, mode } = options;
  const search = async (only?: string[]): Promise<Hit[]> =>
    (await searchTool.run(ontology, { text, limit: k, labels: only, mode })).results;
  // A node with the wanted label may match by itself, or lie near a match with another.
  const seeds = [...(await search()), ...(labels ? await search(labels) : [])];
  const ranking = await searcher.rank(text, { mode });
  const types = options.edge?.map((type) => type.toUpperCase());
  const best = new Map(seeds.map((hit) => [requireNode(graph, hit.node_id), rowOf(hit, 0, "search")]));
  const follow = ({ type }: Edge): boolean => types?.includes(type) ?? true;
  for (const [seed, { score: seedScore }] of [...best]) {
    for (const reached of walk(graph, [seed], { depth: hops, follow }).reached) {
      const own = ranking.score(reached.node);
      const score = own + Math.max(0, seedScore - own) * DECAY ** reached.hop;
      const known = best.get(reached.node);
      if (!known || (known.hop > 0 && score > known.score))
        best.set(reached.node, reachedRow(ontology, reached, score));
    }
  }
  const passes = compileFilter(ontology, { labels });
  return [...best]
    .flatMap(([node, row]) => (passes(node) ? [row] : []))
    .sort((a, b) => b.score - a.score || a.hop - b.hop);
}

/** The nodes that stand for the file, are written in it or cite it, then those that a file links to them. */
export function provenanceRows(ontology: Ontology, typed: string, hops: number): LegacyRow[] {
  const { graph } = ontology;
  const fragment = checkedText(typed, "path fragment").trim().replaceAll("\\", "/").replace(/^\.\//, "");
  const has = (path: string = ""): boolean => path.toLowerCase().includes(fragment.toLowerCase());
  const holders = nodesAt(graph, graph.mayContain(fragment).and(realNodes(graph)));
  const placed = new Set(holders.filter((node) => has(node.location?.path) || has(node.file)));
  const citing = holders.filter((node) => !placed.has(node) && findQuotation(graph, node, fragment));
  return walk(graph, [...placed, ...citing], { depth: hops, follow: ({ inferred }) => !inferred })
    .reached.filter(({ node }) => !node.stub)
    .map((reached) => reachedRow(ontology, reached, 1 / (1 + reached.hop), placed.has(reached.node) ? "path" : "text"));
}

function reachedRow(
  { graph }: Ontology,
  { node, hop, via }: Reached,
  score: number,
  found: string = "search",
): LegacyRow {
  return rowOf(hitOf(graph, node, score), hop, via?.type ?? found, via?.inferred);
}
