// `serve`: the tools for a team, over HTTP.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, OperationError } from "../../base/errors.js";
import { VERSION } from "../../base/package.js";
import type { ServerView } from "../mcp/messages.js";
import { createEndpoint } from "./endpoint.js";
import { authenticate, checkOrigin, checkRate, Refusal, readMessage } from "./guard.js";
import { type Key, KeyRing } from "./keys.js";
import type { Log } from "./log.js";
import { RateLimit } from "./rate.js";
import { type ServiceOptions, TeamService } from "./service.js";

/** The time allowed for a request to arrive. It does not limit the time to answer it. */
const RECEIVING_MS = 20_000;
/** Longer than a proxy's or a client's, so that the server never closes a connection that is about to be used. */
const KEEP_ALIVE_MS = 125_000;
/** Docker kills a container ten seconds after SIGTERM. */
const DRAIN_MS = 8000;
const SERVER_ERROR = -32000;

export interface ServeOptions extends ServiceOptions {
  host: string;
  port: number;
  keys: string;
  view: ServerView;
  /** Requests a minute, for each key. */
  rate: number;
  origins: string[];
  deadlineMs?: number;
}

/** Serves until the signal aborts, and then until the calls in hand are answered. */
export async function serveTeam(options: ServeOptions, log: Log, signal: AbortSignal): Promise<void> {
  const keys = new KeyRing(options.keys);
  const first = keys.all();
  const server = createServer({
    requestTimeout: RECEIVING_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 5000,
  });
  const url = await listen(server, options);
  const service = new TeamService(options, log);
  const respond = responder(options, keys, service, log);
  const pending = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    const closed = new Promise((resolve) => response.once("close", resolve));
    pending.add(closed);
    void closed.then(() => pending.delete(closed));
    void respond(request, response, signal.aborted);
  });
  service.prepare(first);
  log({ event: "listening", url, keys: first.length });

  if (!signal.aborted) await once(signal, "abort");
  log({ event: "stopping", requests: pending.size });
  server.close();
  await Promise.race([Promise.all(pending), sleep(DRAIN_MS, undefined, { ref: false })]);
  server.closeAllConnections();
  service.close();
}

async function listen(server: Server, { host, port }: ServeOptions): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new OperationError(
      `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose another --port or --host.`,
    );
  }
  const { address, family, port: chosen } = server.address() as AddressInfo;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${chosen}/mcp`;
}

function responder(
  options: ServeOptions,
  keys: KeyRing,
  service: TeamService,
  log: Log,
): (request: IncomingMessage, response: ServerResponse, isStopping: boolean) => Promise<void> {
  const rate = new RateLimit(options.rate);
  const endpoint = createEndpoint(service, options.deadlineMs);
  return async (request, response, isStopping) => {
    let key: Key | undefined;
    try {
      const [path, query] = (request.url ?? "").split("?");
      if (isStopping) throw new Refusal(503, "The server is stopping.", { connection: "close" });
      if (path === "/health") return health(response, keys);
      if (path !== "/mcp") throw new Refusal(404, "There is nothing here. The tools are at /mcp.");
      checkOrigin(request, options.origins);
      if (allowOrigin(request, response)) return;
      key = authenticate(request, keys);
      checkRate(key, rate);
      if (request.method !== "POST") throw new Refusal(405, "Send each message by POST.", { allow: "POST" });
      const view = new URLSearchParams(query).get("view") ?? options.view;
      if (view !== "text" && view !== "json") throw new Refusal(400, "The view is text or json.");
      await endpoint(request, response, await readMessage(request), { key, view });
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal(500, "The request failed.");
      const { status, message, headers, detail = status === 500 ? messageOf(error) : undefined } = refusal;
      // Every client asks once for a stream that this server does not have.
      if (status !== 405) log({ event: "refused", key: key?.name, status, error: detail ?? message });
      if (response.headersSent) response.destroy();
      else sendJson(response, status, { jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }, headers);
    }
  };
}

/** It needs no key, so it names no repo. */
function health(response: ServerResponse, keys: KeyRing): void {
  try {
    keys.all();
    sendJson(response, 200, { status: "ok", version: VERSION });
  } catch {
    sendJson(response, 503, { status: "the keys cannot be read", version: VERSION });
  }
}

/** Lets a page of an allowed origin read the replies. True when the request was only its browser asking for that. */
function allowOrigin({ method, headers }: IncomingMessage, response: ServerResponse): boolean {
  if (!headers.origin) return false;
  response.setHeader("access-control-allow-origin", headers.origin);
  response.setHeader("access-control-expose-headers", "mcp-session-id, retry-after");
  if (method !== "OPTIONS") return false;
  response.writeHead(204, { "access-control-allow-headers": headers["access-control-request-headers"] ?? "" }).end();
  return true;
}

function sendJson(response: ServerResponse, status: number, body: object, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
