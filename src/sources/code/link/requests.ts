// The endpoints that the requests of tests reach.
import { groupBy, unique } from "../../../base/collections.js";
import { ANY_VALUE, routesServing } from "../../../base/text/route-patterns.js";
import type { Request } from "../facts/frameworks.js";
import { nearestTo } from "../files/paths.js";
import type { CodeRows } from "./code-rows.js";
import { type CodePlace, placeAt } from "./program.js";
import type { References } from "./references.js";
import type { NodeRow } from "./rows.js";
import { spelledAt } from "./strings.js";

export interface Served {
  method: string;
  route: string;
  name?: string;
  /** The file that declares it. */
  path: string;
  /** The endpoint's row, and its handler's if that is another. */
  rows: NodeRow[];
}

export interface RequestedEndpoint {
  place: CodePlace;
  line: number;
  rows: NodeRow[];
  ambiguous: boolean;
}

/** With more endpoints than this, a request says too little to be worth its edges. */
const MOST_ENDPOINTS = 3;

export function requestsReaching(served: Served[], code: CodeRows, references: References): RequestedEndpoint[] {
  if (served.length === 0 || !code.inScope.some(({ entities }) => entities.some(({ definition }) => definition.test)))
    return [];
  const byName = groupBy(served, ({ name }) => name);
  const byRoute = groupBy(served, ({ route }) => route);
  // A URL is tried only against the routes whose last plain segment it has.
  const bySegment = groupBy(served, ({ route }) =>
    segmentsOf(route.replace(/[({].*/s, "{")).findLast((one) => /^[\w-]+$/.test(one)),
  );
  const byUrl = new Map<string, Served[]>();

  const servingUrl = (url: string, method: string): Served[] => {
    const segments = unique([undefined, ...segmentsOf(url.replace(/\.\w+$/, ""))]);
    const candidates = (): Served[] => segments.flatMap((segment) => bySegment.get(segment) ?? []);
    const found = byUrl.get(`${method} ${url}`) ?? routesServing(url, method, candidates(), (endpoint) => endpoint);
    byUrl.set(`${method} ${url}`, found);
    return found;
  };
  const reach = ({ method, url, name, handler }: Request, place: CodePlace): Served[] => {
    if (url) {
      const path = pathOf(spelledAt(url, place));
      return path === undefined
        ? []
        : servingUrl(path, method).filter(({ route }) => path === "/" || /\/\w/.test(route));
    }
    if (name) {
      const routes = unique(namedBy(name, byName).map(({ route }) => route)).flatMap(
        (route) => byRoute.get(route) ?? [],
      );
      return routes.filter((other) => other.method === method || other.method === "ANY");
    }
    const action = handler && references.entityOf(handler, place);
    const row = action && code.of(action);
    return row ? [{ method, route: "", path: row.path, rows: [row] }] : [];
  };

  return code.sources.flatMap((source) =>
    (source.code.requests ?? []).flatMap((request) => {
      const place = placeAt(source, request.scope);
      const found = nearestTo(source.file.path, reach(request, place), ({ path }) => path);
      const handlers = new Set(found.map(({ rows }) => rows.at(-1)));
      if (found.length === 0 || handlers.size > MOST_ENDPOINTS) return [];
      return { place, line: request.line, rows: found.flatMap(({ rows }) => rows), ambiguous: handlers.size > 1 };
    }),
  );
}

function segmentsOf(path: string): string[] {
  return path.toLowerCase().split("/");
}

/** The path of a URL. What is not known at its start is the server, and anywhere else the value of a parameter. */
function pathOf(parts: ReturnType<typeof spelledAt>): string | undefined {
  const text = parts.map((part) => (typeof part === "string" ? part : ANY_VALUE)).join("");
  const host = /^https?:\/\/([^/]*)/.exec(text)?.[1];
  const isOwn =
    host === undefined ||
    /^(localhost|127\.|test|(www\.)?example\.)|\.(test|local)\b/.test(host) ||
    host.includes(ANY_VALUE);
  const path = text.replace(new RegExp(`^(https?://[^/]*|${ANY_VALUE}+)|[?#].*`, "gs"), "");
  return isOwn && (text === "/" || /[a-z]/i.test(path)) && !/\s/.test(path) ? path : undefined;
}

/** A name may be qualified by a namespace or a blueprint, which its route's file is then usually named for. */
function namedBy(name: string, byName: Map<string | undefined, Served[]>, qualifier: string = ""): Served[] {
  const [, first, rest] = /^([^.:]+)[.:](.+)$/.exec(name) ?? [];
  const found = byName.get(name) ?? (first && rest ? namedBy(rest, byName, first) : []);
  const within = found.filter(({ path }) => qualifier && path.includes(qualifier));
  return within.length > 0 ? within : found;
}
