import { LRUCache } from "lru-cache";
import { digest } from "../../../base/digest.js";
import { messageOf, OperationError } from "../../../base/errors.js";
import { hasEmbeddings } from "./choice.js";
import { type Encoder, openEncoder } from "./encoder.js";
import { type EmbeddingModel, readModel } from "./model.js";
import { cosine, type StoredVector } from "./segment.js";
import { type EmbeddingCorpus, type EmbeddingStatus, markInUse, modelFolder, readChoice, statusOf } from "./status.js";
import { readStore, storeFolder } from "./store.js";

const REMEMBERED_QUERIES = 256;
const REMEDY = "Run `graph-retriever build --embeddings`.";

export interface SemanticIndex {
  status: EmbeddingStatus;
  /** The cosine of the query with each of the texts, in their order; NaN where one is pending. */
  similarities(query: string): Promise<Float32Array>;
  close(): Promise<void>;
}

/** The index, or why there is none and what to do about it. Never uses the network. */
export async function openSemanticIndex(corpus: EmbeddingCorpus): Promise<SemanticIndex | { unavailable: string }> {
  const { key, texts } = corpus;
  const because = (reason: string): { unavailable: string } => ({ unavailable: `${reason}. ${REMEDY}` });
  const choice = readChoice(key);
  if (!choice) {
    return because(
      hasEmbeddings(key) ? "The embeddings are damaged, or from another version" : "No embeddings have been built",
    );
  }
  const folder = storeFolder(key, choice.fingerprint);
  const { vectors } = readStore(folder);
  const rows = texts.map((unit) => vectors.get(unit.digest));
  const embedded = rows.filter(Boolean).length;
  if (embedded === 0) return because("None of the current text is embedded");

  let model: EmbeddingModel;
  try {
    model = readModel(modelFolder(choice.model));
  } catch {
    return because(`The files of the model ${choice.model} are missing or damaged`);
  }
  if (model.fingerprint !== choice.fingerprint) {
    return because(`The model ${choice.model} has changed since the embeddings were built`);
  }
  markInUse(folder, choice.model);
  try {
    const encoder = await openEncoder(choice.model, model, 1);
    return searchable(rows, encoder, statusOf(choice.model, encoder.runtime, rows.length, embedded));
  } catch (error) {
    return { unavailable: messageOf(error) };
  }
}

function searchable(rows: (StoredVector | undefined)[], encoder: Encoder, status: EmbeddingStatus): SemanticIndex {
  const queries = new LRUCache<string, Float32Array>({ max: REMEMBERED_QUERIES });
  let closing: Promise<void> | undefined;
  // A session runs one text at a time, and must outlive the runs that were asked of it.
  let queue: Promise<unknown> = Promise.resolve();

  async function vectorOf(query: string): Promise<Float32Array> {
    const name = digest(query);
    const vector = queries.get(name) ?? (await encoder.embed(query, "query"));
    queries.set(name, vector);
    return vector;
  }

  return {
    status,
    async similarities(query: string): Promise<Float32Array> {
      if (closing) throw new OperationError("The semantic index is closed. Open it again.");
      const turn = queue.then(() => vectorOf(query));
      queue = Promise.allSettled([turn]);
      const vector = await turn;
      return Float32Array.from(rows, (row) => (row ? cosine(vector, row) : Number.NaN));
    },
    close(): Promise<void> {
      closing ??= queue.then(() => encoder.close());
      return closing;
    },
  };
}
