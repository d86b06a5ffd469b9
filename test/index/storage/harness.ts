import { readdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { scratchFolder } from "../../support/files.js";

/** Everything that can be asked of a generation. */
export function contentOf(graph, terms = ["lantern", "wick", "oil"]) {
  const uses = terms.map((term) => graph.uses(term));
  return {
    generation: graph.generation,
    problems: graph.problems(),
    catalogue: [graph.kinds(), graph.labels(), graph.props(), graph.paths(), graph.edgeCounts(), [...graph.repeated()]],
    totals: graph.totals(),
    frequencies: terms.map((term) => graph.frequency(term)),
    uses,
    withEdges: ["CALLS", "CONTAINS"].map((type) => [...graph.withEdge(type)]),
    // Which other nodes the signatures let through depends on how the segments were cut.
    titled: graph.nodes.filter(({ index, title }) => graph.mayContain(title).has(index)).length,
    spans: uses.map(({ passages }) => Array.from(passages, (passage) => graph.span(passage))),
    nodes: graph.nodes.map((node) => ({
      node,
      found: graph.byId(node.id)?.index,
      length: graph.documentLength(node.index),
      vectors: graph.vectors(node.index),
      sections: graph.sections(node),
      degree: graph.degree(node),
      edges: graph.edges(node),
      namesakes: graph.named(node.title.toLowerCase()).map((named) => named.node.id),
      alike: graph.spelledLike(node.title).map(({ id }) => id),
      neighbours: graph.inFile(node.location?.path ?? "").length,
    })),
  };
}

/** As a new process would. */
export async function visit(workspace, options = {}) {
  const handle = indexHandleFor({ workspace, ...options });
  const look = ({ graph, cache, source: { behind, skipped, unparsed }, losses }) => ({
    content: { ...contentOf(graph), behind, skipped, unparsed, losses },
    ...cache,
  });
  return handle.use(look).finally(() => handle.close());
}

/** From an empty cache. */
export async function coldContent(workspace, options) {
  const cache = process.env.GRAPH_RETRIEVER_CACHE;
  process.env.GRAPH_RETRIEVER_CACHE = scratchFolder();
  try {
    return (await visit(workspace, options)).content;
  } finally {
    process.env.GRAPH_RETRIEVER_CACHE = cache;
  }
}

export function useCache(folder) {
  vi.stubEnv("GRAPH_RETRIEVER_CACHE", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

export const filesIn = (folder, ending = "") =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));

export const gap = (number, text) => `# DOC-GAP-${number} — Gap ${number}\n\n${text}\n`;
export const gapPath = (number) => `doc-gaps/detail/DOC-GAP-${number}.md`;
