// Finding nodes by what they are called, with no ranking.
import { at, compareText, unique } from "../../base/collections.js";
import { InputError } from "../../base/errors.js";
import { nearNames } from "../../base/near.js";
import { routesServing } from "../../base/text/route-patterns.js";
import { isIdentifier, wordsOf } from "../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted } from "../../index/graph/model.js";
import { bareTitle, configKeyOf, nameKey, routeOf, textProp } from "../../index/graph/names.js";
import { findPath, nodeAt, nodesIn, parsePlace, pathsEndingWith, placeText, spanOf } from "./places.js";

const CHOICES_SHOWN = 20;
export const MAX_REFERENCE_LENGTH = 1000;
/** Of an unknown name, as it is compared and shown. */
export const LONGEST_QUOTED = 300;
/** `repo language package kind:name`. */
const CODE_ID = /\S \S+ \S.*:/;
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
  return pathsEndingWith(graph, name).flatMap((path) => graph.inFile(path));
}

/** The endpoints that would serve a path, which may have real ids where the route has parameters. */
export function endpointsAt(graph: Graph, path: string, method?: string): GraphNode[] {
  return routesServing(path, method, graph.withProp("route", "base_path"), (node) => {
    const route = node.props.route ?? node.props.base_path;
    return typeof route === "string" ? { route, method: textProp(node, "http_method") } : undefined;
  });
}

/** Ids that `text` may have meant. */
export function nearIds(graph: Graph, text: string, limit: number = 5): string[] {
  const names = unique([text, text.split(/[ :]/).at(-1) ?? text]);
  const named = names.flatMap((name) => graph.named(nameKey(name)).flatMap(({ node }) => (node.stub ? [] : node.id)));
  const alike = unique(names.flatMap((name) => graph.spelledLike(name))).sort((a, b) => a.index - b.index);
  const titlesOf = (node: GraphNode): string[] => [node.title, routeOf(node) ?? []].flat();
  const titles = names.flatMap((name) => nearNames(name, alike.flatMap(titlesOf), limit));
  const nearlyTitled = alike.flatMap((node) => (titlesOf(node).some((title) => titles.includes(title)) ? node.id : []));
  // The id of code ends in its name, so a mistyped one is near the id of a node that has that name, or nearly.
  const nearest = CODE_ID.test(text)
    ? [...nearNames(text, [...named, ...nearlyTitled], limit), ...named]
    : [
        ...named,
        ...nearNames(
          text,
          alike.flatMap(({ id }) => (id.includes(" ") ? [] : id)),
          limit,
        ),
      ];
  return unique([...nearest, ...nearlyTitled]).slice(0, limit);
}

/** The node that has exactly this id, name or place. A similar node never stands in for it. */
export function requireNode(graph: Graph, id: string): GraphNode {
  const found = nodesCalled(graph, id);
  if (found.length === 1) return at(found, 0);
  const shown = id.slice(0, LONGEST_QUOTED);
  if (found.length) throw ambiguityError(shown, found, (node) => describeNode(graph, node));
  const remedy = nearNamesList(nearIds(graph, shown)) ?? "Find its id with `search`.";
  throw new InputError(`No node has the id or name "${shown}" in ${graph.repo}. ${remedy}`);
}

export function ambiguityError<Choice>(
  text: string,
  choices: Choice[],
  nameOf: (choice: Choice) => string,
): InputError {
  const lines = choices.slice(0, CHOICES_SHOWN).map(nameOf);
  if (choices.length > CHOICES_SHOWN) lines.push(`and ${choices.length - CHOICES_SHOWN} more`);
  return new InputError([`"${text}" is ambiguous. Give one of these ${choices.length}:`, ...lines].join("\n  "));
}

export function nearNamesList(names: readonly string[]): string | undefined {
  return names.length ? ["Near names:", ...names].join("\n  ") : undefined;
}

/** A name as it was typed, without the spaces or backticks around it. */
export function bareReference(typed: string): string {
  return typed
    .trim()
    .normalize("NFC")
    .replace(/^`(.*)`$/, "$1");
}

/** What an id, a name as it is spelled, `path`, `path:line` or `path:name` could stand for. */
export function nodesCalled(graph: Graph, typed: string): GraphNode[] {
  const text = bareReference(typed);
  const byId = graph.byId(typed) ?? graph.byId(text);
  if (byId) return [byId];
  if (text.length > MAX_REFERENCE_LENGTH) return [];
  const place = parsePlace(graph, text);
  if (place) {
    const node = nodeAt(graph, place);
    return node ? [node] : nodesIn(graph, place.path);
  }
  const [, file = "", member = ""] = /^(.+?\.\w+)(?:#|::?)(.+)$/.exec(text) ?? [];
  const path = findPath(graph, file);
  const name = (path ? member : text).replace(/\(\)$/, "");
  const last = segmentsOf(bareTitle(name)).at(-1) ?? name;
  const candidates = path
    ? nodesIn(graph, path)
    : unique([name, last].flatMap((key) => graph.named(nameKey(key)).map(({ node }) => node)));
  const called = candidates.filter((node) => !node.stub && node.labels[0] !== "Finding" && isCalled(node, name));
  // A class stands for its constructor, and a field does not compete with a function of its name.
  const outermost = called.filter(
    (node) => node.kind !== "constructor" || !called.some(({ kind }) => kind === "class"),
  );
  const definitions = outermost.filter(({ kind }) => kind !== "field");
  return (definitions.length ? definitions : outermost).sort((a, b) => compareText(a.id, b.id));
}

const segmentsOf = (name: string): string[] => name.split(/[.:#\\/]+/).filter(Boolean);

/** Code goes by the end of its qualified name: `total`, `Cart.total` and `shop.cart.Cart.total`. */
function isCalled(node: GraphNode, name: string): boolean {
  const title = bareTitle(node.title);
  if ([node.title, title, routeOf(node), ...(node.aliases ?? [])].includes(name)) return true;
  if (!node.location || node.kind === "file" || configKeyOf(node) || /[\s/]/.test(title + name)) return false;
  const module = segmentsOf(node.location.path.replace(/\.\w+$/, ""));
  const asked = `.${segmentsOf(name).join(".")}`;
  // A package's name may stand for its file's, as in Go, Java and Python's `__init__`.
  return [module, module.slice(0, -1)].some((outer) =>
    `.${[...outer, ...segmentsOf(title)].join(".")}`.endsWith(asked),
  );
}

/** The shortest text that `requireNode` reads as this node and that says where it is: its place, or else its id. */
export function referenceTo(graph: Graph, node: GraphNode): string {
  const { location, kind } = node;
  if (!location || !isExtracted(node)) return node.id;
  const [line, end] = kind === "file" ? [] : (spanOf(node) ?? []);
  const leadsBack = nodeAt(graph, { path: location.path, line, end })?.id === node.id;
  return (leadsBack && placeText(node)) || node.id;
}

function describeNode(graph: Graph, node: GraphNode): string {
  const reference = referenceTo(graph, node);
  return reference === node.id ? node.id : `${reference} ${node.kind} ${node.title}`;
}
