// To a model, listing is a search with filters and no text.
import { InputError } from "../../base/errors.js";
import { hasConditions } from "../../query/tools/filter.js";
import type { SearchInput } from "../../query/tools/search.js";
import { objectSchema, type Tool } from "../../query/tools/tool.js";
import { type FreshList, type FreshSearch, freshListTool, freshSearchTool } from "../freshness/look.js";

export const searchOrListTool: Tool<Partial<SearchInput>, FreshSearch | FreshList> = {
  name: freshSearchTool.name,
  description:
    `${freshSearchTool.description} ` +
    "With filters and no text, lists every node that passes, with the total: use that for a set.",
  input: (z) => objectSchema(z, freshSearchTool).partial(),
  query: (input) => (input.text ? freshSearchTool.query?.({ text: input.text }) : freshListTool.query?.(input)) ?? "",
  run(ontology, { text, mode, boost, regex, ...listing }) {
    if (text) return freshSearchTool.run(ontology, { text, mode, boost, regex, ...listing });
    if (hasConditions(listing)) return freshListTool.run(ontology, listing);
    throw new InputError('Give `text`, a filter, or both. To list every node, use "labels": ["*"].');
  },
  evidence: (output) => ("match" in output ? freshSearchTool.evidence(output) : freshListTool.evidence(output)),
};
