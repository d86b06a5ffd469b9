// `/mcp`: hands a request that has passed the guard to the SDK's Streamable HTTP handler.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { ServerView } from "../mcp/messages.js";
import { createServer } from "../mcp/protocol.js";
import type { Key } from "./keys.js";
import type { TeamService } from "./service.js";

const SESSION_HEADER = "mcp-session-id";

interface Admitted {
  key: Key;
  view: ServerView;
}

type RequestHandler = (
  request: IncomingMessage,
  response: ServerResponse,
  message: Record<string, unknown>,
  admitted: Admitted,
) => Promise<void>;

export function createEndpoint(service: TeamService, deadlineMs: number | undefined): RequestHandler {
  const handler = createMcpHandler(({ authInfo }) => {
    const { key, view }: Admitted = Object(authInfo?.extra).admitted;
    return createServer({ view, deadlineMs, run: (call, hooks) => service.call(key, call, hooks) });
  });
  const handle = toNodeHandler(handler);
  const inFlight = new Map<string, ServerResponse>();
  return async (request, response, message, admitted) => {
    // The server keeps no sessions. An older client cancels by a request of its own, and the id that it is given here
    // tells its calls from those of another client with the same key.
    if (message.method === "initialize") response.setHeader(SESSION_HEADER, randomUUID());
    const session = request.headers[SESSION_HEADER];
    const nameOf = (id: unknown): string => JSON.stringify([admitted.key.sha256, session, id]);
    if (message.method === "notifications/cancelled") inFlight.get(nameOf(Object(message.params).requestId))?.end();
    const name = session && message.method === "tools/call" ? nameOf(message.id) : undefined;
    if (name) inFlight.set(name, response);
    const auth = { token: "", clientId: admitted.key.name, scopes: [], extra: { admitted } };
    try {
      await handle(Object.assign(request, { auth }), response, message);
    } finally {
      if (name) inFlight.delete(name);
    }
  };
}
