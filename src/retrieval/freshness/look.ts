// search and list as answers in their own right. Inside a local retrieval the plain tools serve.

import { type ListInput, type ListResult, listTool } from "../../query/tools/list.js";
import type { Hit, Page } from "../../query/tools/results.js";
import { type SearchInput, type SearchResult, searchTool } from "../../query/tools/search.js";
import type { Tool } from "../../query/tools/tool.js";
import type { Freshness } from "../loop/retrieval.js";
import { citedPaths, freshnessOf } from "./index.js";

export type Fresh<Result> = Result & { freshness: Freshness };
export type FreshSearch = Fresh<SearchResult>;
export type FreshList = Fresh<ListResult>;

export const freshSearchTool: Tool<SearchInput, FreshSearch> = withFreshness(searchTool);
export const freshListTool: Tool<ListInput, FreshList> = withFreshness(listTool);

/** The freshness is that of the page's hits. */
function withFreshness<Input, Output extends Page<Hit>>(tool: Tool<Input, Output>): Tool<Input, Fresh<Output>> {
  return {
    ...tool,
    async run(ontology, input): Promise<Fresh<Output>> {
      const page = await tool.run(ontology, input);
      return { ...page, freshness: await freshnessOf(ontology, citedPaths(ontology, page.results)) };
    },
  };
}
