// Node's own fetch ignores the proxy variables.
import type { Dispatcher } from "undici";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

let held: { variables: string; dispatcher: Dispatcher } | undefined;

/** As `fetch`, through the proxy that the environment names, unless NO_PROXY exempts the host. */
export async function fetchThroughProxy(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const variables = PROXY_VARIABLES.map((name) => process.env[name] ?? "").join(" ");
  if (!variables.trim()) return fetch(url, init);
  const undici = await import("undici");
  if (held?.variables !== variables) held = { variables, dispatcher: new undici.EnvHttpProxyAgent() };
  // The package's types and Node's describe the same standard objects.
  const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
  return send(url, { ...init, dispatcher: held.dispatcher });
}
