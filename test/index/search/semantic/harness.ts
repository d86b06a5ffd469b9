import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";
import { openSemanticIndex } from "../../../../src/index/search/semantic/index.js";
import { scratchFolder } from "../../../support/files.js";

/** Gives each test an empty cache and no proxy. The hub's address is no URL, so a stray download fails at once. */
export function isolateEachTest() {
  beforeEach(() => {
    vi.stubEnv("GRAPH_RETRIEVER_CACHE", scratchFolder());
    vi.stubEnv("HF_ENDPOINT", "none");
    for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"]) {
      vi.stubEnv(name, undefined);
      vi.stubEnv(name.toLowerCase(), undefined);
    }
  });
  afterEach(() => vi.unstubAllEnvs());
}

export function cacheFiles(pattern) {
  const root = process.env.GRAPH_RETRIEVER_CACHE;
  return readdirSync(root, { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(root, path));
}

/** The similarities, to two places. */
export async function ask(corpus, query) {
  const index = await openSemanticIndex(corpus);
  if (index.unavailable) throw new Error(index.unavailable);
  const cosines = await index.similarities(query);
  await index.close();
  return Array.from(cosines, (cosine) => Math.round(cosine * 100) / 100);
}
