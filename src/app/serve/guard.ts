// What a request must pass before any of it reaches the protocol. Each refusal is quick, and says what to do.
import type { IncomingMessage } from "node:http";
import { messageOf } from "../../base/errors.js";
import type { Key, KeyRing } from "./keys.js";
import type { RateLimit } from "./rate.js";

/** Room for the longest question, in any script and however it is escaped. */
const MAX_BODY_BYTES = 2 ** 20;

export class Refusal extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;
  /** For the log. */
  detail?: string;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/** Only a browser sends an Origin, and a page that the user did not name has no business here. */
export function checkOrigin({ headers: { origin } }: IncomingMessage, allowed: readonly string[]): void {
  if (origin === undefined || allowed.includes(origin)) return;
  throw new Refusal(403, "Requests from this Origin are not allowed. The server allows one with --allow-origin.");
}

export function authenticate({ headers }: IncomingMessage, keys: KeyRing): Key {
  const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
  const challenge = { "www-authenticate": 'Bearer realm="graph-retriever"' };
  if (!secret) throw new Refusal(401, "Send a key, in the header Authorization: Bearer KEY.", challenge);
  let key: Key | undefined;
  try {
    key = keys.find(secret);
  } catch (error) {
    throw Object.assign(new Refusal(503, "The server cannot read its keys."), { detail: messageOf(error) });
  }
  if (key) return key;
  throw new Refusal(401, "This key is unknown, or has been revoked.", challenge);
}

export function checkRate(key: Key, rate: RateLimit): void {
  const wait = rate.take(key.sha256);
  if (!wait) return;
  const message = `This key has passed its rate of ${rate.perMinute} requests a minute. Try again in ${wait} s.`;
  throw new Refusal(429, message, { "retry-after": String(wait) });
}

/** One JSON-RPC message. A batch is refused, since it would count as one request. */
export async function readMessage(request: IncomingMessage): Promise<Record<string, unknown>> {
  const text = await readBody(request);
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
  if (typeof message === "object" && message && !Array.isArray(message)) return message as Record<string, unknown>;
  throw new Refusal(400, "Send one JSON-RPC message in each request.");
}

/** What follows the limit is read and dropped: a client that is cut off while it sends never sees the refusal. */
function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Refusal(413, `The body is over the limit of ${MAX_BODY_BYTES} bytes.`));
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else refuse();
    });
    request.on("end", () => resolve(Buffer.concat(chunks).toString()));
    request.on("error", () => reject(new Refusal(400, "The body was cut off.")));
  });
}
