// BullMQ and ioredis are optional, so they load here and nowhere else.
import type { Redis, RedisOptions } from "ioredis";
import { codeOf, InputError, messageOf, OperationError } from "../../../base/errors.js";

interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** Without any password. */
  address: string;
}

const CONNECT_TIMEOUT_MS = 5000;

/** The first connection is tried once. `retryStrategy` is for one that is lost later. */
export async function connect(
  url: string,
  { retryStrategy, ...options }: Pick<RedisOptions, "retryStrategy" | "commandTimeout">,
): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol) || !/^\/?\d*$/.test(parsed.pathname))
    throw new InputError("--queue takes a Redis URL, such as redis://queue.example:6379.");
  const address = `${parsed.protocol}//${parsed.host}`;
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error: unknown) => {
    if (!codeOf(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new OperationError(
      "A queue needs two more packages. Install them beside graph-retriever: npm install bullmq ioredis",
    );
  });

  let connected = false;
  let cause: unknown;
  const redis = new Redis(url, {
    ...options,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => (connected ? retryStrategy?.(attempt) : null),
  });
  redis.on("error", (error) => {
    cause ??= error;
  });
  const silent = setTimeout(() => {
    cause ??= "it did not answer";
    redis.disconnect();
  }, CONNECT_TIMEOUT_MS);
  try {
    await redis.connect();
    if (cause) throw cause;
  } catch (error) {
    if (redis.status !== "end") redis.disconnect();
    throw unreachable(address, cause ?? error);
  } finally {
    clearTimeout(silent);
  }
  connected = true;
  return { bullmq, redis, address };
}

export function unreachable(address: string, error: unknown): OperationError {
  const cause = (messageOf(error) || codeOf(error))?.replace(/\.$/, "");
  return new OperationError(`Cannot use Redis at ${address} (${cause}). Once it is back, run the same command again.`);
}
