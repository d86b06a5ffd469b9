// Calls from one repo's service to another's, as the traces of any of the repos show them.
import type { GraphNode } from "../../../index/graph/model.js";
import { callsBetween } from "../../observed/observations.js";
import { isNamedAfter, ObservedPlacement } from "../../observed/place.js";
import type { Ontology } from "../../tools/ontology.js";
import type { PathEdge } from "./step.js";

interface ObservedCall {
  callee: GraphNode;
  /** The caller's repo. */
  ontology: Ontology;
  node: GraphNode;
  via: PathEdge;
}

export function observedCalls(repos: readonly Ontology[]): ObservedCall[] {
  const names = repos.map(({ graph }) => graph.repo);
  return repos.flatMap(({ graph: { repo }, observations: { joined } }) => {
    if (!joined?.calls.length) return [];
    const placed = repos.map((ontology) => {
      const { graph, observations } = ontology;
      // A service that has another repo's name is that repo's.
      const sites = joined.sites.filter(
        ({ service = "" }) => isNamedAfter(service, graph.repo) || !names.some((name) => isNamedAfter(service, name)),
      );
      return { ontology, placement: new ObservedPlacement(graph, observations.endpoints(), sites) };
    });
    return placed.flatMap((from) =>
      placed
        .flatMap((to) => (to === from ? [] : callsBetween(joined.calls, from.placement, to.placement)))
        .map(({ caller, callee, seen }): ObservedCall => {
          const cite = `${seen.file}:${seen.line}`;
          const edge = { source: caller.id, target: callee.id, type: "CALLS", inferred: false, cite, repo };
          return { callee, ontology: from.ontology, node: caller, via: { ...edge, observed: true } };
        }),
    );
  });
}
