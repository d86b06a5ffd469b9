// Streams traces and access logs into tallies.
import { at } from "../../base/collections.js";
import { codeOrMessageOf } from "../../base/errors.js";
import { ANY_VALUE } from "../../base/text/route-patterns.js";
import { plural } from "../../base/wording.js";
import type { Problem } from "../substrate/records.js";
import { requestIn } from "./access-log.js";
import { isOtlp, SpanScanner } from "./otlp.js";
import type { Route, RouteFinder } from "./routes.js";
import { readSpan, type TraceSpan } from "./span.js";
import { type SpanLink, SpanLinks, spanHashOf } from "./span-links.js";
import { type Counted, once, type RuntimeSite, type ServiceCall, Tally } from "./tally.js";
import { forEachLine, textBetween } from "./text.js";

/** With this many sites in a tally, a new one loses its detail: first unrouted paths, then all, then the service. */
const MOST_SITES = { withPaths: 10_000, withRoutes: 20_000, withServices: 30_000 };
const MAX_ANCESTORS = 1000;
const SNIFFED_LENGTH = 4096;
const NONE = -1;

export interface ObservedFile {
  /** Its citation, relative to `lineage/{repo}/`. */
  file: string;
  path: string;
  size: number;
}

export interface ObservationSummary {
  sites: Counted<RuntimeSite>;
  calls: Counted<ServiceCall>;
  problems: Problem[];
}

/** How far a log has been read, so that only what is added to it is read next. */
export interface LogProgress {
  bytes: number;
  lines: number;
  skipped: { count: number; first: number };
  sites: Counted<RuntimeSite>;
}

export async function holdsTraces({ path, size }: ObservedFile): Promise<boolean> {
  let head = "";
  try {
    for await (const chunk of textBetween(path, 0, size)) {
      head += chunk;
      if (head.length > SNIFFED_LENGTH) break;
    }
  } catch {
    // Reading it as a log reports why.
  }
  return isOtlp(head);
}

/** `progress` is absent when reading cannot go on from the file's end. */
export async function readLog(
  { file, path, size }: ObservedFile,
  routes: RouteFinder<Route>,
  earlier?: LogProgress,
): Promise<ObservationSummary & { progress?: LogProgress }> {
  const sites = new Tally(earlier?.sites);
  const skipped = { count: 0, first: 0, ...earlier?.skipped };
  const problems: Problem[] = [];
  let lines = earlier?.lines ?? 0;
  const onLine = (text: string): void => {
    lines++;
    const request = requestIn(text);
    if (request) {
      const site = bounded(sites, routes.siteOf(request.method, request.route, request.target));
      sites.add(site, once(request.time, request.status >= 500, file, lines));
    } else if (/[^\s[\]]/.test(text)) {
      skipped.count++;
      skipped.first ||= lines;
    }
  };
  const isWhole = await forEachLine(textBetween(path, earlier?.bytes ?? 0, size), onLine).catch((error) => {
    problems.push(unreadable(file, error));
  });
  const counted = sites.counted();
  if (skipped.count) {
    const message = counted.length
      ? `${plural(skipped.count, "line")} had no request with a method, path and time, starting with this one`
      : "it is neither OTLP JSON nor an access log in the common, combined or JSON lines format";
    problems.push({ file, line: skipped.first, message });
  }
  const progress = isWhole ? { bytes: size, lines, skipped, sites: counted } : undefined;
  return { sites: counted, calls: [], problems, progress };
}

/** They are read together, since one trace may have spans in each. */
export async function readTraces(
  files: readonly ObservedFile[],
  routes: RouteFinder<Route>,
): Promise<ObservationSummary> {
  const [sites, links] = [new Tally<RuntimeSite>(), new SpanLinks()];
  const problems: Problem[] = [];
  const add = (span: TraceSpan, fileNumber: number, line: number): void => {
    const { trace, service, environment, code, http, time, failed } = span;
    const request = http && routes.siteOf(http.method, http.route, http.target);
    const own = bounded(sites, { service, environment, ...(!http?.peer && request), code });
    const site = sites.add(own, once(time, failed, at(files, fileNumber).file, line));
    const remote = http?.peer
      ? sites.numberOf(bounded(sites, { service: http.peer, ...request, isRemote: true }))
      : NONE;
    const [id, parent] = [spanHashOf(trace + span.id), spanHashOf(trace + span.parent)];
    if (span.id) links.add(trace, { id, parent, site, remote, time, failed: Number(failed), file: fileNumber, line });
  };
  try {
    for (const [number, { file, path, size }] of files.entries()) {
      let untimed = 0;
      const scanner = new SpanScanner((raw) => {
        const span = readSpan(raw);
        if (span) add(span, number, raw.line);
        else untimed++;
      });
      try {
        for await (const chunk of textBetween(path, 0, size)) scanner.write(chunk);
        scanner.end();
      } catch (error) {
        problems.push(unreadable(file, error));
      }
      const { count, first } = scanner.damage;
      const message = `the JSON of ${plural(count, "line")} is damaged or cut short, starting with this one`;
      if (count) problems.push({ file, line: first, message });
      if (untimed) problems.push({ file, line: 1, message: `${plural(untimed, "span")} had no startTimeUnixNano` });
    }
    return { sites: sites.counted(), calls: callsAmong(links, sites, files), problems };
  } finally {
    links.close();
  }
}

function callsAmong(links: SpanLinks, sites: Tally<RuntimeSite>, files: readonly ObservedFile[]): Counted<ServiceCall> {
  const calls = new Tally<number[]>();
  for (const bucket of links.buckets()) {
    const add = (caller: SpanLink, to: number, { time, failed, file, line }: SpanLink): void => {
      calls.add([to, ...originOf(caller, bucket, sites)], once(time, failed > 0, at(files, file).file, line));
    };
    const answered = new Set<SpanLink>();
    for (const link of bucket.values()) {
      const [site, parent] = [sites.keyAt(link.site), bucket.get(link.parent)];
      if (!parent || site.route === undefined) continue;
      answered.add(parent);
      if (sites.keyAt(parent.site).service !== site.service) add(parent, link.site, link);
    }
    for (const link of bucket.values()) if (link.remote !== NONE && !answered.has(link)) add(link, link.remote, link);
  }
  return calls
    .counted()
    .map(([[to = 0, ...from], seen]) => [{ from: from.map((n) => sites.keyAt(n)), to: sites.keyAt(to) }, seen]);
}

/** The nearest span of the same service that names its code, and the request above it; or else the span itself. */
function originOf(caller: SpanLink, bucket: ReadonlyMap<number, SpanLink>, sites: Tally<RuntimeSite>): number[] {
  const { service } = sites.keyAt(caller.site);
  const found: number[] = [];
  let link: SpanLink | undefined = caller;
  for (let step = 0; link && step < MAX_ANCESTORS; step++, link = bucket.get(link.parent)) {
    const site = sites.keyAt(link.site);
    if (site.service !== service) break;
    if (site.route !== undefined) return [...found, link.site];
    if (site.code && !found.length) found.push(link.site);
  }
  return found.length ? found : [caller.site];
}

/** The site, or a coarser one, so that a tally cannot grow with the traffic. */
function bounded(sites: Tally<RuntimeSite>, site: RuntimeSite): RuntimeSite {
  if (sites.size < (site.isPath ? MOST_SITES.withPaths : MOST_SITES.withRoutes) || sites.has(site)) return site;
  const service = sites.size < MOST_SITES.withServices ? site.service : undefined;
  return { service, ...(site.route !== undefined && { route: ANY_VALUE, isPath: true, isRemote: site.isRemote }) };
}

function unreadable(file: string, error: unknown): Problem {
  return { file, line: 1, message: `it could not be read to its end (${codeOrMessageOf(error)})` };
}
