// What a name in a question refers to: symbols, files, folders, routes, configuration keys or records.
import { perObject, unique } from "../../../base/collections.js";
import { shapeOfRoute } from "../../../base/text/route-patterns.js";
import { partsOf, termsOf } from "../../../base/text/terms.js";
import { isIdentifier } from "../../../base/text/words.js";
import { type Graph, type GraphNode, isExtracted, nodesAt } from "../../../index/graph/model.js";
import { bareTitle, configKeyOf, fileNameOf, nameKey, wordKey } from "../../../index/graph/names.js";
import { memberNameOf } from "../../../index/graph/source-lines.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Conditions, Filter } from "../../tools/filter.js";
import { endpointsAt } from "../../tools/lookup.js";
import type { Ontology } from "../../tools/ontology.js";
import { select } from "../../tools/selection.js";
import { nodeTypesOf } from "./node-types.js";

export interface Referent {
  /** `text` has no node, and is only written somewhere. */
  kind: "symbol" | "file" | "folder" | "route" | "key" | "record" | "text";
  /** As the source spells it. */
  name: string;
  /** As the question has it, where that says more. */
  shown?: string;
  nodes: GraphNode[];
  /** What lies in it or under it. */
  inside?: Filter;
}

/** The nodes that pass the first test which any of them passes. */
function preferring(nodes: GraphNode[], ...tests: ((node: GraphNode) => boolean)[]): GraphNode[] {
  return tests.reduce((kept, test) => (kept.some(test) ? kept.filter(test) : kept), nodes);
}

/** For a name that is written as code is. */
export function resolveName(ontology: Ontology, typed: string, method?: string): Referent | undefined {
  const { graph, searcher } = ontology;
  const name = typed.replace(/(?<=\w)(?:::|->|#|\\)(?=\w)/g, ".").replace(/^[@$]|^\.\//, "");
  const found =
    (name.startsWith("/") ? routeNamed(ontology, name, method) : undefined) ??
    (name.includes("/") ? pathNamed(graph, name) : undefined) ??
    (mayBeKey(ontology, name) ? keyNamed(graph, name) : undefined) ??
    nodesNamed(graph, name) ??
    pathNamed(graph, name) ??
    memberNamed(graph, name);
  if (found || name.startsWith("/")) return found && { ...found, shown: [method, typed].join(" ").trim() };
  const terms = termsOf(name);
  return terms.length && terms.every((term) => searcher.index.has(term))
    ? { kind: "text", name, nodes: [] }
    : undefined;
}

/** Whatever goes by the name, in any letter case. Its own spelling comes first, and product code before tests. */
export function nodesNamed(graph: Graph, name: string): Referent | undefined {
  const named = graph.named(nameKey(name) || name);
  const isWhole = ({ role, node }: (typeof named)[number]): boolean => role !== "in-file" || node.stub === true;
  const nodes = preferring(
    named.filter(isWhole).map(({ node }) => node),
    (node) => !node.stub,
    (node) => node.location !== undefined && node.labels[0] !== "Doc",
    (node) => node.id === name || `.${bareTitle(node.title)}`.endsWith(`.${name}`),
    (node) => node.kind !== "file",
    (node) => node.kind !== "field",
    (node) => node.props.test !== true,
  );
  const [first] = nodes;
  // A hand-kept graph may know a class only by the nodes in its file.
  const paths = unique(
    (first?.location ? nodes : named.map(({ node }) => node)).flatMap((n) => n.location?.path ?? []),
  );
  const inside = paths.length ? { where: { path: paths } } : undefined;
  if (!first || (first.stub && inside))
    return inside && { kind: "file", name, nodes: named.map(({ node }) => node), inside };
  if (first.kind === "file") return { kind: "file", name, nodes, inside };
  const key = isExtracted(first) ? undefined : configKeyOf(first);
  if (key && nameKey(key) === nameKey(name)) return keyNamed(graph, key);
  if (isExtracted(first)) return { kind: "symbol", name: memberNameOf(first), nodes };
  return { kind: first.location ? "symbol" : "record", name, nodes, inside };
}

/** `auth.MaxAge` and `shop.cart.total`: the members of that name whose class or path has what stands in front. */
function memberNamed(graph: Graph, name: string): Referent | undefined {
  const segments = name.split(/[./]/);
  const [member = "", holder] = segments.reverse().map(wordKey);
  const isHeld = ({ title, location }: GraphNode): boolean =>
    `${location?.path}/${title}`.split(/[./]/).some((segment) => wordKey(segment) === holder);
  const nodes = preferring(
    graph
      .named(member)
      .flatMap(({ node, role }) => (role !== "in-file" && isExtracted(node) && isHeld(node) ? node : [])),
    (node) => memberNameOf(node) === segments[0],
    (node) => node.kind !== "field",
    (node) => node.props.test !== true,
  );
  return nodes[0] && { kind: "symbol", name: memberNameOf(nodes[0]), nodes };
}

/** A file by the end of its path, or a folder, which may be written as a package is. */
export function pathNamed(graph: Graph, name: string): Referent | undefined {
  const path = name.replace(/^\/|\/\**$/g, "");
  const paths = graph.paths().filter((known) => `/${known}`.endsWith(`/${path}`));
  const nodes = preferring(
    paths.flatMap((known) => graph.inFile(known)),
    ({ kind }) => kind === "file",
  );
  if (paths.length) return { kind: "file", name: fileNameOf(path), nodes, inside: { where: { path: paths } } };
  for (const folder of unique([path, path.replaceAll(".", "/")])) {
    // A folder at the top is meant before its namesakes further down.
    const glob = graph.paths().some((known) => known.startsWith(`${folder}/`)) ? `${folder}/*` : `*/${folder}/*`;
    if (graph.paths().some((known) => `/${known}`.includes(`/${folder}/`)))
      return { kind: "folder", name: folder, nodes: [], inside: { where: { path: glob } } };
  }
  return undefined;
}

/** The endpoints that serve a URL, and the routes at and below it. */
function routeNamed(ontology: Ontology, typed: string, method?: string): Referent | undefined {
  const path = typed.replace(/(?<=.)\/?\**$/, "");
  const nodes = typed.endsWith("*") ? [] : endpointsAt(ontology.graph, path, method);
  const depth = path.split("/").length;
  const { filter = {} } = nodeTypesOf(ontology).endpoints ?? {};
  const heads = nodesAt(ontology.graph, select(ontology, filter).members()).map(({ props }) =>
    `${props.route}`.split("/").slice(0, depth).join("/"),
  );
  const spellings = unique(heads).filter(
    (head) => shapeOfRoute(head) === shapeOfRoute(path) || wordKey(head) === wordKey(path),
  );
  const where = { route: spellings.flatMap((head) => [head, `${head}/*`]), ...(method && { http_method: method }) };
  if (!nodes.length && (!spellings.length || (method && !typed.endsWith("*")))) return undefined;
  return { kind: "route", name: path, nodes, inside: spellings.length ? { where } : undefined };
}

const KEYED_KINDS = ["config-key", "config-key-consumer", "config-properties-class", "config-prefix"];
const FEW_NODES = 100;

const keyedNodes = perObject((graph: Graph): GraphNode[] => KEYED_KINDS.flatMap((kind) => graph.ofKind(kind)));

/** Every key, and each prefix of one. */
export const keyPrefixes: (graph: Graph) => string[] = perObject((graph: Graph): string[] => {
  const keys = unique(keyedNodes(graph).flatMap((node) => configKeyOf(node) ?? [])).map((key) => key.split("."));
  return unique(keys.flatMap((segments) => segments.map((_, i) => segments.slice(0, i + 1).join("."))));
});

export const underKeys = (keys: readonly string[]): Conditions => ({ key: keys.flatMap((key) => [key, `${key}.*`]) });

/** A prefix of keys has no node, so to look for one is to read every key. Most names can be ruled out for less. */
function mayBeKey({ graph, searcher }: Ontology, name: string): boolean {
  const isKeyed = ({ kind = "" }: GraphNode): boolean => KEYED_KINDS.includes(kind);
  const namesakes = graph.named(nameKey(name)).map(({ node }) => node);
  if (name.endsWith("*") || namesakes.some(isKeyed)) return true;
  if (isIdentifier(name) && namesakes.some(isExtracted)) return false;
  const holders = searcher.index.nodesWithAll(termsOf(partsOf(name).join(" ")));
  return holders.length > FEW_NODES || holders.some((index) => isKeyed(graph.node(index)));
}

/** A key in any spelling, or a prefix of keys: `mail.from`, `MAIL_FROM`, `mail.*`. */
function keyNamed(graph: Graph, typed: string): Referent | undefined {
  const name = typed.replace(/\.?\*+$/, "");
  const defines = graph.named(nameKey(name)).some(({ node }) => isExtracted(node) && memberNameOf(node) === name);
  const spellings = keyPrefixes(graph).filter((key) => wordKey(key) === wordKey(name));
  const keys = new Set(spellings.includes(name) ? [name] : defines ? [] : spellings);
  const under = (key: string): GraphNode[] =>
    keyedNodes(graph).filter((node) => `${configKeyOf(node)}.`.startsWith(`${key}.`));
  // A setting that is given another's value is a way to read that one.
  for (const key of keys) {
    for (const node of under(key).filter(({ kind }) => kind === "config-key")) {
      const readers = graph.edges(node).filter(({ type, target }) => type === "READS" && target === node.index);
      for (const reader of readers.map((edge) => otherEnd(graph, edge, node)))
        if (reader.kind === "config-key") keys.add(configKeyOf(reader) ?? key);
    }
  }
  const [key] = keys;
  return key
    ? { kind: "key", name: key, nodes: unique([...keys].flatMap(under)), inside: { where: underKeys([...keys]) } }
    : undefined;
}
