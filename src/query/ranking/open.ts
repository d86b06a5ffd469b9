import { perObject } from "../../base/collections.js";
import type { Ranking } from "../../index/search/ranking.js";
import type { RankOptions } from "../../index/search/searcher.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { Query, type Searchable } from "./query.js";

/** The searcher keeps its last few rankings, so a search and the planner that asked for it share one query. */
const queries = perObject((_: Ranking): { query?: Query } => ({}));

export async function openQuery(ontology: Searchable, asked: string, options: RankOptions = {}): Promise<Query> {
  const text = withoutBoilerplate(asked);
  return queryOf(ontology, text, await ontology.searcher.rank(text, options));
}

/** By words alone, which needs no waiting. */
export function lexicalQuery(ontology: Searchable, asked: string): Query {
  const text = withoutBoilerplate(asked);
  return queryOf(ontology, text, ontology.searcher.rankLexically(text));
}

function queryOf(ontology: Searchable, text: string, ranking: Ranking): Query {
  const held = queries(ranking);
  held.query ??= new Query(ontology, text, ranking);
  return held.query;
}
