// One page of a ranked search: the ranker's results, and below them every other match by its words.
import type { GraphNode } from "../../index/graph/model.js";
import { excerptOf } from "../../index/search/excerpt.js";
import type { StoredGraph } from "../../index/storage/stored-graph.js";
import type { Accepts } from "../ranking/candidates.js";
import { explanationOf } from "../ranking/explanation.js";
import type { Query } from "../ranking/query.js";
import { Ranker } from "../ranking/ranker.js";
import { type Result, resultsOf } from "../ranking/results.js";
import { foldDuplicates, hitOf } from "./hits.js";
import { type Hit, type Page, pageOf } from "./results.js";

/** The same for every page, so that pages neither overlap nor leave gaps. */
const RANKED_DOCUMENTS = 30;

interface PageOptions {
  offset: number;
  limit: number;
  excerpts: boolean;
  explain: boolean;
}

export function rankedPage(
  graph: StoredGraph,
  query: Query,
  accepts: Accepts | undefined,
  options: PageOptions,
): Page<Hit> {
  const { ranking } = query;
  const { offset, limit, excerpts, explain } = options;
  // Duplicates fold over the whole ranking, so that every page has the same groups and the same total.
  const repeated = [...graph.repeated()].filter((node) => ranking.score(node) > 0 && (accepts?.(node.index) ?? true));
  const groups = foldDuplicates(
    graph,
    repeated.sort((a, b) => ranking.score(b) - ranking.score(a)),
  );
  const twinsOf = new Map(groups.map(([first, ...twins]) => [first, twins]));
  const folded = new Set([...twinsOf.values()].flat().map(({ index }) => index));

  const ranker = ranking.mode.mode === "semantic" ? undefined : new Ranker(query, accepts);
  const shows = (node: GraphNode): boolean => !folded.has(node.index) && ranking.score(node) > 0;
  const head = ranker ? resultsOf(ranker, Math.min(RANKED_DOCUMENTS, offset + limit), shows) : [];
  const shown = new Set(head.map(({ node }) => node.index));
  const tail = ranking.top(
    Math.max(0, offset + limit - head.length),
    (node) => !folded.has(node) && !shown.has(node) && (accepts?.(node) ?? true),
  );
  const ceiling = head.at(-1)?.score ?? 1;
  const below = tail.nodes.map((index) => ({ node: graph.node(index), score: ceiling * ranking.score({ index }) }));
  const toHit = ({ node, score, of }: Pick<Result, "node" | "score"> & Partial<Result>): Hit => {
    const twins = twinsOf.get(node) ?? [];
    const hit = hitOf(graph, node, score, excerpts ? excerptOf(graph, node, ranking) : undefined);
    if (twins.length) hit.duplicates = twins.map(({ id }) => id);
    if (explain && ranker && of) hit.explanation = explanationOf(ranker, of);
    return hit;
  };
  return pageOf([...head, ...below], offset, limit, toHit, head.length + tail.total);
}
