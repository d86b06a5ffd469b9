import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { CLI } from "./cli.js";
import { askerOf, callsBy, newClient } from "./mcp.js";

/** Starts `serve` on a free port of loopback. `log` fills with its events. */
export async function startServer(workspace, keys, ...flags) {
  const child = spawn(process.execPath, [
    CLI,
    "serve",
    "--port",
    "0",
    "--keys",
    keys,
    "--workspace",
    workspace,
    ...flags,
  ]);
  const exited = once(child, "close");
  const log = [];
  const url = await new Promise((listening, failed) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      if (line.includes('"listening"')) listening(JSON.parse(line).url);
    });
    exited.then(() => failed(new Error(log.join("\n"))));
  });
  const clients = [];
  return {
    url,
    log,
    child,
    exited,
    async connect(key, query = "", options = {}) {
      const client = newClient(options);
      const requestInit = { headers: { authorization: `Bearer ${key}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL(url + query), { requestInit }));
      clients.push(client);
      return { client, ...callsBy(askerOf(client)) };
    },
    post: (key, body = { jsonrpc: "2.0", id: 1, method: "ping" }, headers = {}) =>
      fetch(url, {
        method: "POST",
        body: body.jsonrpc ? JSON.stringify(body) : body,
        duplex: "half",
        headers: {
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
          ...(key && { authorization: `Bearer ${key}` }),
          ...headers,
        },
      }),
    async stop() {
      await Promise.all(clients.map((client) => client.close()));
      child.kill();
      await exited;
    },
  };
}
