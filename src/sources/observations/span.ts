// The little of a span that is used, by the names of both the old and the present semantic conventions.
import { isIP } from "node:net";
import { perObject } from "../../base/collections.js";
import { timeOf } from "./access-log.js";
import type { RawSpan } from "./otlp.js";
import type { RuntimeSite } from "./tally.js";

export interface TraceSpan extends Pick<RuntimeSite, "service" | "environment" | "code"> {
  trace: string;
  id: string;
  parent: string;
  time: number;
  failed: boolean;
  /** The request that it served, or with `peer` the one that it made. */
  http?: { method: string; route?: string; target?: string; peer?: string };
}

type Attributes = (...names: string[]) => string | undefined;

const LONGEST_VALUE = 500;
const USED = /^(?:http|url|code|service|deployment|peer|server|net)\./;

function attributesOf({ attributes }: Record<string, unknown>): Attributes {
  const found = new Map<string, string>();
  for (const attribute of Array.isArray(attributes) ? attributes : []) {
    if (!USED.test(attribute?.key)) continue;
    const { stringValue, intValue, string_value, int_value } = attribute.value ?? {};
    found.set(
      attribute.key,
      String(stringValue ?? intValue ?? string_value ?? int_value ?? "").slice(0, LONGEST_VALUE),
    );
  }
  return (...names) => names.map((name) => found.get(name)).find(Boolean);
}

const originOf = perObject((resource: RawSpan["resource"]): Pick<RuntimeSite, "service" | "environment"> => {
  const attribute = attributesOf(resource);
  const environment = attribute("deployment.environment.name", "deployment.environment");
  return { service: attribute("service.name") ?? "unknown_service", environment };
});

/** In hex, of either case. */
const idOf = (id: unknown): string => String(id ?? "").toLowerCase();

/** Nothing for one with no time. */
export function readSpan({ span, resource }: RawSpan): TraceSpan | undefined {
  const time = timeOf(span.startTimeUnixNano ?? span.start_time_unix_nano);
  if (!time) return undefined;
  const attribute = attributesOf(span);
  const status = Number(attribute("http.response.status_code", "http.status_code"));
  return {
    ...originOf(resource),
    trace: idOf(span.traceId ?? span.trace_id),
    id: idOf(span.spanId ?? span.span_id),
    parent: idOf(span.parentSpanId ?? span.parent_span_id),
    time,
    failed: status >= 500 || /^2$|ERROR/i.test(String((span.status as { code?: unknown } | null)?.code)),
    code: codeIn(attribute),
    http: httpIn(attribute, String(span.kind ?? ""), String(span.name)),
  };
}

function httpIn(attribute: Attributes, kind: string, name: string): TraceSpan["http"] {
  const [, verb, named] = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)(?: (\/\S*))?$/.exec(name) ?? [];
  const method = (attribute("http.request.method", "http.method") ?? verb)?.toUpperCase();
  const target = attribute("url.path", "http.target", "url.full", "http.url");
  if (!method) return undefined;
  // A kind is a number or a name: 0 is unspecified, 2 a server and 3 a client.
  // A framework's inner spans repeat the route, so only the server's own counts as a request.
  if (/^[02]?$|SERVER|UNSPECIFIED/i.test(kind))
    return { method, route: attribute("http.route"), target: target ?? named };
  const host = /^\w+:\/\/(?:[^/@]*@)?([^/:?#]+)/.exec(attribute("url.full", "http.url") ?? "")?.[1];
  const peer = attribute("peer.service", "service.peer.name", "server.address", "net.peer.name") ?? host;
  const isNamed = peer && !isIP(peer) && !peer.startsWith("[");
  return /^3$|CLIENT/i.test(kind) && isNamed ? { method, route: attribute("url.template"), target, peer } : undefined;
}

function codeIn(attribute: Attributes): RuntimeSite["code"] {
  const name = attribute("code.function.name", "code.function");
  const path = attribute("code.file.path", "code.filepath")?.replaceAll("\\", "/");
  if (!name && !path) return undefined;
  const qualified = name ? `${attribute("code.namespace") ?? ""}.${name}` : "";
  const names = qualified.match(/[\p{L}\p{N}_]+[?!]?/gu) ?? [];
  return { path, line: Number(attribute("code.line.number", "code.lineno")) || undefined, names };
}
