// What the searches for unlinked users, callees and readers share.
import { type Graph, type GraphNode, isExtracted } from "../../../index/graph/model.js";
import { nameKey } from "../../../index/graph/names.js";
import { memberNameOf, type SourceLine } from "../../../index/graph/source-lines.js";

export interface UnlinkedUse {
  node: GraphNode;
  at: Pick<SourceLine, "node" | "line">;
  /** True when the name can hardly mean anything else there. */
  likely: boolean;
  why: string;
}

/** An import, or one name in the list of an import that has several lines. */
export const IMPORT = new RegExp(
  String.raw`^\s*(?:import\b|from\s+\S+\s+import\b|use\s|using\s|export\s+[{*]|` +
    String.raw`(?:type\s+)?["']?\w+["']?(?: as \w+)?,?\s*$|\}\s*from\b)|\brequire\(`,
);
export const DATA_FILE =
  /\.(?:json5?|ya?ml|toml|ini|csv|txt|svg|lock|example|sample|env|sql|css|scss)$|(?:^|\/)(?:\.env|Dockerfile)[^/]*$/;
/** A quoted sentence, such as a message or the title of a test. */
const SENTENCE = /"[^"{}$#<>=]* [^"{}$#<>=(]*"|'[^'{}$#<>=]* [^'{}$#<>=(]*'/g;

export function withoutSentences(line: string): string {
  return line.replace(SENTENCE, "");
}

export function definitionsOf(graph: Graph, name: string): GraphNode[] {
  return graph
    .named(nameKey(name))
    .flatMap(({ node }) => (isExtracted(node) && node.kind !== "file" && memberNameOf(node) === name ? node : []));
}
