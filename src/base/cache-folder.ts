import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where everything disposable lives: the user's cache folder, unless `GRAPH_RETRIEVER_CACHE` names another. */
export function cacheRoot(): string {
  const { GRAPH_RETRIEVER_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (GRAPH_RETRIEVER_CACHE) return resolve(GRAPH_RETRIEVER_CACHE);
  if (process.platform === "win32") return join(LOCALAPPDATA || homedir(), "graph-retriever", "Cache");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "graph-retriever");
  return join(XDG_CACHE_HOME || join(homedir(), ".cache"), "graph-retriever");
}
