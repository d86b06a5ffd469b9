// Which of a graph's nodes the sites of a trace or log are.
import { groupBy, unique } from "../../base/collections.js";
import { partsOf } from "../../base/text/terms.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import type { ObservedEndpoint } from "../../index/observations/store.js";
import { RouteFinder } from "../../sources/observations/routes.js";
import type { RuntimeSite } from "../../sources/observations/tally.js";
import { resolveFrames } from "../pasted/frames.js";

/** What a deployment adds to a repo's name. */
const ROLE = /^(?:service|svc|server|api|app|backend|web|worker|cluster|local|default|internal)$/;

const coreOf = (name: string): string => {
  const parts = partsOf(name);
  return parts.filter((part) => !ROLE.test(part)).join("") || parts.join("");
};

export function isNamedAfter(service: string, repo: string): boolean {
  return coreOf(service) === coreOf(repo);
}

export class ObservedPlacement {
  private readonly graph: Graph;
  private readonly routes: RouteFinder<ObservedEndpoint>;
  private readonly services: Set<string> = new Set();
  private readonly functions: Map<string, GraphNode | undefined> = new Map();

  /**
   * A trace has spans of many services, and `GET /health` is in them all. A service is this repo's if it has the
   * repo's name, or if most of its routes are here and not all of them are served by one that has the name.
   */
  constructor(graph: Graph, endpoints: readonly ObservedEndpoint[], sites: readonly RuntimeSite[]) {
    this.graph = graph;
    this.routes = new RouteFinder(endpoints);
    const byService = groupBy(sites, ({ service }) => service);
    const named = [...byService.keys()].filter((service) => service !== undefined && isNamedAfter(service, graph.repo));
    const served = new Set(named.flatMap((name) => byService.get(name) ?? []).flatMap((site) => this.routes.at(site)));
    for (const [service, own] of byService) {
      if (service === undefined) continue;
      // A path that fits no route may be a scanner's, and a function that is not here a library's.
      const declared = own.filter((site) => site.route !== undefined && (!site.isPath || this.routes.at(site).length));
      const fitting = unique(declared.flatMap((site) => this.routes.at(site).slice(0, 1)));
      const others = unique(
        declared.flatMap((site) => (this.routes.at(site).length ? [] : `${site.method} ${site.route}`)),
      );
      const fits = declared.length
        ? fitting.length > others.length && fitting.some((endpoint) => !served.has(endpoint))
        : own.some((site) => this.functionAt(site));
      if (named.includes(service) || fits) this.services.add(service);
    }
  }

  /** A log names no service, and is the repo's own. What only a caller saw is the repo's by its name alone. */
  isOwn({ service, isRemote }: RuntimeSite): boolean {
    return (
      service === undefined || this.services.has(service) || (!!isRemote && isNamedAfter(service, this.graph.repo))
    );
  }

  endpointsAt(site: RuntimeSite): GraphNode[] {
    const nodes = this.isOwn(site) ? this.routes.at(site).flatMap(({ id }) => this.graph.byId(id) ?? []) : [];
    // Of several services in one repo that have the route, it is the one in the folder with the service's name.
    const inService = nodes.filter(({ location }) =>
      location?.path.split("/").some((folder) => isNamedAfter(site.service ?? "", folder)),
    );
    return inService.length ? inService : nodes;
  }

  /** The function that it names first, then the endpoints that it served. */
  nodesAt(site: RuntimeSite): GraphNode[] {
    const named = this.isOwn(site) ? this.functionAt(site) : undefined;
    return unique([...(named ? [named] : []), ...this.endpointsAt(site)]);
  }

  private functionAt({ code }: RuntimeSite): GraphNode | undefined {
    if (!code) return undefined;
    const key = JSON.stringify(code);
    if (!this.functions.has(key)) {
      const [frame] = resolveFrames(this.graph, [{ ...code, start: 0, end: 0 }]);
      this.functions.set(key, frame?.node.kind === "file" ? undefined : frame?.node);
    }
    return this.functions.get(key);
  }
}
