// The literal occurrences of a name in the indexed source, against which the graph's edges are checked.
import { isDocumentationPath, isLocalePath } from "../../base/path-kinds.js";
import { termsOf } from "../../base/text/terms.js";
import { escapeRegExp } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { memberNameOf, type SourceLine, sourceLinesOf } from "../../index/graph/source-lines.js";
import { otherEnd } from "../../index/graph/walk.js";
import type { Ontology } from "./ontology.js";

const WHOLE_LINE_COMMENT = /^\s*(?:#(?![[{]|include|define|if)|\/\/|\/?\*|--\s|<!--|>>>)/;
const TRAILING_COMMENT = /\s(?:\/\/|#)\s.*/;

export function namePattern(name: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegExp(name)}(?![\\p{L}\\p{N}_])`, "u");
}

/** The node's own lines, without their comments and docstrings. */
export function codeLinesOf(graph: Graph, node: GraphNode): SourceLine[] {
  const hasDocstrings = /\.(?:pyi?|exs?)$/.test(node.location?.path ?? "");
  let inDocstring = false;
  return sourceLinesOf(graph, node).flatMap((line) => {
    const quotes = hasDocstrings ? line.text.split('"""').length - 1 : 0;
    const isProse = inDocstring || (quotes > 0 && /^\s*(?:@\w+ )?r?"""/.test(line.text));
    if (quotes % 2) inDocstring = !inDocstring;
    return isProse || WHOLE_LINE_COMMENT.test(line.text)
      ? []
      : { ...line, text: line.text.replace(TRAILING_COMMENT, "") };
  });
}

/** False for a name that the index leaves out, such as `all`: its occurrences cannot be found. */
export function isSearchable(name: string): boolean {
  return termsOf(name).length > 0;
}

/** Whether an edge already says what the name means in this node. An import from `removedFrom` does not count. */
export function isResolved(graph: Graph, node: GraphNode, name: string, removedFrom?: string): boolean {
  return graph.edges(node).some((edge) => {
    if (edge.source !== node.index || edge.inferred || edge.type === "CONTAINS") return false;
    const target = otherEnd(graph, edge, node);
    if (edge.type !== "IMPORTS") return memberNameOf(target) === name || target.title.split(".").includes(name);
    return target.location?.path !== removedFrom && [edge.props?.names].flat().includes(name);
  });
}

/** The lines of code that have a name, spelled just so and not as part of a longer one. */
export function occurrencesOf({ graph, searcher }: Ontology, name: string): SourceLine[] {
  const pattern = namePattern(name);
  // In `config.mail.from`, the key `mail.from` is no term of its own.
  const terms = name.split(".").flatMap(termsOf);
  return searcher.index.nodesWithAll(terms).flatMap((index) => {
    const node = graph.node(index);
    const path = node.location?.path;
    if (!path || node.labels[0] === "Doc" || isDocumentationPath(path) || isLocalePath(path)) return [];
    return codeLinesOf(graph, node).filter(({ text }) => text.includes(name) && pattern.test(text));
  });
}
