// Finding nodes by what they are called, with no ranking.
import { append, perObject, unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { routesServing } from "../../base/text/route-patterns.js";
import { isIdentifier, wordsOf } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { nameKey, routeOf, textProp } from "../../index/graph/names.js";

const ROUTE = /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +)?(?:https?:\/\/[^/\s]+)?(\/[^\s?#]*)(?:[?#]\S*)?$/i;

/** The nodes that an id, path, route, key or identifier names exactly, the closest first. */
export function exactMatches(graph: Graph, typed: string): GraphNode[] {
  const text = typed.trim().normalize("NFC");
  const byId = graph.byId(text);
  if (byId && !byId.stub) return [byId];
  const [, method, route] = ROUTE.exec(text) ?? [];
  if (route) {
    const endpoints = endpointsAt(graph, route, method);
    if (endpoints.length) return endpoints;
  }
  const name = text
    .replaceAll("\\", "/")
    .replace(/^\.\/|^`|`$|\(\)$/g, "")
    .replace(/(?<=\w)(?:#|::)(?=\w)/, ".");
  if (/\s/.test(name) || !(isIdentifier(name) || /[./:]/.test(name))) return [];
  const named = graph.named(nameKey(name)).flatMap(({ node }) => (node.stub ? [] : [node]));
  if (named.length || wordsOf(name).length > 1 || !name.includes("/")) return named;
  return graph.nodes.filter((node) => node.location?.path.endsWith(`/${name}`));
}

/** The endpoints that would serve a path, which may have real ids where the route has parameters. */
export function endpointsAt(graph: Graph, path: string, method?: string): GraphNode[] {
  return routesServing(path, method, graph.nodes, (node) => {
    const route = node.props.route ?? node.props.base_path;
    return typeof route === "string" ? { route, method: textProp(node, "http_method") } : undefined;
  });
}

/** Every real node's id, and the nodes under each title and route. */
const spellingsIn = perObject((graph: Graph) => {
  const real = graph.nodes.filter((node) => !node.stub);
  const titled = new Map<string, GraphNode[]>();
  for (const node of real) for (const name of [node.title, routeOf(node) ?? ""]) append(titled, name, node);
  return { ids: real.map(({ id }) => id), titled };
});

/** Ids that `text` may have meant. */
export function nearIds(graph: Graph, text: string, limit: number = 5): string[] {
  const { ids, titled } = spellingsIn(graph);
  const names = unique([text, text.split(/[ :]/).at(-1) ?? text]);
  const named = names.flatMap((name) => graph.named(nameKey(name)).map(({ node }) => node));
  const nearlyTitled = names
    .flatMap((name) => nearNames(name, titled.keys(), limit))
    .flatMap((title) => (title && titled.get(title)) || [])
    .sort((a, b) => a.index - b.index);
  return unique([
    ...named.filter((node) => !node.stub).map((node) => node.id),
    ...nearNames(text, ids, limit),
    ...nearlyTitled.map((node) => node.id),
  ]).slice(0, limit);
}

/** The node with exactly this id. A similar node never stands in for it. */
export function requireNode(graph: Graph, id: string): GraphNode {
  const node = graph.byId(id) ?? graph.byId(id.normalize("NFC"));
  if (node) return node;
  const near = nearIds(graph, id.slice(0, 300));
  const remedy = near.length
    ? `Near names:\n${near.map((name) => `  ${name}`).join("\n")}`
    : "Find its id with `search`.";
  throw new InputError(`No node has the id "${id.slice(0, 300)}" in ${graph.repo}. ${remedy}`);
}
