// The indexed code of a file, line by line.
import { type Graph, type GraphNode, isExtracted } from "./model.js";
import { bareTitle } from "./names.js";

export interface SourceLine {
  node: GraphNode;
  line: number;
  text: string;
}

/** The node's own lines, without those of what it contains. */
export function sourceLinesOf(graph: Graph, node: GraphNode): SourceLine[] {
  return graph
    .sections(node)
    .flatMap(({ fromSource, text, textLine }) =>
      fromSource && textLine ? text.split("\n").map((text, i) => ({ node, line: textLine + i, text })) : [],
    );
}

/** The definitions that span a line, the innermost first. */
export function definitionsAt(graph: Graph, path: string, line: number): GraphNode[] {
  const length = ({ location }: GraphNode): number => (location?.end_line ?? 0) - (location?.line ?? 0);
  return definitionsIn(graph, path)
    .filter(({ location }) => (location?.line ?? Infinity) <= line && line <= (location?.end_line ?? 0))
    .sort((a, b) => length(a) - length(b));
}

export function definitionsIn(graph: Graph, path: string): GraphNode[] {
  return graph.inFile(path).filter((node) => isExtracted(node) && !/^(file|config-key.*)$/.test(node.kind ?? ""));
}

/** What code calls it: `total`, of `Cart.total`. */
export function memberNameOf({ title }: GraphNode): string {
  return bareTitle(title).split(/[.:#]/).at(-1) || title;
}
