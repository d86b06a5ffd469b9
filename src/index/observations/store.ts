// The summary of a repo's traces and logs, kept in the cache folder. A file is read again only when it has changed,
// and a log that has only grown is read from where it ended.
import { digest } from "../../base/digest.js";
import { Store } from "../../base/store/store.js";
import {
  holdsTraces,
  type LogProgress,
  type ObservationSummary,
  type ObservedFile,
  readLog,
  readTraces,
} from "../../sources/observations/read.js";
import { type Route, RouteFinder } from "../../sources/observations/routes.js";
import { endsOf, firstBytesOf, isPlain } from "../../sources/observations/text.js";
import type { Graph } from "../graph/model.js";
import { textProp } from "../graph/names.js";

export interface ObservedEndpoint extends Route {
  id: string;
}

interface StampedFile extends ObservedFile {
  stamp: string;
}

interface StoredLog extends ObservationSummary {
  stamp: string;
  /** With a digest of both ends of what was read, which tells a log that has grown from one that was replaced. */
  progress?: LogProgress & { ends: string };
}

export interface Stored {
  /** The generation of the graph that `endpoints` are from. */
  generation: string;
  endpoints: ObservedEndpoint[];
  logs: Record<string, StoredLog>;
  /** The stamp of each file, and what they say together. */
  traces: ObservationSummary & { stamps: Record<string, string> };
}

export function endpointsOf(graph: Graph): ObservedEndpoint[] {
  return graph.withProp("route").flatMap((node) => {
    const route = textProp(node, "route");
    return route && !node.stub ? { id: node.id, route, method: textProp(node, "http_method") } : [];
  });
}

/** Returns `current` itself when nothing has changed. `key` tells one substrate from another. */
export async function updateObservations(
  key: string,
  graph: Graph,
  files: readonly StampedFile[],
  current?: Stored,
): Promise<Stored> {
  const store = new Store<Stored>("observations", key);
  const before = current ?? readStored(store);
  const endpoints = before?.generation === graph.generation ? before.endpoints : endpointsOf(graph);
  // A summary groups requests by route, so it holds only while the routes stay the same.
  const kept = before && routesIn(before.endpoints) === routesIn(endpoints) ? before : undefined;
  const stampBefore = (file: string): string | undefined => kept?.logs[file]?.stamp ?? kept?.traces.stamps[file];
  const count = Object.keys({ ...kept?.logs, ...kept?.traces.stamps }).length;
  const isSame = count === files.length && files.every(({ file, stamp }) => stampBefore(file) === stamp);
  if (kept?.generation === graph.generation && isSame) return kept;

  const routes = new RouteFinder(endpoints);
  const logs: Stored["logs"] = {};
  const traceFiles: StampedFile[] = [];
  for (const file of files) {
    const log = kept?.logs[file.file];
    if (log?.stamp === file.stamp) logs[file.file] = log;
    else if (await holdsTraces(file)) traceFiles.push(file);
    else logs[file.file] = await updateLog(file, routes, log);
  }
  const stamps = Object.fromEntries(traceFiles.map(({ file, stamp }) => [file, stamp]));
  const isRead = kept && JSON.stringify(kept.traces.stamps) === JSON.stringify(stamps);
  const traces = isRead ? kept.traces : { ...(await readTraces(traceFiles, routes)), stamps };
  const stored = { generation: graph.generation, endpoints, logs, traces };
  store.commit(stored).close();
  return stored;
}

function routesIn(endpoints: readonly ObservedEndpoint[]): string {
  return endpoints
    .map(({ method, route }) => `${method} ${route}`)
    .sort()
    .join("\n");
}

async function updateLog(file: StampedFile, routes: RouteFinder<Route>, before?: StoredLog): Promise<StoredLog> {
  const digestOfEnds = (bytes: number): string | undefined => {
    try {
      return isPlain(firstBytesOf(file.path)) ? digest(endsOf(file.path, bytes)) : undefined;
    } catch {
      // Reading it reports why.
      return undefined;
    }
  };
  const earlier = before?.progress;
  const hasGrown = earlier && earlier.bytes < file.size && earlier.ends === digestOfEnds(earlier.bytes);
  const { progress, ...summary } = await readLog(file, routes, hasGrown ? earlier : undefined);
  const now = progress && digestOfEnds(progress.bytes);
  return { ...summary, stamp: file.stamp, ...(progress && now && { progress: { ...progress, ends: now } }) };
}

function readStored(store: Store<Stored>): Stored | undefined {
  const latest = store.latest();
  latest?.close();
  return latest?.header;
}
