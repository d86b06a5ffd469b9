import { isAbsolute } from "node:path";
import { choiceFile } from "./choice.js";
import { downloadFolder } from "./download.js";
import { markUsed, readRecord, save } from "./files.js";
import { installedRuntime } from "./runtime.js";
import type { RuntimeName } from "./runtime-name.js";
import { readStore, storeFolder } from "./store.js";

const CHOICE_VERSION = 1;

/** One embedding unit. Its text is read only when it needs embedding. */
export interface TextToEmbed {
  digest: string;
  text: () => string;
}

export interface EmbeddingCorpus {
  /** Names the substrate; safe in a file name. */
  key: string;
  texts: readonly TextToEmbed[];
}

export interface EmbeddingStatus {
  /** A Hugging Face name or a folder; null until embeddings are built. */
  model: string | null;
  runtime: RuntimeName;
  eligible: number;
  embedded: number;
  pending: number;
}

interface ModelChoice {
  /** A Hugging Face name, or an absolute path. */
  model: string;
  fingerprint: string;
}

export function readChoice(key: string): ModelChoice | undefined {
  const { version, model, fingerprint } = readRecord(choiceFile(key));
  const isSound = version === CHOICE_VERSION && typeof model === "string" && typeof fingerprint === "string";
  return isSound ? { model, fingerprint } : undefined;
}

export function writeChoice(key: string, choice: ModelChoice): void {
  save(choiceFile(key), JSON.stringify({ version: CHOICE_VERSION, ...choice }));
}

export function modelFolder(model: string): string {
  return isAbsolute(model) ? model : downloadFolder(model);
}

/** Keeps a folder of vectors, and the model if it was downloaded, from being removed as unused. */
export function markInUse(vectors: string, model: string): void {
  markUsed(vectors);
  if (!isAbsolute(model)) markUsed(downloadFolder(model));
}

export function statusOf(
  model: string | null,
  runtime: RuntimeName,
  eligible: number,
  embedded: number,
): EmbeddingStatus {
  return { model, runtime, eligible, embedded, pending: eligible - embedded };
}

/** Uses no network and loads no model. */
export function embeddingStatus({ key, texts }: EmbeddingCorpus): EmbeddingStatus {
  const choice = readChoice(key);
  const vectors = choice && readStore(storeFolder(key, choice.fingerprint)).vectors;
  const embedded = texts.filter(({ digest }) => vectors?.has(digest)).length;
  return statusOf(choice?.model ?? null, installedRuntime(), texts.length, embedded);
}
