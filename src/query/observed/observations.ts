// What traces and access logs show of one generation of a graph.
import { append, lazy, unique } from "../../base/collections.js";
import { stampOf } from "../../base/stamps.js";
import type { Edge, Graph, GraphNode } from "../../index/graph/model.js";
import { endpointsOf, type ObservedEndpoint, type Stored, updateObservations } from "../../index/observations/store.js";
import { observedFiles } from "../../sources/observations/files.js";
import {
  type Counted,
  merged,
  type RuntimeSite,
  type Seen,
  type ServiceCall,
} from "../../sources/observations/tally.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { Settings } from "../../sources/substrate/settings.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import { ObservedPlacement } from "./place.js";

/** What the files say, joined to the graph. */
export interface Joined {
  /** Of every service in the files. */
  sites: RuntimeSite[];
  calls: Counted<ServiceCall>;
  /** Of all that this repo's services did; absent when the files show nothing of them. */
  overall?: Seen;
  requests: number;
  /** How many requests fit no route. */
  unmatched: number;
  environments: string[];
  /** By node id. */
  seen: Map<string, Seen>;
  /** By node id: the other services that called it. */
  callers: Map<string, string[]>;
  /** By the id of either end: calls between two services of this repo. */
  edges: Map<string, Edge[]>;
}

export class Observations {
  /** Absent when `retriever.yaml` names no files. */
  joined: Joined | undefined;
  problems: Problem[] = [];
  readonly endpoints: () => ObservedEndpoint[] = lazy(() => this.stored?.endpoints ?? endpointsOf(this.graph));
  private readonly substrate: Substrate;
  private readonly globs: NonNullable<Settings["observations"]>;
  private readonly graph: Graph;
  private stored: Stored | undefined;

  constructor(substrate: Substrate, { observations = [] }: Settings, graph: Graph) {
    this.substrate = substrate;
    this.globs = observations;
    this.graph = graph;
  }

  async refresh(): Promise<void> {
    if (!this.globs.length) return;
    const problems: Problem[] = [];
    const files = observedFiles(this.substrate, this.globs, problems).map((file) => {
      const { text, size } = stampOf(file.path);
      return { ...file, stamp: text, size };
    });
    const stored = await updateObservations(this.substrate.dir, this.graph, files, this.stored);
    const summaries = [stored.traces, ...Object.values(stored.logs)];
    this.problems = [...problems, ...summaries.flatMap((summary) => summary.problems)];
    if (stored === this.stored) return;
    this.stored = stored;
    this.joined = join(
      this.graph,
      stored.endpoints,
      summaries.flatMap(({ sites }) => sites),
      stored.traces.calls,
    );
  }
}

function join(
  graph: Graph,
  endpoints: readonly ObservedEndpoint[],
  counted: Counted<RuntimeSite>,
  calls: Counted<ServiceCall>,
): Joined {
  const sites = counted.map(([site]) => site);
  const placement = new ObservedPlacement(graph, endpoints, sites);
  const own = counted.filter(([site]) => placement.isOwn(site));
  const environments = unique(own.flatMap(([{ environment }]) => environment ?? [])).sort();
  const [seen, callers, edges] = [new Map(), new Map(), new Map()];
  const joined: Joined = { sites, calls, requests: 0, unmatched: 0, environments, seen, callers, edges };
  const [served, ran] = [new Map<string, Seen>(), new Map<string, Seen>()];
  for (const [site, seen] of own) {
    joined.overall = merged(joined.overall, seen);
    const reached = placement.endpointsAt(site);
    if (site.route !== undefined) joined.requests += seen.count;
    if (site.route !== undefined && !reached.length) joined.unmatched += seen.count;
    for (const node of placement.nodesAt(site)) {
      const tally = reached.includes(node) ? served : ran;
      tally.set(node.id, merged(tally.get(node.id), seen));
    }
  }
  for (const [{ to }, seen] of calls)
    for (const { id } of to.isRemote ? placement.endpointsAt(to) : []) ran.set(id, merged(ran.get(id), seen));
  // A handler often has a span of its own inside the request's, and has then still run once.
  joined.seen = new Map([...ran, ...served]);
  for (const [{ from, to }] of calls) {
    const service = from[0]?.service ?? "";
    for (const { id } of placement.endpointsAt(to))
      callers.set(id, unique([...(callers.get(id) ?? []), service]).sort());
  }
  for (const { caller, callee, seen } of callsBetween(calls, placement, placement)) {
    const { file, line, count } = seen;
    const props = { observed: true, count };
    const edge = { source: caller.index, target: callee.index, type: "CALLS", inferred: false, file, line, props };
    for (const { id } of [caller, callee]) append(joined.edges, id, edge);
  }
  return joined;
}

/** The calls that one graph's nodes made to another's, or to its own, each pair once. */
export function callsBetween(
  calls: Counted<ServiceCall>,
  from: ObservedPlacement,
  to: ObservedPlacement,
): { caller: GraphNode; callee: GraphNode; seen: Seen }[] {
  const pairs = new Map<string, { caller: GraphNode; callee: GraphNode; seen: Seen }>();
  for (const [call, seen] of calls) {
    const callers = unique(call.from.flatMap((site) => from.nodesAt(site)));
    for (const callee of to.endpointsAt(call.to))
      for (const caller of callers) {
        const key = `${caller.id}\n${callee.id}`;
        if (caller !== callee) pairs.set(key, { caller, callee, seen: merged(pairs.get(key)?.seen, seen) });
      }
  }
  return [...pairs.values()];
}
