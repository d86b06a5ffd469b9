import type { GraphNode } from "../../graph/model.js";
import { excerptAt } from "../../search/excerpt.js";
import { scoreLexically } from "../../search/lexical.js";
import { parseQuery } from "../../search/query.js";
import type { Ontology } from "../ontology.js";

export interface Naming {
  node: GraphNode;
  cite: string;
}

/** The nodes whose text has a name, spelled just so and not as part of a longer one. The index narrows the reading. */
export function namedIn(
  { graph, searcher }: Ontology,
  name: string,
  accepts: (node: GraphNode) => boolean = () => true,
): Naming[] {
  const exactly = parseQuery(searcher.index, name).map((term) => ({
    ...term,
    variants: term.variants.filter((variant) => variant.term === term.term),
  }));
  if (!exactly.length || exactly.some(({ variants }) => !variants.length)) return [];
  const { terms } = scoreLexically(searcher.index, exactly);
  const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}_])${escaped}(?![\\p{L}\\p{N}_]${name.startsWith("/") ? "|[/-]" : ""})`,
    "u",
  );
  return graph.nodes.flatMap((node) => {
    if (node.stub || !terms.every(({ strengths }) => strengths[node.index]) || !accepts(node)) return [];
    for (const section of graph.sections(node)) {
      const start = section.text.search(pattern);
      if (start >= 0) return { node, cite: excerptAt(section, { start, end: start + name.length }).cite };
    }
    return pattern.test(node.title) ? { node, cite: `${node.file}:${node.line}` } : [];
  });
}
