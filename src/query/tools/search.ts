import { at, unique } from "../../base/collections.js";
import { RangeSet } from "../../base/range-set.js";
import { termsOf } from "../../base/text/terms.js";
import { type GraphNode, nodesAt } from "../../index/graph/model.js";
import { excerptOf, findQuotation } from "../../index/search/excerpt.js";
import type { Boosts } from "../../index/search/query.js";
import type { Ranking } from "../../index/search/ranking.js";
import type { Accepts } from "../ranking/candidates.js";
import { openQuery } from "../ranking/open.js";
import { asksForCommits, searchCommits } from "./commit-search.js";
import { type Filter, filterShape, hasConditions, requireProperties, unknownValueWarnings } from "./filter.js";
import { narrowedBy } from "./filter-candidates.js";
import { hitOf } from "./hits.js";
import { exactMatches } from "./lookup.js";
import type { Ontology } from "./ontology.js";
import { checkedText } from "./question-text.js";
import { rankedPage } from "./ranked-page.js";
import type { RegexCounts, RegexHit } from "./regex.js";
import { type Hit, type Mode, type Page, pageOf, type SearchMode } from "./results.js";
import { modeSchema, type Paging, pagingShape, type Tool } from "./tool.js";

const DEFAULT_LIMIT = 10;
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”/g;
const MAX_QUOTATION_LENGTH = 1000;
const MAX_UNQUOTED_TERMS = 3;

export interface SearchInput extends Filter, Paging {
  text: string;
  mode?: Mode;
  boost?: Boosts;
  /** False leaves the excerpts out of a ranked result, which is quicker. */
  excerpts?: boolean;
  /** The text is a regular expression, and every line that matches it is returned. */
  regex?: boolean;
  /** True gives each ranked hit its features, and their shares of its score. */
  explain?: boolean;
}

export interface SearchResult extends Page<Hit & Partial<RegexHit>>, SearchMode, Partial<RegexCounts> {
  /** `exact`: the text names these nodes. `literal`: they all contain the quoted text. */
  match: "exact" | "literal" | "regex" | "ranked";
  warnings: string[];
}

export const searchTool: Tool<SearchInput, SearchResult> = {
  name: "search",
  description:
    "Ranks nodes against text. An exact id, path, route or configuration key returns just what it names. " +
    'Text wholly in double quotes, such as "\\"retry budget\\"", matches literally and gives the total. ' +
    "With the label Commit it searches git history: by words, or for the commits that changed a named symbol or file.",
  input: (z) =>
    z.strictObject({
      text: z.string().describe("Words, an identifier, or quoted text."),
      mode: modeSchema(z),
      boost: z
        .record(z.string(), z.number().min(0))
        .optional()
        .describe("Weights for words of the text; 1 is normal. With any, even a name is ranked."),
      excerpts: z.boolean().optional().describe("False leaves out the sentence that matched."),
      regex: z.boolean().optional().describe("The text is a regular expression: gives every line that matches."),
      explain: z.boolean().optional().describe("True gives each hit's features."),
      ...filterShape(z),
      ...pagingShape(z, DEFAULT_LIMIT),
    }),
  query: ({ text }) => text,
  async run(
    ontology,
    { text: typed, mode, boost, excerpts = true, explain = false, regex, limit = DEFAULT_LIMIT, offset = 0, ...filter },
  ): Promise<SearchResult> {
    const { graph } = ontology;
    const text = checkedText(typed, "search text");
    if (asksForCommits(ontology, filter.labels))
      return {
        ...(await searchCommits(ontology, text, { limit, offset })),
        requested_mode: "lexical",
        mode: "lexical",
      };
    requireProperties(graph, filter);
    const { passes } = narrowedBy(ontology, filter);
    if (regex) return (await import("./regex.js")).regexSearch(ontology, text, passes, { offset, limit });
    const ranking = await ontology.searcher.rank(text, { mode, boost });
    const found =
      (boost ? undefined : exact(ontology, text, ranking, passes)) ?? literal(ontology, text, ranking, passes);
    const page = found
      ? pageOf(found.nodes, offset, limit, found.toHit)
      : rankedPage(
          graph,
          await openQuery(ontology, text, { mode, boost }),
          hasConditions(filter) ? passes : undefined,
          { offset, limit, excerpts, explain },
        );
    const warnings = [...ontology.warnings, ...(page.total ? [] : unknownValueWarnings(graph, filter))];
    return { ...page, match: found?.match ?? "ranked", ...ranking.mode, warnings };
  },
  evidence: ({ results, total, match, more, requested_mode, mode, fallback_reason }) => ({
    outcome:
      match === "ranked"
        ? `the best ${results.length} of ${total}`
        : `${total} ${match} match${total === 1 ? "" : "es"}`,
    hits: results,
    exhaustive: match !== "ranked" && !more,
    mode: { requested_mode, mode, ...(fallback_reason && { fallback_reason }) },
  }),
};

interface Unranked {
  match: SearchResult["match"];
  nodes: GraphNode[];
  toHit: (node: GraphNode) => Hit;
}

function exact({ graph }: Ontology, text: string, ranking: Ranking, passes: Accepts): Unranked | undefined {
  // Names are compared without their punctuation, which would drop the quotes that ask for a literal match.
  if (text.search(QUOTATION) >= 0 && !graph.byId(text.trim())) return undefined;
  const nodes = exactMatches(graph, text).filter(({ index }) => passes(index));
  if (!nodes.length) return undefined;
  return {
    match: "exact",
    nodes,
    toHit: (node) => ({ ...hitOf(graph, node, 1, excerptOf(graph, node, ranking)), why: "exact match" }),
  };
}

/** A long text that happens to quote something, such as a pasted report, is still ranked. */
function literal({ graph }: Ontology, text: string, ranking: Ranking, passes: Accepts): Unranked | undefined {
  const quoted: string[] = [];
  const rest = text.replace(QUOTATION, (whole) => {
    const phrase = whole.slice(1, -1);
    if (!phrase.trim() || phrase.length > MAX_QUOTATION_LENGTH) return whole;
    quoted.push(phrase);
    return " ";
  });
  if (!quoted.length) return undefined;
  const [phrases, unquoted] = [unique(quoted), termsOf(rest)];
  if (unquoted.length > MAX_UNQUOTED_TERMS) return undefined;
  const holders = RangeSet.intersection(phrases.map((phrase) => graph.mayContain(phrase)));
  const nodes = nodesAt(graph, holders.filter(passes))
    .filter((node) => phrases.every((phrase) => findQuotation(graph, node, phrase)))
    .sort((a, b) => ranking.score(b) - ranking.score(a));
  if (!nodes.length && unquoted.length) return undefined;
  const toHit = (node: GraphNode): Hit =>
    hitOf(graph, node, ranking.score(node), findQuotation(graph, node, at(phrases, 0), true));
  return { match: "literal", nodes, toHit };
}
