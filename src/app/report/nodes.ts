// The text, code and properties of every node that a retrieval met.
import { clip } from "../../base/wording.js";
import type { GraphNode, NodeSection } from "../../index/graph/model.js";
import { hitOf } from "../../query/tools/hits.js";
import { wholeText } from "../../query/tools/node.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { linesOfNode, type SourceFile, sourceFile } from "../../query/tools/source.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { type Code, firstHits, type ReportNode, reportNodeIds, splitCite } from "./data.js";

/** These keep the page small when a node is a whole file. */
const MOST_LINES = 120;
const LONGEST_LINE = 400;

export function reportNodes(ontology: Ontology, retrieval: Retrieval): ReportNode[] {
  const { graph } = ontology;
  const hits = firstHits(retrieval);
  const sources = new Map<string, SourceFile | undefined>();
  return reportNodeIds(retrieval).flatMap((id): ReportNode[] => {
    const node = graph.byId(id);
    if (!node) return [];
    const { label, title, cite, kind, route, location, stub } = hitOf(graph, node, 0);
    if (location && !sources.has(location.path)) sources.set(location.path, sourceFile(ontology, location.path));
    const source = location && sources.get(location.path);
    const hit = hits.get(id);
    const code = source && !source.changed ? linesToShow(node, source, hit?.excerpt_cite ?? hit?.cite) : undefined;
    // An extracted row only repeats the signature and comment of its code.
    const isRepeated = ({ fromSource, file }: NodeSection): boolean =>
      !!code && (!!fromSource || (file === node.file && ontology.source.has(code.path)));
    const sections = wholeText(graph, node)
      .filter((section) => section.name !== "fields" && !isRepeated(section))
      .map(({ name, text, file, line }) => ({ name, text, cite: `${file}:${line}` }));
    const changed = source?.changed || undefined;
    return [
      { node_id: id, label, title, cite, kind, route, location, stub, props: node.props, sections, code, changed },
    ];
  });
}

/** Of a long node, the lines around the one that is quoted. */
function linesToShow(node: GraphNode, source: SourceFile, quoted: string = ""): Code | undefined {
  const range = linesOfNode(node, source);
  if (!range) return undefined;
  const { file, line } = splitCite(quoted);
  const focus = file === source.path && line ? line : range[0];
  // A definition's comment stands above its first line.
  const [first, last] = [Math.min(range[0], Number(node.props.doc_line) || range[0]), range[1]];
  const start = Math.max(first, Math.min(focus - MOST_LINES / 2, last - MOST_LINES + 1));
  const lines = source.lines.slice(start - 1, Math.min(last, start + MOST_LINES - 1));
  const omitted = last - first + 1 - lines.length;
  return { path: source.path, line: start, lines: lines.map((text) => clip(text, LONGEST_LINE)), omitted };
}
