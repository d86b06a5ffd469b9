// One line of an access log: in the common or combined format, or a JSON object.
import { stripVTControlCharacters } from "node:util";

interface LoggedRequest {
  method: string;
  /** As it was asked for, query and all. */
  target: string;
  /** The route's template, where the log has it. */
  route?: string;
  status: number;
  time: number;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const COMMON = /\[([^\]]{10,40})\] +"([^"]*)" +(\d{3})\b/;
const REQUEST_LINE = /^([A-Z]{3,10}) +(\S+)/;
const COMMON_TIME = /^(\d\d?)\/([a-z]{3})\/(\d{4})[: ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:([+-]\d\d):?(\d\d))?$/i;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i;
const MAX_DEPTH = 3;

const names = (text: string): string[] => text.split(/\s+/);
/** What servers and loggers call each field, with the names of nested keys joined and all but letters left out. */
const FIELDS = {
  method: names("method requestmethod httpmethod reqmethod httprequestmethod httprequestrequestmethod verb"),
  target: names(`path urlpath requestpath requesturi uri url requesturl reqoriginalurl requrl reqpath httptarget httpurl
    httppath httprequestrequesturl urloriginal request`),
  request: names("request requestline"),
  route: names("route httproute"),
  status: names(`status statuscode resstatuscode resstatus responsestatus responsestatuscode responsecode httpstatus
    httpstatuscode httpresponsestatuscode httprequeststatus downstreamstatus`),
  time: names("time timestamp ts timeiso timelocal startutc starttime datetime date msec t"),
};

export function requestIn(written: string): LoggedRequest | undefined {
  const line = written.includes("\x1b") ? stripVTControlCharacters(written) : written;
  if (line.trimStart().startsWith("{")) return requestInJson(line);
  const [, time, request = "", status] = COMMON.exec(line) ?? [];
  const [, method, target] = REQUEST_LINE.exec(request) ?? [];
  return checked({ method, target, status, time });
}

function requestInJson(line: string): LoggedRequest | undefined {
  const fields = new Map<string, unknown>();
  try {
    flatten(JSON.parse(line.trim().replace(/,$/, "")), "", MAX_DEPTH, fields);
  } catch {
    return undefined;
  }
  // Docker wraps each line that a container prints.
  const wrapped = fields.get("log");
  if (typeof wrapped === "string" && fields.has("stream")) return requestIn(wrapped);
  const field = (name: keyof typeof FIELDS): unknown => fields.get(FIELDS[name].find((key) => fields.has(key)) ?? "");
  const [, method = field("method"), target = field("target")] = REQUEST_LINE.exec(String(field("request"))) ?? [];
  return checked({ method, target, route: field("route"), status: field("status"), time: field("time") });
}

function flatten(object: object, prefix: string, depth: number, fields: Map<string, unknown>): void {
  for (const [key, value] of Object.entries(object)) {
    const name = prefix + key.toLowerCase().replace(/[^a-z]/g, "");
    if (typeof value !== "object") fields.set(name, value);
    else if (value && depth > 1) flatten(value, name, depth - 1, fields);
  }
}

function checked(fields: Partial<Record<keyof LoggedRequest, unknown>>): LoggedRequest | undefined {
  const { method, target, route, status, time } = fields;
  const at = timeOf(time);
  if (typeof method !== "string" || !/^[a-z]{3,10}$/i.test(method) || typeof target !== "string" || !at)
    return undefined;
  const request = { method: method.toUpperCase(), target, status: Number(status) || 0, time: at };
  return typeof route === "string" && route.startsWith("/") ? { ...request, route } : request;
}

/** A time with no zone is in UTC. A number's size tells its unit, from seconds to nanoseconds. */
export function timeOf(value: unknown): number | undefined {
  const text = String(value).trim();
  if (/^\d[\d.]{8,}(?:e\+?\d+)?$|^\d\.\d+e\+?\d+$/i.test(text)) {
    let time = Number(text) * 1000;
    while (time > 1e13 && time < Infinity) time /= 1000;
    return time > 1e11 && time <= 1e13 ? Math.floor(time + 1e-3) : undefined;
  }
  const [, day = "", month = "", year, ...rest] = COMMON_TIME.exec(text) ?? [];
  const monthNumber = String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, "0");
  const [date, clock, hours = "+00", minutes = "00"] = year
    ? [`${year}-${monthNumber}-${day.padStart(2, "0")}`, ...rest]
    : (ISO_TIME.exec(text)?.slice(1) ?? []);
  return (clock && Date.parse(`${date}T${clock.replace(",", ".")}${hours}:${minutes}`)) || undefined;
}
