import type { Ranking } from "../../index/search/ranking.js";
import type { RankOptions } from "../../index/search/searcher.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { Query, type Searchable } from "./query.js";

/** The searcher keeps its last few rankings, so a search and the planner that asked for it share one query. */
const queries = new WeakMap<Ranking, Query>();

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
  const known = queries.get(ranking);
  // A commit changes no file, and so keeps the ranking, but it changes the features that come from history.
  if (known?.historyVersion === ontology.history.version) return known;
  const query = new Query(ontology, text, ranking);
  queries.set(ranking, query);
  return query;
}
