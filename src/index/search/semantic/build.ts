import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError, messageOf, OperationError } from "../../../base/errors.js";
import { embeddingsFolder } from "./choice.js";
import { downloadModel } from "./download.js";
import { type Encoder, openEncoder } from "./encoder.js";
import { pathsInFolder, removeUnused } from "./files.js";
import { isHubName } from "./hub.js";
import { DEFAULT_EMBEDDING_MODEL, readModel } from "./model.js";
import { quantise, type VectorEntry } from "./segment.js";
import {
  type EmbeddingCorpus,
  type EmbeddingStatus,
  embeddingStatus,
  markInUse,
  modelFolder,
  readChoice,
  type TextToEmbed,
  writeChoice,
} from "./status.js";
import { addVectors, borrowVectors, readStore, storeFolder, tidyStore } from "./store.js";

/** Vectors are saved so many at a time, which is the most that a killed process loses. */
const SAVE_EVERY = 32;
const MAX_THREADS = 4;
const KEEP_UNUSED_MS = 90 * 24 * 3_600_000;

export interface EmbeddingProgress {
  /** `download` counts bytes; `embed` counts the texts that this run has to embed. */
  phase: "download" | "embed";
  model: string;
  done: number;
  total: number;
}

export interface BuildEmbeddingsOptions extends EmbeddingCorpus {
  /** A Hugging Face name or a folder. Default: the one used before for this key, else the default model. */
  model?: string;
  onProgress?: (progress: EmbeddingProgress) => void;
  /** Keeps what is done, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Embeds the texts that have no vector yet, downloading the model first if it is not here. */
export async function buildEmbeddings(options: BuildEmbeddingsOptions): Promise<EmbeddingStatus> {
  try {
    return await build(options);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const remedy =
      "Check that the model can be read, and that the cache folder (GRAPH_RETRIEVER_CACHE) can be written.";
    throw new OperationError(`Could not build embeddings (${messageOf(error)}). ${remedy}`, { cause: error });
  }
}

async function build(options: BuildEmbeddingsOptions): Promise<EmbeddingStatus> {
  const { key, texts, model: asked, onProgress, signal } = options;
  signal?.throwIfAborted();
  const name = asked === undefined ? (readChoice(key)?.model ?? DEFAULT_EMBEDDING_MODEL) : resolveModel(asked);
  const reporter =
    (phase: EmbeddingProgress["phase"]) =>
    (done: number, total: number): void =>
      onProgress?.({ phase, model: name, done, total });
  if (!isAbsolute(name)) await downloadModel(name, reporter("download"), signal);

  const model = readModel(modelFolder(name));
  const encoder = await openEncoder(name, model, Math.min(MAX_THREADS, availableParallelism()));
  const folder = storeFolder(key, model.fingerprint);
  try {
    writeChoice(key, { model: name, fingerprint: model.fingerprint });
    const { vectors } = readStore(folder);
    const missing = new Map(texts.filter(({ digest }) => !vectors.has(digest)).map((unit) => [unit.digest, unit]));
    borrowVectors(folder, model.fingerprint, missing);
    await embedInto(folder, [...missing.values()], encoder, reporter("embed"), signal);
  } finally {
    await encoder.close();
  }

  tidyStore(folder, new Set(texts.map(({ digest }) => digest)));
  markInUse(folder, name);
  for (const kind of ["vectors", "models"]) removeUnused(pathsInFolder(embeddingsFolder(kind)), KEEP_UNUSED_MS);
  return { ...embeddingStatus({ key, texts }), runtime: encoder.runtime };
}

/** A folder wins over a hub name of the same spelling. */
function resolveModel(model: string): string {
  const isFolder = model !== "" && statSync(model, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder) return resolve(model);
  if (isHubName(model)) return model;
  throw new InputError(
    `The model "${model}" is neither a folder nor a Hugging Face name, such as ${DEFAULT_EMBEDDING_MODEL}.`,
  );
}

async function embedInto(
  folder: string,
  units: TextToEmbed[],
  encoder: Encoder,
  onCount: (done: number, total: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const unsaved: VectorEntry[] = [];
  try {
    for (const [done, { digest, text }] of units.entries()) {
      if (done === 0) onCount(0, units.length);
      // WebAssembly never yields by itself, so signals and timers would wait for the whole build.
      await nextTurn();
      signal?.throwIfAborted();
      unsaved.push([digest, quantise(await encoder.embed(text(), "document"))]);
      if (unsaved.length === SAVE_EVERY) addVectors(folder, unsaved.splice(0));
      onCount(done + 1, units.length);
    }
  } finally {
    addVectors(folder, unsaved);
  }
}
