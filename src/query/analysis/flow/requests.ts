// From a client's code to the endpoints whose URLs it has.
import { groupBy, perObject } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { type SourceLine, sourceLinesOf } from "../../../index/graph/source-lines.js";
import { fixedPartsOf, literalsIn } from "../../pasted/literals.js";
import { successorsOf } from "../../tools/edges.js";
import { canRun } from "./code.js";

const MOST_ENDPOINTS = 3;
const VERB = /\b(get|post|put|patch|delete)(?![a-z])/i;

const fixedSegmentsOf = (route: string): string[] =>
  route.split("/").filter((segment) => /^[A-Za-z][\w-]*$/.test(segment));

const endpointsByEnd = perObject((graph: Graph) =>
  groupBy(graph.withProp("route").filter(canRun), ({ props }) => fixedSegmentsOf(String(props.route)).at(-1)),
);

/** A client has only the end of a URL, after a base that is set elsewhere. */
export function requestedBy(graph: Graph, node: GraphNode, code: SourceLine[]): { to: GraphNode; line: number }[] {
  if (node.props.route) return [];
  return code.flatMap(({ text, line }) => {
    const verb = VERB.exec(text)?.[1]?.toUpperCase();
    if (!verb && !/\bfetch\(/.test(text)) return [];
    return [text, ...definitionsOf(graph, node, text)]
      .flatMap((one) => literalsIn(one, true))
      .flatMap((literal) => endpointsServing(graph, fixedPartsOf(literal).join("*"), verb))
      .map((to) => ({ to, line }));
  });
}

/** In `written`, a `*` stands for each value that is filled in. None when too many endpoints fit. */
function endpointsServing(graph: Graph, written: string, verb: string | undefined): GraphNode[] {
  const [url = ""] = written.split("?");
  const segments = url.includes("/") && !/\s/.test(url) ? fixedSegmentsOf(url) : [];
  const last = segments.at(-1);
  if (!last) return [];
  const endsInValue = /\*\/?$/.test(url);
  const served = (endpointsByEnd(graph).get(last) ?? []).filter(({ props }) => {
    const route = String(props.route);
    const endsInParameter = !route.replace(/\/$/, "").endsWith(last);
    return (
      `/${fixedSegmentsOf(route).join("/")}`.endsWith(`/${segments.join("/")}`) &&
      endsInValue === endsInParameter &&
      (!verb || [verb, "ANY"].includes(String(props.http_method).toUpperCase()))
    );
  });
  return served.length > MOST_ENDPOINTS ? [] : served;
}

/** Clients often keep their URLs in constants: the lines that define what a request's first argument names. */
function definitionsOf(graph: Graph, node: GraphNode, request: string): string[] {
  const name = /\b(?:get|post|put|patch|delete|fetch)(?:<.*>)?\(\s*(?:\w+\.)*(\w+)/i.exec(request)?.[1];
  if (!name) return [];
  const defines = new RegExp(`\\b${name}\\b\\s*[:=]`);
  return [...successorsOf(graph, node, "USES"), ...successorsOf(graph, node, "CALLS")]
    .filter(({ kind, title }) => kind === "constant" || kind === "variable" || title.endsWith(`.${name}`))
    .flatMap((constant) => sourceLinesOf(graph, constant).flatMap(({ text }) => (defines.test(text) ? text : [])));
}
