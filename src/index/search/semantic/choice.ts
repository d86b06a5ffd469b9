// Which model a substrate was embedded with. Every start asks, so this imports nothing heavy.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheRoot } from "../../../base/cache-folder.js";

export function embeddingsFolder(...parts: string[]): string {
  return join(cacheRoot(), "embeddings", ...parts);
}

export function choiceFile(key: string): string {
  return embeddingsFolder("choices", `${key}.json`);
}

/** Whether `build --embeddings` has been run for this substrate. */
export function hasEmbeddings(key: string): boolean {
  return existsSync(choiceFile(key));
}
