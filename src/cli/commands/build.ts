import { groupBy, sum } from "../../base/collections.js";
import type { Ontology } from "../../tools/ontology.js";
import { type CommonFlags, defineCommand, type Register, show, withOntology } from "../command.js";
import { interruption, progress } from "../terminal.js";

interface Flags extends CommonFlags {
  embeddings?: boolean;
  embeddingModel?: string;
}

export const registerBuild: Register = (program) => {
  defineCommand(program, "build", "index the substrate now, and embed it if asked", ["build", "build --embeddings"])
    .option("--embeddings", "download a small model once, and embed what has changed; search is hybrid from then on")
    .option("--embedding-model <name-or-dir>", "a Hugging Face model, or a folder that holds one")
    .action(async (flags: Flags) => {
      show(flags, await withOntology(flags, (ontology) => build(ontology, flags)), (built) => [
        `${built.repo}: ${built.nodes} nodes and ${built.edges} edges (generation ${built.generation}).`,
      ]);
    });
};

async function build({ graph, searcher, warnings }: Ontology, flags: Flags) {
  const { buildEmbeddings, embeddingStatus } = await import("../../search/semantic/index.js");
  const bar = progress("Embedding");
  const embeddings = flags.embeddings
    ? await buildEmbeddings({
        ...searcher.embeddable(),
        model: flags.embeddingModel,
        signal: interruption(),
        onProgress: ({ done, total }) => bar.update(done, total),
      }).finally(bar.end)
    : embeddingStatus(searcher.embeddable());
  const labels = Object.fromEntries(
    [...groupBy(graph.nodes, (node) => node.labels[0])].map(([label, nodes]) => [label, nodes.length]),
  );
  return {
    repo: graph.repo,
    generation: graph.generation,
    nodes: graph.nodes.length,
    edges: Math.round(sum(graph.nodes.map((node) => graph.degree(node))) / 2),
    labels,
    embeddings,
    warnings,
  };
}
