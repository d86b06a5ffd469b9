import { lazy } from "../../base/collections.js";
import { escapeRegExp } from "../../base/text/words.js";
import type { GraphNode } from "../../index/graph/model.js";
import { excerptAt } from "../../index/search/excerpt.js";
import { parseQuery } from "../../index/search/query.js";
import type { Ontology } from "./ontology.js";

/** A node whose text has a name, and where. */
export interface TextMention {
  node: GraphNode;
  cite: string;
}

/** The nodes whose text has a name, spelled just so and not as part of a longer one. The index narrows the reading. */
export function mentionsOf(
  { graph, searcher }: Ontology,
  name: string,
  accepts: (node: GraphNode) => boolean = () => true,
): TextMention[] {
  const { index } = searcher;
  const terms = parseQuery(index, name).map(({ term }) => term);
  if (!terms.length || !terms.every((term) => index.has(term))) return [];
  const escaped = escapeRegExp(name);
  // Compiling it costs more than reading a node, and most names are in none.
  const pattern = lazy(
    () => new RegExp(`(?<![\\p{L}\\p{N}_])${escaped}(?![\\p{L}\\p{N}_]${name.startsWith("/") ? "|[/-]" : ""})`, "u"),
  );
  const positionIn = (text: string): number => (text.includes(name) ? text.search(pattern()) : -1);
  return index.nodesWithAll(terms).flatMap((holder) => {
    const node = graph.node(holder);
    if (node.stub || !accepts(node)) return [];
    for (const section of graph.sections(node)) {
      const start = positionIn(section.text);
      if (start >= 0) return { node, cite: excerptAt(section, { start, end: start + name.length }).cite };
    }
    return positionIn(node.title) >= 0 ? { node, cite: `${node.file}:${node.line}` } : [];
  });
}
