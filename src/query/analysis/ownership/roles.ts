// The nodes around a route, handler or service, each in its role.
import { unique } from "../../../base/collections.js";
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { textProp } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { locationOf } from "../../../sources/substrate/readers/code-rows.js";
import { hitOf } from "../../tools/hits.js";
import type { Ontology } from "../../tools/ontology.js";
import type { Hit } from "../../tools/results.js";
import { clientsIn } from "../impact/clients.js";
import { closureOf, pathEdgeOf, pathTo } from "../impact/closure.js";
import {
  encloses,
  enclosingClass,
  isCode,
  isContract,
  isFile,
  isKeyReader,
  isTest,
  mayBeCalled,
} from "../impact/code.js";
import type { Subject } from "../impact/subject.js";
import type { PathEdge, Touch } from "../impact/touch.js";

export const ROLES = ["contract", "handler", "holder", "consumer"] as const;
export type OwnershipRole = (typeof ROLES)[number];

/** A caller reaches an implementation through at most this many interfaces and base classes. */
const MAX_DISPATCH = 3;

export interface OwnershipRow extends Hit {
  role: OwnershipRole;
  /** 0 for the subject itself. */
  hop: number;
  path: PathEdge[];
  operation_id?: string;
}

export function rolesOf(ontology: Ontology, subject: Subject, siblings: readonly Ontology[]): OwnershipRow[] {
  const { graph } = ontology;
  const row = (role: OwnershipRole, node: GraphNode, ...edges: Edge[]): OwnershipRow => ({
    ...hitOf(graph, node, 1 / (1 + edges.length)),
    role,
    hop: edges.length,
    path: edges.map((edge) => pathEdgeOf(ontology, edge)),
  });
  const across = (edges: Edge[], from: GraphNode, role: OwnershipRole): OwnershipRow[] =>
    edges.map((edge) => row(role, otherEnd(graph, edge, from), edge));
  const rows: OwnershipRow[] = [];
  const endpoints: GraphNode[] = [];
  const addEndpoint = (endpoint: GraphNode, ...way: Edge[]): void => {
    endpoints.push(endpoint);
    for (const edge of edgesOf(graph, endpoint, "in", "EXPOSES")) {
      const tag = otherEnd(graph, edge, endpoint);
      if (isContract(tag))
        rows.push(asOperation(row("contract", tag, ...(way[0]?.source === tag.index ? [] : way), edge), edge));
    }
    // A row of kind `endpoint` stands for a route whose handler is elsewhere, inline or missing.
    const [call, ...others] = endpoint.kind === "endpoint" ? edgesOf(graph, endpoint, "out", "CALLS") : [];
    const delegates =
      call &&
      !others.length &&
      call.props?.line === endpoint.location?.line &&
      otherEnd(graph, call, endpoint).props.route;
    if (delegates) rows.push(row("handler", otherEnd(graph, call, endpoint), ...way, call));
    else if (!isOnlyPromised(graph, endpoint)) rows.push(row("handler", endpoint, ...way));
  };

  for (const node of principals(subject)) {
    const exposed = edgesOf(graph, node, "out", "EXPOSES");
    for (const edge of exposed) addEndpoint(otherEnd(graph, edge, node), edge);
    const exposers = edgesOf(graph, node, "in", "EXPOSES");
    const isEndpoint = exposers.length > 0 || !!node.props.route || !!node.props.base_path;
    if (isEndpoint) addEndpoint(node);
    rows.push(...across(edgesOf(graph, node, "out", "IMPLEMENTS", "OVERRIDES"), node, "contract"));
    rows.push(
      ...across(edgesOf(graph, node, "in", "IMPLEMENTS", "OVERRIDES"), node, mayBeCalled(node) ? "handler" : "holder"),
    );
    if (isEndpoint || mayBeCalled(node) || isKeyReader(node)) {
      if (!isEndpoint && mayBeCalled(node)) rows.push(row("handler", node));
      const holders = [...exposers, ...edgesOf(graph, node, "in", "CONTAINS")].filter(
        (edge) => !isContract(otherEnd(graph, edge, node)) && !isOnlyPromised(graph, node),
      );
      const named = holders.length ? undefined : enclosingClass(graph, node);
      rows.push(...across(holders, node, "holder"), ...(named ? [row("holder", named)] : []));
    } else if (!isContract(node)) rows.push(row("holder", node));
  }
  const own = new Set(rows.map(({ node_id }) => node_id));
  const consumers = consumersOf(ontology, subject, endpoints, siblings).filter(
    ({ repo, node_id }) => repo !== graph.repo || !own.has(node_id),
  );
  const seen = new Set<string>();
  return [...rows, ...consumers]
    .filter(({ role, repo, node_id, route }) => seen.size < seen.add([role, repo, node_id, route].join("\n")).size)
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
}

/** An operation of a contract, which no code declares or handles. */
function isOnlyPromised(graph: Graph, node: GraphNode): boolean {
  return (
    node.kind === "endpoint" &&
    edgesOf(graph, node, "in", "EXPOSES").every((edge) => isContract(otherEnd(graph, edge, node)))
  );
}

function edgesOf(graph: Graph, node: GraphNode, direction: "in" | "out", ...types: string[]): Edge[] {
  return graph
    .edges(node)
    .filter((edge) => types.includes(edge.type) && (direction === "in" ? edge.target : edge.source) === node.index);
}

/** Of a file, its top-level classes, or the file itself when it has none. Of a hand-kept class, not its members. */
function principals({ nodes, readers = [] }: Subject): GraphNode[] {
  const holders = nodes.filter(
    (node) =>
      !mayBeCalled(node) &&
      !isFile(node) &&
      !node.props.route &&
      !node.props.key &&
      !nodes.some((other) => encloses(other, node)),
  );
  const files = nodes.filter(isFile);
  const classes = files.length
    ? holders.filter(({ kind }) => /^(class|struct|openapi-tag)$/.test(kind ?? ""))
    : holders;
  return [classes, files, nodes, readers].find((found) => found.length) ?? [];
}

/** The tag's row, narrowed to the one operation that the edge is about. */
function asOperation(row: OwnershipRow, { props = {} }: Edge): OwnershipRow {
  const [path, id] = [textProp({ props }, "path"), textProp({ props }, "operation_id")];
  const location = locationOf(props.contract);
  return {
    ...row,
    ...(location && { location }),
    ...(path && { route: [props.http_method, path].filter(Boolean).join(" ") }),
    ...(id && { operation_id: id }),
  };
}

/** The code that uses it directly or through its interface, then the code that names its operation or route. */
function consumersOf(
  ontology: Ontology,
  subject: Subject,
  endpoints: GraphNode[],
  siblings: readonly Ontology[],
): OwnershipRow[] {
  const isDirect = ({ parent }: Touch): boolean =>
    !parent || (["changed", "enclosing", "dispatching"].includes(parent.effect) && isDirect(parent));
  const uses = (touch: Touch): boolean =>
    (isCode(touch.node) || isTest(touch.node)) &&
    (touch.effect === "affected" || touch.effect === "importing") &&
    !["EXPOSES", "CONTAINS", "IMPLEMENTS"].includes(touch.via?.type ?? "") &&
    isDirect(touch);
  const used = closureOf(ontology, [subject], { depth: MAX_DISPATCH + 1, siblings }).dependents.filter(uses);
  // A file that imports it says nothing more than the call inside it does.
  const precise = new Set(used.flatMap(({ node }) => (isFile(node) ? [] : node.location?.path)));
  const rows = used
    .filter(({ node }) => !isFile(node) || !precise.has(node.location?.path))
    .sort((a, b) => Number(isTest(a.node)) - Number(isTest(b.node)))
    .map(
      (touch): OwnershipRow => ({
        ...hitOf(touch.ontology.graph, touch.node, 1 / (1 + touch.hop)),
        role: "consumer",
        hop: touch.hop,
        path: pathTo(touch),
      }),
    );
  const clients = unique(endpoints).flatMap((endpoint) =>
    [ontology, ...siblings].flatMap((repo) =>
      clientsIn(repo, endpoint).map(({ node, cite }): OwnershipRow => {
        const edge = {
          source: node.id,
          target: endpoint.id,
          type: MENTIONS,
          inferred: true,
          cite,
          repo: repo.graph.repo,
        };
        return { ...hitOf(repo.graph, node, 1 / 2), role: "consumer", hop: 1, path: [edge] };
      }),
    ),
  );
  return [...rows, ...clients];
}
