import { termsOf } from "../../../base/text/terms.js";
import { escapeRegExp } from "../../../base/text/words.js";
import { type SourceLine, sourceLinesOf } from "../../../index/graph/source-lines.js";
import type { Ontology } from "../../tools/ontology.js";

/** The lines of code that have a name, comments aside. */
export function occurrencesOf({ graph, searcher }: Ontology, name: string): SourceLine[] {
  const terms = termsOf(name);
  if (!terms.length) return [];
  const pattern = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
  return searcher.index
    .nodesWithAll(terms)
    .map((i) => graph.node(i))
    .filter((n) => n.labels[0] !== "Doc")
    .flatMap((node) =>
      sourceLinesOf(graph, node).filter(({ text }) => pattern.test(text) && !/^\s*(#|\/\/|\*|\/\*)/.test(text)),
    );
}
