// The nodes around a route, handler or service, each in its role.
import { unique, uniqueBy } from "../../../base/collections.js";
import { MENTIONS } from "../../../index/graph/mentions.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { textProp } from "../../../index/graph/names.js";
import { otherEnd } from "../../../index/graph/walk.js";
import { locationOf } from "../../../sources/substrate/readers/code-rows.js";
import { edgesFrom, edgesTo, predecessorsOf } from "../../tools/edges.js";
import { hitOf } from "../../tools/hits.js";
import type { Ontology } from "../../tools/ontology.js";
import type { Hit } from "../../tools/results.js";
import { clientsIn } from "../impact/clients.js";
import { closureOf } from "../impact/closure.js";
import {
  enclosingClass,
  isCode,
  isContract,
  isFile,
  isKeyReader,
  isTest,
  mayBeCalled,
  outermost,
} from "../impact/code.js";
import type { ImpactStep, PathEdge } from "../impact/step.js";
import { inferredEdge, pathEdgeOf, pathTo } from "../impact/step.js";
import type { Subject } from "../impact/subject.js";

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
  const rowsAcross = (edges: Edge[], from: GraphNode, role: OwnershipRole): OwnershipRow[] =>
    edges.map((edge) => row(role, otherEnd(graph, edge, from), edge));
  const rows: OwnershipRow[] = [];
  const endpoints: GraphNode[] = [];
  const addEndpoint = (endpoint: GraphNode, ...way: Edge[]): void => {
    endpoints.push(endpoint);
    for (const edge of edgesTo(graph, endpoint, "EXPOSES")) {
      const tag = otherEnd(graph, edge, endpoint);
      if (isContract(tag))
        rows.push(asOperation(row("contract", tag, ...(way[0]?.source === tag.index ? [] : way), edge), edge));
    }
    // A row of kind `endpoint` stands for a route whose handler is elsewhere, inline or missing.
    const [call, ...others] = endpoint.kind === "endpoint" ? edgesFrom(graph, endpoint, "CALLS") : [];
    const delegates =
      call &&
      !others.length &&
      call.props?.line === endpoint.location?.line &&
      otherEnd(graph, call, endpoint).props.route;
    if (delegates) rows.push(row("handler", otherEnd(graph, call, endpoint), ...way, call));
    else if (!isOnlyInContract(graph, endpoint)) rows.push(row("handler", endpoint, ...way));
  };

  for (const node of mainNodesOf(subject)) {
    const exposed = edgesFrom(graph, node, "EXPOSES");
    for (const edge of exposed) addEndpoint(otherEnd(graph, edge, node), edge);
    const exposers = edgesTo(graph, node, "EXPOSES");
    const isEndpoint = exposers.length > 0 || !!node.props.route || !!node.props.base_path;
    if (isEndpoint) addEndpoint(node);
    rows.push(...rowsAcross(edgesFrom(graph, node, "IMPLEMENTS", "OVERRIDES"), node, "contract"));
    rows.push(
      ...rowsAcross(edgesTo(graph, node, "IMPLEMENTS", "OVERRIDES"), node, mayBeCalled(node) ? "handler" : "holder"),
    );
    if (isEndpoint || mayBeCalled(node) || isKeyReader(node)) {
      if (!isEndpoint && mayBeCalled(node)) rows.push(row("handler", node));
      const holders = [...exposers, ...edgesTo(graph, node, "CONTAINS")].filter(
        (edge) => !isContract(otherEnd(graph, edge, node)) && !isOnlyInContract(graph, node),
      );
      const named = holders.length ? undefined : enclosingClass(graph, node);
      rows.push(...rowsAcross(holders, node, "holder"), ...(named ? [row("holder", named)] : []));
    } else if (!isContract(node)) rows.push(row("holder", node));
  }
  const own = new Set(rows.map(({ node_id }) => node_id));
  const consumers = consumersOf(ontology, subject, endpoints, siblings).filter(
    ({ repo, node_id }) => repo !== graph.repo || !own.has(node_id),
  );
  const distinct = uniqueBy([...rows, ...consumers], ({ role, repo, node_id, route }) =>
    [role, repo, node_id, route].join("\n"),
  );
  return distinct.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
}

/** An operation of a contract, which no code declares or handles. */
function isOnlyInContract(graph: Graph, node: GraphNode): boolean {
  return node.kind === "endpoint" && predecessorsOf(graph, node, "EXPOSES").every(isContract);
}

/** Of a file, its top-level classes, or the file itself when it has none. Of a hand-kept class, not its members. */
function mainNodesOf({ nodes, readers = [] }: Subject): GraphNode[] {
  const mayHold = (node: GraphNode): boolean =>
    !(mayBeCalled(node) || isFile(node) || node.props.route || node.props.key);
  const holders = outermost(nodes.filter(mayHold), nodes);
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
  const isDirect = ({ parent }: ImpactStep): boolean =>
    !parent || (["changed", "enclosing", "dispatching"].includes(parent.effect) && isDirect(parent));
  const uses = (step: ImpactStep): boolean =>
    (isCode(step.node) || isTest(step.node)) &&
    (step.effect === "affected" || step.effect === "importing") &&
    !["EXPOSES", "CONTAINS", "IMPLEMENTS"].includes(step.via?.type ?? "") &&
    isDirect(step);
  const used = closureOf(ontology, [subject], { depth: MAX_DISPATCH + 1, siblings }).dependents.filter(uses);
  // A file that imports it says nothing more than the call inside it does.
  const precise = new Set(used.flatMap(({ node }) => (isFile(node) ? [] : node.location?.path)));
  const rows = used
    .filter(({ node }) => !isFile(node) || !precise.has(node.location?.path))
    .sort((a, b) => Number(isTest(a.node)) - Number(isTest(b.node)))
    .map(
      (step): OwnershipRow => ({
        ...hitOf(step.ontology.graph, step.node, 1 / (1 + step.hop)),
        role: "consumer",
        hop: step.hop,
        path: pathTo(step),
      }),
    );
  const clients = unique(endpoints).flatMap((endpoint) =>
    [ontology, ...siblings].flatMap((repo) =>
      clientsIn(repo, endpoint).map((client): OwnershipRow => {
        const path = [inferredEdge(repo, client, MENTIONS, endpoint.id)];
        return { ...hitOf(repo.graph, client.node, 1 / 2), role: "consumer", hop: 1, path };
      }),
    ),
  );
  return [...rows, ...clients];
}
