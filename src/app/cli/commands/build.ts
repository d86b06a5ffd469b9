import { Option } from "commander";
import { plural } from "../../../base/wording.js";
import type { EmbeddingProgress, EmbeddingStatus } from "../../../index/search/semantic/index.js";
import type { CacheStatus } from "../../../index/storage/snapshot.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import { countsOf, type GraphCounts } from "../../doctor/counts.js";
import { type CommonFlags, defineCommand, type Register, show } from "../command.js";
import { withOntology } from "../open.js";
import { countFacts, embeddingFact, factLines } from "../render/status.js";
import { interruption } from "../signals.js";
import { note, paint, progress } from "../terminal.js";

interface BuildFlags extends CommonFlags {
  embeddings?: boolean;
  embeddingModel?: string;
}

interface Built extends GraphCounts {
  repo: string;
  generation: string;
  cache: CacheStatus;
  embeddings: EmbeddingStatus;
  /** False when Ctrl-C stopped the embedding, or the index could not be saved. */
  complete: boolean;
  warnings: string[];
}

const MEGABYTE = 1_000_000;

export const registerBuild: Register = (program) => {
  defineCommand(program, "build", "index the substrate now, and embed it if asked", ["build", "build --embeddings"])
    .option("--embeddings", "download a small model once, and embed what has changed; search is hybrid from then on")
    .addOption(
      new Option("--embedding-model <name-or-dir>", "a Hugging Face model, or a folder that holds one").implies({
        embeddings: true,
      }),
    )
    .action(runBuild);
};

export async function runBuild(flags: BuildFlags): Promise<void> {
  const built = await withOntology(flags, (ontology) => build(ontology, flags, interruption()));
  show(flags, built, builtLines);
  if (!built.complete) process.exitCode = 1;
}

async function build(ontology: Ontology, flags: BuildFlags, signal: AbortSignal): Promise<Built> {
  const { graph, searcher, cache } = ontology;
  const embedded = flags.embeddings ? await embed(ontology, flags.embeddingModel, signal) : undefined;
  const stopped = flags.embeddings === true && !embedded;
  const { embeddingStatus } = await import("../../../index/search/semantic/status.js");
  const embeddings = embedded ?? embeddingStatus(searcher.embeddable());
  const turnedOff = process.env.GRAPH_RETRIEVER_EMBEDDINGS?.toLowerCase() === "off";
  const warnings = [
    stopped && "Stopped. What was done is kept, and the same command goes on from there.",
    !flags.embeddings && embeddings.model && embeddings.pending > 0 && "`build --embeddings` embeds what is pending.",
    embedded && turnedOff && "Search stays lexical while GRAPH_RETRIEVER_EMBEDDINGS is off.",
    cache.write_error &&
      `The index was not saved: ${cache.write_error}. Set GRAPH_RETRIEVER_CACHE to a writable folder.`,
    ...ontology.warnings,
  ];
  return {
    repo: graph.repo,
    generation: graph.generation,
    ...countsOf(graph),
    cache,
    embeddings,
    complete: !stopped && !cache.write_error,
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

/** Undefined when it was stopped. */
async function embed(
  { searcher }: Ontology,
  model: string | undefined,
  signal: AbortSignal,
): Promise<EmbeddingStatus | undefined> {
  const { buildEmbeddings } = await import("../../../index/search/semantic/index.js");
  const bars = { download: progress("Megabytes:"), embed: progress("Texts:") };
  let announced: EmbeddingProgress["phase"] | undefined;
  const onProgress = ({ phase, model, done, total }: EmbeddingProgress): void => {
    const scaled = (count: number): number => (phase === "download" ? Math.ceil(count / MEGABYTE) : count);
    // A line for each phase, since a log shows no running count.
    if (phase !== announced) {
      bars.download.end();
      note(phase === "download" ? `Downloading ${model} (${scaled(total)} MB).` : `Embedding ${total} texts.`);
      announced = phase;
    }
    bars[phase].update(scaled(done), scaled(total));
  };
  try {
    return await buildEmbeddings({ ...searcher.embeddable(), model, signal, onProgress });
  } catch (error) {
    if (!signal.aborted) throw error;
    return undefined;
  } finally {
    bars[announced ?? "embed"].end();
  }
}

function builtLines(built: Built): string[] {
  const { parsed_files } = built.cache;
  const work = parsed_files ? `${plural(parsed_files, "file")} read` : "up to date";
  return [
    `${paint("bold", built.repo)}: generation ${built.generation}, ${work}.`,
    ...factLines([...countFacts(built), embeddingFact(built.embeddings)]),
  ];
}
