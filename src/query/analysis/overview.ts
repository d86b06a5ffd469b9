// How a repository is put together.
import { compareText } from "../../base/collections.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { sourceLinesOf } from "../../index/graph/source-lines.js";
import { hitOf } from "../tools/hits.js";
import type { Hit, Overview } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import { entryPointsOf } from "./overview/entry-points.js";
import { fileGraphOf } from "./overview/file-graph.js";

const MOST_FEATURES = 10;
const ABOUT_LENGTH = 400;
/** A line of a README with fewer plain words is a title, a badge or a link. */
const PROSE_WORDS = 6;

interface OverviewInput {
  /** Only what lies under this folder: empty, or ending in a slash. */
  folder?: string;
}

interface OverviewResult extends Overview {
  /** How many files of the product's own code there are. The smallest parts may be left out. */
  files: number;
}

export function hitsIn({ about, entry_points, parts, features }: Overview): Hit[] {
  return [...(about ? [about] : []), ...entry_points, ...parts.flatMap(({ central }) => central), ...features];
}

export const overviewTool: Tool<OverviewInput, OverviewResult> = {
  name: "overview",
  description: "The entry points, the main parts with their central files, and how the parts depend on each other.",
  input: (z) => z.strictObject({ folder: z.string().optional() }),
  async run({ graph }, { folder = "" }) {
    const { mainPartsOf } = await import("./overview/parts.js");
    const files = fileGraphOf(graph, folder);
    const readme = graph
      .paths()
      .find((path) => path.startsWith(folder) && /^readme(\.\w+)?$/i.test(path.slice(folder.length)));
    const pages = readme ? graph.inFile(readme) : [];
    return {
      files: files.order,
      about: aboutOf(graph, pages),
      entry_points: entryPointsOf(graph, files, folder),
      parts: mainPartsOf(graph, files, folder),
      features: featuresOf(graph, pages, folder),
    };
  },
  evidence: (overview) => ({ outcome: `${overview.parts.length} parts`, hits: hitsIn(overview), exhaustive: true }),
};

/** The README's first paragraph of prose. */
function aboutOf(graph: Graph, nodes: GraphNode[]): Hit | undefined {
  const lines = nodes.flatMap((node) => sourceLinesOf(graph, node)).sort((a, b) => a.line - b.line);
  const isProse = (text: string): boolean =>
    !/^\s*(?:[#>|<!*:=-]\s?|\[!|\.\. |\[[^\]]*\]:)/.test(text.replace(/^\*\*/, "")) &&
    (text.replace(/\]\([^)]*\)/g, "").match(/(?<!\S)\p{L}+[,.]?(?!\S)/gu)?.length ?? 0) >= PROSE_WORDS;
  const start = lines.findIndex(({ text }) => isProse(text));
  const first = lines[start];
  if (!first) return nodes[0] && hitOf(graph, nodes[0], 1);
  const rest = lines.slice(start);
  const end = rest.findIndex(
    ({ text, line, node }, i) => !/^\s*[^\s<]/.test(text) || line !== first.line + i || node !== first.node,
  );
  const paragraph = rest
    .slice(0, end < 0 ? undefined : end)
    .map(({ text }) => text)
    .join("\n")
    .trim();
  const text =
    paragraph.length > ABOUT_LENGTH ? paragraph.slice(0, paragraph.lastIndexOf(" ", ABOUT_LENGTH)) : paragraph;
  return hitOf(graph, first.node, 1, { text, cite: `${first.node.location?.path}:${first.line}` });
}

/** An ontology's features, those with the most edges first; or else the README's section on them. */
function featuresOf(graph: Graph, readme: GraphNode[], folder: string): Hit[] {
  const recorded = folder ? [] : graph.withLabel("Feature").filter(({ stub }) => !stub);
  const features = recorded.length ? recorded : readme.filter(({ title }) => /\bfeatures\b/i.test(title));
  return features
    .toSorted((a, b) => graph.degree(b) - graph.degree(a) || compareText(a.id, b.id))
    .slice(0, MOST_FEATURES)
    .map((node) => hitOf(graph, node, 1));
}
