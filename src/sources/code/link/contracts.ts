// Pairs the operations of OpenAPI contracts with the routes that code declares, where both are of one service.
import { append, groupBy, unique, uniqueBy } from "../../../base/collections.js";
import { ANY_VALUE, shapeOfRoute } from "../../../base/text/route-patterns.js";
import type { FileFacts } from "../facts/file.js";
import { baseStemOf, foldersAbove, isUnder } from "../files/paths.js";
import type { CodeRows } from "./code-rows.js";
import { type ContractedOperation, handlerFinder } from "./operations.js";
import type { Entity } from "./program.js";
import type { DeclaredRoute } from "./routes.js";

/** In a path, such a word names no service. */
const COMMON_WORD = /^(|open|openapi|swagger|apis?|specs?|docs?|src|main|services?|v\d+)$/;

export interface Endpoint {
  method: string;
  route: string;
  handler?: Entity;
  operation?: ContractedOperation;
  declared?: DeclaredRoute;
}

export function pairEndpoints(operations: ContractedOperation[], routes: DeclaredRoute[], code: CodeRows): Endpoint[] {
  const declared = routes.map((route) => ({ ...route, handler: implementationOf(route.handler) }));
  if (operations.length === 0) return declared.map(endpointOf);
  const byShape = groupBy(declared, ({ route }) => shapeOfRoute(route));
  const byHandler = groupBy(declared, ({ handler }) => handler);
  const findHandler = handlerFinder(code.entities());
  const mayServe = serviceTest(operations, declared);
  const mountedAt = impliedBases(operations, [...byShape.keys()]);
  const claimed = new Map<DeclaredRoute, string[]>();

  const all = operations.map((operation): Endpoint | undefined => {
    const { method, document, bases } = operation;
    const named = findHandler(operation);
    const byId = named && mayServe(operation, named.source.file.path) ? named : undefined;
    const fitting = (candidates: DeclaredRoute[] = []): DeclaredRoute[] =>
      candidates.filter(
        (other) => (other.method === method || other.method === "ANY") && mayServe(operation, pathOf(other)),
      );
    // A proxy may strip the server's path, or the start of it, before the code sees it.
    const ends = bases.flatMap((base) => [...base.matchAll(/\//g)].map(({ index }) => base.slice(index)));
    const spellings = unique([...(mountedAt.get(document) ?? []), ...bases, ...ends, ""]).map(
      (base) => base + operation.route,
    );
    const route = spellings.find((one) => fitting(byShape.get(shapeOfRoute(one))).length > 0);
    const sameRoute = route === undefined ? [] : fitting(byShape.get(shapeOfRoute(route)));
    const match = choose(sameRoute, operation, byId) ?? (byId && fitting(byHandler.get(byId))[0]);
    const promised = { ...operation, route: route ?? spellings[0] ?? "", operation };
    if (!match) return { ...promised, handler: byId };
    // A second copy of a contract adds nothing.
    if (claimed.get(match)?.includes(method)) return undefined;
    claimed.set(match, [...(claimed.get(match) ?? []), method]);
    return { ...promised, handler: match.handler, declared: match };
  });

  const unclaimed = declared.filter((route) => !claimed.has(route));
  return [...withoutCopies(all.filter((one) => one !== undefined)), ...unclaimed.map(endpointOf)];
}

function endpointOf(route: DeclaredRoute): Endpoint {
  return { ...route, declared: route };
}

/** Several copies of a contract give one endpoint for each handler of an operation, or one in all if it has none. */
function withoutCopies(endpoints: Endpoint[]): Endpoint[] {
  const keyOf = ({ method, operation }: Endpoint): string =>
    [method, shapeOfRoute(operation?.route ?? ""), operation?.id, operation?.document.contract?.title].join(" ");
  const codeOf = ({ declared, handler }: Endpoint): object | undefined => declared ?? handler;
  return [...groupBy(endpoints, keyOf).values()].flatMap((copies) => {
    const handled = uniqueBy(copies.filter(codeOf), codeOf);
    return handled.length > 0 ? handled : copies.slice(0, 1);
  });
}

/** For a contract that names no server: the prefix under which code declares most of its paths, if there is one. */
function impliedBases(operations: ContractedOperation[], shapes: string[]): Map<FileFacts, string[]> {
  const byEnd = new Map<string, string[]>();
  for (const shape of shapes)
    for (const { index } of shape.matchAll(/\//g)) append(byEnd, shape.slice(index), shape.slice(0, index));
  const bases = [...groupBy(operations, ({ document }) => document)].map(([document, own]): [FileFacts, string[]] => {
    const paths = unique(own.flatMap(({ route, bases }) => (bases.some(Boolean) ? [] : shapeOfRoute(route))));
    const prefixes = paths.flatMap((path) => byEnd.get(path) ?? []);
    const votes = [...groupBy(prefixes, (prefix) => prefix).values()];
    const [most = []] = votes.sort((a, b) => b.length - a.length || String(a[0]).length - String(b[0]).length);
    const isClear = most.length > Math.max(2, paths.length / 2) && !most[0]?.includes(ANY_VALUE);
    return [document, isClear ? most.slice(0, 1) : []];
  });
  return new Map(bases);
}

function pathOf({ place }: DeclaredRoute): string {
  return place.source.file.path;
}

/** How many folders two paths share, and a little more if the contract is named for a folder of the other. */
function nearness({ path: contract }: FileFacts, path: string): number {
  const shared = foldersAbove(contract).filter((folder) => isUnder(path, folder)).length;
  const wordsIn = (...texts: string[]): string[] => texts.flatMap((text) => text.toLowerCase().split(/[^a-z\d]+/));
  const unshared = (file: string): string[] => file.split("/").slice(shared - 1, -1);
  const own = wordsIn(...unshared(contract), baseStemOf(contract));
  const folders = wordsIn(...unshared(path));
  return shared + (own.some((word) => !COMMON_WORD.test(word) && folders.includes(word)) ? 0.5 : 0);
}

/** A file is another service's if a nearer contract has the operation too, or if this one has nearer code. */
function serviceTest(
  operations: ContractedOperation[],
  routes: DeclaredRoute[],
): (operation: ContractedOperation, path: string) => boolean {
  const documents = unique(operations.map(({ document }) => document));
  const paths = unique(routes.map(pathOf));
  const nearest = new Map(
    documents.map((document) => [document, Math.max(0, ...paths.map((path) => nearness(document, path)))]),
  );
  const shapeOf = ({ method, route }: ContractedOperation): string => `${method} ${shapeOfRoute(route)}`;
  const namesakes = groupBy(operations, shapeOf);
  return (operation, path) => {
    const own = nearness(operation.document, path);
    const rivals =
      own < (nearest.get(operation.document) ?? 0)
        ? documents
        : (namesakes.get(shapeOf(operation)) ?? []).map(({ document }) => document);
    return rivals.every((other) => nearness(other, path) <= own);
  };
}

/** Of the routes that have an operation's path, the one that serves it. Nothing if those of several files tie. */
function choose(
  routes: DeclaredRoute[],
  { id, method, document }: ContractedOperation,
  byId: Entity | undefined,
): DeclaredRoute | undefined {
  const scores = routes.map((route) => {
    const isNamed =
      (byId && route.handler === byId) || (id && (route.handler?.definition.name === id || route.name === id));
    return nearness(document, pathOf(route)) + (isNamed ? 0.25 : 0) + (route.method === method ? 0.125 : 0);
  });
  const [first, ...others] = routes.filter((_, index) => scores[index] === Math.max(...scores));
  return first && others.every((other) => pathOf(other) === pathOf(first)) ? first : undefined;
}

/** A route on an interface is handled by the one method that implements it. */
function implementationOf(handler: Entity | undefined): Entity | undefined {
  const [only, ...others] = handler?.overriders.filter(({ definition }) => !definition.test) ?? [];
  return handler?.holder?.definition.kind === "interface" && only && others.length === 0 ? only : handler;
}
